"""A game at a table: who sits where, the bots' replies, undo, and what each viewer may see."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from hatred_nb.bots import BOTS, Bot, as_bot, bot_name
from hatred_nb.bots.asking import BotError, ask
from hatred_nb.bots.registry import searches
from hatred_nb.bots.search import prepare
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.events import Discarded, Event, Played, Refilled, Took, seen_by
from hatred_nb.engine.game import Game, Moment, moments, refusal_of, tags, watch, watcher_of
from hatred_nb.engine.moves import END, Move
from hatred_nb.engine.plays import named_card, places_for
from hatred_nb.engine.refusals.plays import fits_nowhere
from hatred_nb.engine.styles import STYLES
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Message, Phrase, msg

HUMAN = "human"
THINKING = msg("Thinking…")
COMPILING = msg("The computer is getting ready to think. This takes a few seconds, and only the first time.")
Player = Bot | str


class Sight(NamedTuple):
    """What one viewer sees after a move: the table, and what has just happened."""

    view: View
    events: tuple[Event, ...]


class Screen(Protocol):
    def _game_moved(self) -> None: ...
    def _game_rewound(self) -> None: ...


def seated(players: Sequence[Player], count: int) -> tuple[Bot | None, ...]:
    """A bot for each seat, or None for a person."""
    if isinstance(players, str) or not isinstance(players, Sequence) or len(players) != count:
        raise HatredError(msg('seats must list {count} players, each "human" or a bot.', count=count))
    return tuple(None if str(player).strip().lower() == HUMAN else as_bot(player) for player in players)


def saved_players(game: Game, stand_ins: Sequence[Bot | None] = ()) -> list[Player] | None:
    """Who sat at a saved game. A bot that is not built in is looked for among the stand-ins."""
    known: dict[str, Player] = {_saved_name(bot): bot for bot in stand_ins if bot} | BOTS | {HUMAN: HUMAN}
    return [known.get(name, "greedy") for name in tags(game).seats] or None


def advice(game: Game) -> Message:
    return STYLES[game.rules.style].advice(moments(game)[-1].position)


def why_not(game: Game, move: Move | None) -> Phrase:
    """Why a move is refused, or why a card with no destination fits nowhere; failing that, what can be done."""
    position = moments(game)[-1].position
    if move is None:
        return advice(game)
    if move.kind != "play" or move.to is not None:
        return refusal_of(game, move) or advice(game)
    card = named_card(position, move)
    return (
        fits_nowhere(position, card, advice(game))
        if card and not places_for(position, card.rank)
        else advice(game)
    )


class Session:
    """Runs one game for any number of screens. It watches the game, so a move from a cell counts too."""

    def __init__(self, game: Game, players: Sequence[Player]) -> None:
        self.game = game
        self.screens: list[Screen] = []
        self.auto_forced = False
        self.trouble: BotError | None = None
        self.is_halted: Callable[[], bool] = lambda: False  # a lesson stops the game once it is decided
        self.waiting_for: Message | None = None
        self._is_prepared = False
        self._busy = False
        self._seat(players)
        watch(game, self)

    @staticmethod
    def of(game: Game) -> "Session | None":
        watcher = watcher_of(game)
        return watcher if isinstance(watcher, Session) else None

    def _seat(self, players: Sequence[Player]) -> None:
        self.seats = seated(players, self.game.rules.players)
        self.humans = tuple(seat for seat, bot in enumerate(self.seats) if bot is None)
        tags(self.game).seats = tuple(HUMAN if bot is None else _saved_name(bot) for bot in self.seats)
        if any(self.seats):
            _ = self.game.bot_seed  # drawn now, so that a game saved before any bot has moved repeats too

    @property
    def players(self) -> list[Player]:
        return [bot or HUMAN for bot in self.seats]

    def reseat(self, players: Sequence[Player]) -> None:
        self._seat(players)
        self._rewound()

    def set_auto_forced(self, on: bool) -> None:
        self.auto_forced = on
        self.advance()

    def __len__(self) -> int:
        return len(moments(self.game))

    def sights(self, viewer: int | None, since: int) -> list[Sight]:
        return [
            Sight(moment.view(viewer), tuple(seen_by(event, viewer) for event in moment.events))
            for moment in moments(self.game)[since:]
        ]

    def prepare_search(self) -> None:
        """Load the compiled search, having told the screens why there is a wait."""
        if self._is_prepared:
            return
        try:
            self._wait(THINKING)
            prepare(self.game.rules, lambda: self._wait(COMPILING))
            self._is_prepared = True
        finally:
            self._wait(None)

    def _wait(self, cause: Message | None) -> None:
        self.waiting_for = cause
        self._moved()

    def played(self) -> None:
        self.advance()

    def advance(self) -> None:
        """Make every move that needs no person, and tell the screens."""
        if self._busy:
            return
        self.trouble = None
        try:
            with self._working():
                while not self.is_halted() and (move := self._next_move()):
                    self.game.play(move)
        except BotError as error:
            self.trouble = error
        except KeyboardInterrupt:
            self.trouble = BotError(msg("The bot was interrupted while it was thinking."))
            raise
        finally:
            self._moved()

    def _next_move(self) -> Move | None:
        now = moments(self.game)[-1]
        bot = self.seats[now.position.seat]
        if now.position.over or bot is None:
            return self._unasked_move(now)
        if searches(bot):
            self.prepare_search()
        if bot not in (BOTS["greedy"], BOTS["random"]):
            self._moved()  # this bot may think for a while, so show what has happened so far
        return ask(bot, self.game)

    def _unasked_move(self, moment: Moment) -> Move | None:
        legal = moment.legal_moves
        if legal == (END,) or (
            self.auto_forced and len(distinct_moves(moment.view(moment.position.seat))) == 1
        ):
            return legal[0]
        return None

    def _last_decision(self, before: int) -> int | None:
        """The index of the latest moment before this one at which a person had to act."""
        played = moments(self.game)
        for index in range(before - 1, -1, -1) if self.humans else ():
            if played[index].position.seat in self.humans and not self._unasked_move(played[index]):
                return index
        return None

    @property
    def can_undo(self) -> bool:
        return self._last_decision(len(self) - 1) is not None

    def undone(self, moment: Moment) -> None:
        """A move was taken back: go on back to the decision that led to it."""
        if self._busy:
            return
        decision = self._last_decision(len(self))
        if decision is not None:
            seat = moments(self.game)[decision].position.seat
            lost = [*moments(self.game)[decision + 1 :], moment]
            tags(self.game).assisted |= any(_reveals(past, seat) for past in lost)
            with self._working():
                while len(self) > decision + 1:
                    self.game.undo()
        self._rewound()

    def _moved(self) -> None:
        for screen in list(self.screens):
            screen._game_moved()

    def _rewound(self) -> None:
        self.trouble = None
        for screen in list(self.screens):
            screen._game_rewound()
        self.advance()

    @contextmanager
    def _working(self) -> Iterator[None]:
        self._busy = True
        try:
            yield
        finally:
            self._busy = False


def _reveals(moment: Moment, seat: int) -> bool:
    """Whether the move that led here showed the seat a card that it had not seen."""
    for event in moment.events:
        match event:
            case Took(source="pile") | Played(source="pile") if moment.position.piles[event.seat]:
                return True
            case Took(source="stock") | Refilled() if event.seat == seat:
                return True
            case Played(source="hand") | Discarded() if event.seat != seat:
                return True
    return False


def _saved_name(bot: Bot) -> str:
    """One word for a bot in a saved game. Only a built-in bot may go by a built-in name."""
    name = "".join(char if char.isalnum() else "_" for char in bot_name(bot).lower()) or "bot"
    return name if BOTS.get(name, bot) is bot and name != HUMAN else f"own_{name}"
