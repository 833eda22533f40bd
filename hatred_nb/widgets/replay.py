"""Stepping and scrubbing through a game."""

from collections.abc import Mapping
from typing import Literal

import traitlets

from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.events import seen_by
from hatred_nb.engine.game import Game, Moment, moments
from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, HatredError, Phrase, msg, one_after_another, quoted
from hatred_nb.session import Sight
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.felt import STYLES, Felt
from hatred_nb.widgets.frames import Reel
from hatred_nb.widgets.narration import cast_by_names, narrate
from hatred_nb.widgets.scene import card_row, scene

ALL: Literal["all"] = "all"


class Replay(Felt):
    """A game as it stands now, to step through from one ``seat``'s side, or with ``seat="all"`` cards open.

    ``move`` is how many moves have been made on the screen. Both can be set, observed and linked. The
    page may change sides only in a finished game.
    """

    _esm = assets.script("replay.js")
    _css = assets.styles(*STYLES, "replay.css")

    move = traitlets.Any(0)
    seat = traitlets.Any(0)

    def __init__(
        self, game: Game, *, seat: int | Literal["all"] = 0, move: int = 0, lang: str | None = None
    ) -> None:
        if not isinstance(game, Game):
            raise HatredError(msg("A replay needs an hn.Game, not {value}.", value=quoted(repr(game))))
        self._game = game.copy()
        self._moments = moments(self._game)
        self._cast = cast_by_names(game._seats, game.rules.players)
        super().__init__(lang, pace=1)
        self.seat, self.move = seat, move
        self.observe(
            lambda change: self._redraw(change.name == "move" and change.new == change.old + 1),
            ["move", "seat"],
        )
        self._redraw()

    @traitlets.validate("move")
    def _check_move(self, proposal: Json) -> int:
        return whole_number("move", proposal["value"], 0, len(self._moments) - 1)

    @traitlets.validate("seat")
    def _check_seat(self, proposal: Json) -> int | str:
        seat = proposal["value"]
        return ALL if seat == ALL else whole_number("seat", seat, 0, self._game.rules.players - 1)

    def _sight(self, moment: Moment) -> Sight:
        if self.seat == ALL:
            return Sight(moment.view(None), moment.events)
        return Sight(moment.view(self.seat), tuple(seen_by(event, self.seat) for event in moment.events))

    def _draw(self, view: View) -> Json:
        hands = dict(enumerate(self._moments[self.move].position.hands)) if self.seat == ALL else None
        return scene(view, self._cast, view.seat or 0, self.lang, hands)

    def _redraw(self, stepping: bool = False) -> None:
        reel = Reel(self._cast, self.lang, self._draw)
        sight = self._sight(self._moments[self.move])
        if stepping:
            reel.add(self._sight(self._moments[self.move - 1]).view, sight)
        reel.come_to_rest(sight.view)
        for frame in reel.frames:
            frame["title"] = self._say(
                msg("Turn {turn}", turn=self._moments[max(0, self.move - 1)].position.turn)
            )
            frame.pop("notice", None)
        reel.log.clear()
        words = self._say(self._in_words())
        self._send_reel(reel, cut=True, status="waiting", prompt=words, offers={}, replay=self._controls())

    def _in_words(self) -> Phrase:
        events = self._sight(self._moments[self.move]).events
        sentences = [
            text for event in events if (text := narrate(event, self._cast, self._game.rules, self.lang))
        ]
        if sentences:
            return one_after_another(sentences)
        if self.move == 0:
            return msg("The game begins.")
        mover = self._moments[self.move - 1].position.seat
        return self._cast.sentence(mover, N_("You end your turn."), N_("{name} ends the turn."))

    def _controls(self) -> Json:
        last = len(self._moments) - 1
        sides = [*enumerate(map(self._say, self._cast.names)), (ALL, self._say(msg("All cards open")))]
        labels = {
            "first": msg("To the start"),
            "back": msg("Back"),
            "forward": msg("Forward"),
            "last": msg("To the end"),
        }
        return {
            "move": self.move,
            "last": last,
            "count": self._say(msg("Move {move} of {moves}", move=self.move, moves=last)),
            "labels": {name: self._say(label) for name, label in labels.items()},
            "side": self._button("seat", msg("Seen by"), value=self.seat, options=sides)
            if self._game.over
            else None,
            "heaps": self._open_heaps() if self.seat == ALL else [],
        }

    def _open_heaps(self) -> list[Json]:
        at = self._moments[self.move].position
        titles = [msg("{name}: pile, top first", name=name) for name in self._cast.names]
        return [
            card_row(title, cards, at.rules, self.lang)
            for title, cards in zip([*titles, msg("Stock, top first")], [*at.piles, at.stock], strict=True)
            if cards
        ]

    def _actions(self) -> Mapping[str, Action]:
        return {"go": lambda request: self.set_trait("move", request.get("value")), "seat": self._on_seat}

    def _on_seat(self, request: Json) -> None:
        if self._game.over:
            self.seat = request.get("value")

    def _picture(self) -> str:
        names = [self._say(name) for name in self._cast.names]
        return view_svg(
            self._sight(self._moments[self.move]).view, self.lang, names, self._say(self._in_words())
        )
