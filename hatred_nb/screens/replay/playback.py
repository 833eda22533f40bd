"""The current position in a replay, and how it is drawn."""

from typing import Literal

from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.events import seen_by
from hatred_nb.engine.game import Game, Moment, moments, rewound, tags
from hatred_nb.engine.moves import Move
from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Phrase, msg, one_after_another, say
from hatred_nb.screens.context import Context
from hatred_nb.screens.protocol import CardRow
from hatred_nb.screens.table.frames import Frames, PlayerNames, narrate
from hatred_nb.screens.table.scene import card_row, scene
from hatred_nb.screens.table.state import Scene
from hatred_nb.session import MoveView

ALL: Literal["all"] = "all"
Side = int | Literal["all"]


class Playback:
    """Shows the game after ``move`` moves, as ``seat`` saw it, perhaps with one retried move on top."""

    def __init__(self, context: Context, game: Game, player_names: PlayerNames) -> None:
        self.context, self.game, self.player_names = context, game.copy(), player_names
        self.last = len(moments(game)) - 1
        self.is_over = game.over or tags(game).resigned is not None
        self.move = 0
        self.seat: Side = 0
        self.near = player_names.you or 0
        self.revision = next(context.revisions)
        self._tried: Move | None = None
        self._is_stepping = False  # whether the last change was one move forward, which is then animated

    def checked_move(self, move: object) -> int:
        return whole_number("move", move, 0, self.last)

    def checked_seat(self, seat: object) -> Side:
        return ALL if seat == ALL else whole_number("seat", seat, 0, self.game.rules.players - 1)

    def go(self, move: object, seat: object) -> None:
        before = self.move
        self.move, self.seat = self.checked_move(move), self.checked_seat(seat)
        self.near = self.player_names.you or 0 if self.seat == ALL else self.seat
        self._tried, self._is_stepping = None, self.move == before + 1
        self.revision = next(self.context.revisions)

    def try_move(self, move: Move) -> None:
        """Shows this move in place of the one that was played."""
        self._tried, self._is_stepping = move, True

    def position(self) -> Game:
        """Returns a copy of the game at the position that is shown."""
        game = rewound(self.game, self.move)
        if self._tried:
            game.play(self._tried)
        return game

    def _last_two_moments(self) -> tuple[Moment, Moment]:
        """Returns the previous moment and the shown one."""
        past = moments(self.game)
        if self._tried:
            return past[self.move], moments(self.position())[-1]
        return past[max(0, self.move - 1)], past[self.move]

    def _move_view(self, moment: Moment) -> MoveView:
        if self.seat == ALL:
            return MoveView(moment.view(None), moment.events)
        return MoveView(moment.view(self.seat), tuple(seen_by(event, self.seat) for event in moment.events))

    @property
    def view(self) -> View:
        return self._move_view(self._last_two_moments()[1]).view

    def frames(self) -> Frames:
        before, now = self._last_two_moments()
        lang = self.context.settings.lang
        hands = dict(enumerate(now.position.hands)) if self.seat == ALL else None

        def draw(view: View) -> Scene:
            return scene(view, self.player_names, self.near, lang, hands)

        frames = Frames(self.player_names, lang, draw)
        if self._is_stepping:
            frames.add(self._move_view(before).view, self._move_view(now))
        self._is_stepping = False
        frames.finish(self._move_view(now).view)
        for frame in frames.items:
            frame["title"] = msg("Turn {turn}", turn=before.position.turn)
            frame.pop("notice", None)
        frames.log.clear()
        return frames

    def in_words(self) -> Phrase:
        before, now = self._last_two_moments()
        lang = self.context.settings.lang
        told = (
            narrate(event, self.player_names, self.game.rules, lang) for event in self._move_view(now).events
        )
        if sentences := list(filter(None, told)):
            return one_after_another(sentences)
        if now.move is None:
            return msg("The game begins.")
        return self.player_names.sentence(
            before.position.seat, N_("You end your turn."), N_("{name} ends the turn.")
        )

    def open_heaps(self) -> list[CardRow]:
        if self.seat != ALL:
            return []
        at = self._last_two_moments()[1].position
        titles = [
            self.player_names.sentence(seat, N_("Your pile, top first"), N_("{name}: pile, top first"))
            for seat in range(at.rules.players)
        ]
        return [
            card_row(title, cards, at.rules, self.context.settings.lang)
            for title, cards in zip([*titles, msg("Stock, top first")], [*at.piles, at.stock], strict=True)
            if cards
        ]

    def picture(self) -> str:
        lang = self.context.settings.lang
        return view_svg(
            self.view, lang, [say(name, lang) for name in self.player_names.names], say(self.in_words(), lang)
        )
