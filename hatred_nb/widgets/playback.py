"""Looking back over a game on a felt: where the viewer is, and what the page is told."""

from collections.abc import Callable, Mapping
from typing import Literal

from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.events import seen_by
from hatred_nb.engine.game import Game, Moment, moments, rewound
from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Phrase, msg, one_after_another
from hatred_nb.screens.table.frames import Reel
from hatred_nb.screens.table.narration import Cast, narrate
from hatred_nb.screens.table.scene import card_row, scene, side_piles_dialog
from hatred_nb.session import Sight
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.felt import Felt

ALL: Literal["all"] = "all"
Side = int | Literal["all"]

_STEPS = {"first": N_("To the start"), "back": N_("Back"), "forward": N_("Forward"), "last": N_("To the end")}


class Playback:
    """``move`` moves have been made on the screen, as ``seat`` saw them. ``exits`` are the felt's own buttons."""

    def __init__(self, felt: Felt, game: Game, cast: Cast, exits: Mapping[str, Phrase] | None = None) -> None:
        self.felt, self.game, self.cast, self.exits = felt, game.copy(), cast, exits or {}
        self.moments = moments(self.game)
        self.seat: Side = 0
        self.move = 0
        self.on_change: Callable[[], None] = lambda: None

    def checked_move(self, move: object) -> int:
        return whole_number("move", move, 0, len(self.moments) - 1)

    def checked_seat(self, seat: object) -> Side:
        return ALL if seat == ALL else whole_number("seat", seat, 0, self.game.rules.players - 1)

    def go(self, move: object, seat: object) -> None:
        before = self.move
        self.move, self.seat = self.checked_move(move), self.checked_seat(seat)
        self.show(stepping=self.move == before + 1)
        self.on_change()

    def actions(self) -> Mapping[str, Action]:
        return {
            "go": lambda request: self.go(request.get("value"), self.seat),
            "seat": lambda request: self.go(self.move, request.get("value")) if self.game.over else None,
            "sides": lambda _: {
                "dialog": side_piles_dialog(self.view, self.cast, self._near, self.felt.lang)
            },
        }

    @property
    def _near(self) -> int:
        return self.cast.you or 0 if self.seat == ALL else self.seat

    def position(self) -> Game:
        """The game as it stands on the screen."""
        return rewound(self.game, self.move)

    def _path(self) -> tuple[Moment, Moment]:
        """The position on the screen, after the one before it."""
        return self.moments[max(0, self.move - 1)], self.moments[self.move]

    def _sight(self, moment: Moment) -> Sight:
        if self.seat == ALL:
            return Sight(moment.view(None), moment.events)
        return Sight(moment.view(self.seat), tuple(seen_by(event, self.seat) for event in moment.events))

    def _draw(self, view: View) -> Json:
        hands = dict(enumerate(self._path()[1].position.hands)) if self.seat == ALL else None
        return scene(view, self.cast, self._near, self.felt.lang, hands)

    @property
    def view(self) -> View:
        return self._sight(self._path()[1]).view

    def show(self, stepping: bool = False) -> None:
        before, now = self._path()
        reel = Reel(self.cast, self.felt.lang, self._draw)
        if stepping:
            reel.add(self._sight(before).view, self._sight(now))
        reel.come_to_rest(self.view)
        for frame in reel.frames:
            frame["title"] = self.felt._say(msg("Turn {turn}", turn=self._turn()))
            frame.pop("notice", None)
        reel.log.clear()
        self.felt._send_reel(reel, cut=True, **self._state())

    def _turn(self) -> int:
        return self._path()[0].position.turn

    def _state(self) -> Json:
        return {
            "status": "over" if self.game.over else "waiting",
            "prompt": self.felt._say(self._in_words()),
            "offers": {},
            "replay": self._controls(),
        }

    def _in_words(self) -> Phrase:
        before, now = self._path()
        events = self._sight(now).events
        sentences = [
            text for event in events if (text := narrate(event, self.cast, self.game.rules, self.felt.lang))
        ]
        if sentences:
            return one_after_another(sentences)
        if now.move is None:
            return msg("The game begins.")
        return self.cast.sentence(before.position.seat, N_("You end your turn."), N_("{name} ends the turn."))

    def _controls(self) -> Json:
        say, last = self.felt._say, len(self.moments) - 1
        sides = [*enumerate(map(say, self.cast.names)), (ALL, say(msg("All cards open")))]
        chooser = self.felt._button("seat", msg("Seen by"), value=self.seat, options=sides)
        return {
            "move": self.move,
            "last": last,
            "count": say(msg("Move {move} of {moves}", move=self.move, moves=last)),
            "labels": {name: say(msg(label)) for name, label in _STEPS.items()},
            "side": chooser if self.game.over else None,
            "exits": [self.felt._button(action, label) for action, label in self.exits.items()],
            "heaps": self._open_heaps() if self.seat == ALL else [],
        }

    def _open_heaps(self) -> list[Json]:
        at = self._path()[1].position
        titles = [msg("{name}: pile, top first", name=name) for name in self.cast.names]
        return [
            card_row(title, cards, at.rules, self.felt.lang)
            for title, cards in zip([*titles, msg("Stock, top first")], [*at.piles, at.stock], strict=True)
            if cards
        ]

    def picture(self) -> str:
        names = [self.felt._say(name) for name in self.cast.names]
        return view_svg(self.view, self.felt.lang, names, self.felt._say(self._in_words()))
