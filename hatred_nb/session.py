"""A game in progress at a table: who sits where, the bots' replies, undo, and what each viewer may see."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from hatred_nb.bots import BOTS, Bot, as_bot, bot_name, searches
from hatred_nb.bots.asking import BotError, ask
from hatred_nb.bots.rng import BotRandom, bot_key
from hatred_nb.bots.search import prepare
from hatred_nb.engine.cards import write_cards
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.events import Discarded, Event, Played, Refilled, Took, seen_by
from hatred_nb.engine.game import (
    Game,
    Moment,
    house_rule_refusal,
    leave_table,
    moments,
    refusal_of,
    start_of,
    tags,
    watch,
    watcher_of,
)
from hatred_nb.engine.house_rules import HouseRuleError, missing_functions
from hatred_nb.engine.moves import END, Move, as_move
from hatred_nb.engine.plays import named_card, places_for
from hatred_nb.engine.refusals import fits_nowhere
from hatred_nb.engine.scoring import ScoreSheet
from hatred_nb.engine.styles import STYLES
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Message, Phrase, msg
from hatred_nb.jobs import InThisThread, Job, Notice, Runner, Steps, Task
from hatred_nb.signals import Signal

HUMAN = "human"
THINKING = msg("Thinking…")
COMPILING = msg(
    "The computer is getting ready to think. This can take up to a minute, but only the first time."
)
Player = Bot | str
_MOVES_AT_ONCE, _SECONDS_AT_ONCE = 20, 0.02
_PAUSE = Job.calling(lambda: None, "pause", "local")


class MoveView(NamedTuple):
    """What one viewer sees after a move: the position, and the move's events."""

    view: View
    events: tuple[Event, ...]


def seated(players: Sequence[Player], count: int) -> tuple[Bot | None, ...]:
    """Returns a bot for each seat, or None for a person."""
    if isinstance(players, str) or not isinstance(players, Sequence) or len(players) != count:
        raise HatredError(msg('seats must list {count} players, each "human" or a bot.', count=count))
    return tuple(None if str(player).strip().lower() == HUMAN else as_bot(player) for player in players)


def saved_players(game: Game, stand_ins: Sequence[Bot | None] = ()) -> list[Player] | None:
    """Returns who sat at a saved game. A bot that is not built in is looked up by name in ``stand_ins``."""
    known: dict[str, Player] = {_saved_name(bot): bot for bot in stand_ins if bot} | BOTS | {HUMAN: HUMAN}
    return [known.get(name, "greedy") for name in tags(game).seats] or None


def against(opponent: Player, game: Game, seat: int = 0) -> list[Player]:
    """Returns the players for a game with one person, in ``seat``, and the opponent in every other seat."""
    return [HUMAN if other == seat else opponent for other in range(game.rules.players)]


def advice(game: Game) -> Message:
    return STYLES[game.rules.style].advice(moments(game)[-1].position, game.legal_moves)


def refusal_reason(game: Game, move: Move | None) -> Phrase:
    """Returns why a move is refused or a card fits nowhere, or else what the player can do now."""
    position = moments(game)[-1].position
    if move is None:
        return advice(game)
    if move.kind != "play" or move.to is not None:
        return refusal_of(game, move) or advice(game)
    for forbidden, reason in moments(game)[-1].forbidden.items():
        if (forbidden.source, forbidden.side, forbidden.rank) == (move.source, move.side, move.rank):
            return house_rule_refusal(reason)
    card = named_card(position, move)
    return (
        fits_nowhere(position, card, advice(game))
        if card and not places_for(position, card.rank)
        else advice(game)
    )


class Session:
    """Plays the bots' moves in a game, and signals each change to any number of screens.

    It watches the game, so a move made from a notebook's cell counts too. No bot moves until the first
    ``advance``.
    """

    def __init__(self, game: Game, players: Sequence[Player], runner: Runner | None = None) -> None:
        self.moved = Signal()  # moves were made, or a bot's search has reported progress
        self.rewound = Signal()  # moves were taken back, or the players have changed
        self.begun = Signal()  # another game is on the table
        self.game = game
        self.seats = seated(players, game.rules.players)
        self.reviewed: Game | None = None  # the finished game from whose review this one was played on
        self.sheet: ScoreSheet | None = None  # the earlier rounds, if this game is a round of a match
        self.auto_forced = False
        self.bot_error: BotError | None = None
        self._rule_error: HouseRuleError | None = None  # from a move that needed no person
        self.is_halted: Callable[[], bool] = lambda: False  # while it is true, no bot moves
        self._runner = runner or InThisThread()
        self._search: Task[Any] | None = None
        self._busy = False
        self._take_seats()

    @staticmethod
    def of(game: Game) -> "Session | None":
        watcher = watcher_of(game)
        return watcher if isinstance(watcher, Session) else None

    def _take_seats(self) -> None:
        watch(self.game, self)
        tags(self.game).seats = tuple(HUMAN if bot is None else _saved_name(bot) for bot in self.seats)
        if any(self.seats):
            # Draw the seed now, so that a game saved before any bot has moved repeats too.
            _ = self.game.bot_seed

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, bot in enumerate(self.seats) if bot is None)

    @property
    def players(self) -> list[Player]:
        return [bot or HUMAN for bot in self.seats]

    @property
    def is_compiling(self) -> bool:
        return bool(self._search and self._search.is_running and self._search.is_compiling)

    @property
    def rule_problem(self) -> Phrase | None:
        """Why nobody can move: a house rule has failed, or its function is missing."""
        return self._rule_error or missing_functions(self.game.rules.house_rules)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended or a player has resigned, though the engine could then play on."""
        return self.game.over or tags(self.game).resigned is not None

    @property
    def winner(self) -> int | None:
        resigned = tags(self.game).resigned
        if self.game.over or resigned is None:
            return self.game.winner
        return 1 - resigned if self.game.rules.players == 2 else None

    @property
    def score(self) -> ScoreSheet | None:
        """The match's sheet, with this round on it once it is over."""
        if self.sheet and self.is_over:
            return self.sheet.after(self.game.rules, self.game.view(None).cards_left, self.winner)
        return self.sheet

    @property
    def has_next_round(self) -> bool:
        return bool(self.is_over and (score := self.score) and score.winner is None)

    def put(self, game: Game, players: Sequence[Player]) -> None:
        """Replaces the game and the players, and emits no signal."""
        self.seats = seated(players, game.rules.players)
        leave_table(self.game)
        self.game = game
        self._take_seats()

    def begin(
        self,
        game: Game,
        players: Sequence[Player],
        reviewed: Game | None = None,
        sheet: ScoreSheet | None = None,
    ) -> None:
        self.put(game, players)
        self.reviewed, self.sheet = reviewed, sheet
        self._restart(self.begun)

    def reseat(self, players: Sequence[Player]) -> None:
        self.put(self.game, players)
        self._restart(self.rewound)

    def resign(self, seat: int) -> None:
        tags(self.game).resigned = seat
        self._restart(self.rewound)

    def mark_assisted(self) -> None:
        tags(self.game).assisted = True
        self.moved.emit()

    def set_auto_forced(self, on: bool) -> None:
        self.auto_forced = on
        self.advance()

    def __len__(self) -> int:
        """The number of positions that the game has had, which is one more than its moves."""
        return len(moments(self.game))

    def move_views(self, viewer: int | None, since: int) -> list[MoveView]:
        return [
            MoveView(moment.view(viewer), tuple(seen_by(event, viewer) for event in moment.events))
            for moment in moments(self.game)[since:]
        ]

    def played(self) -> None:
        self.stop_searching()
        self.advance()

    def advance(self) -> None:
        """Makes every move that needs no person, and then emits ``moved``."""
        if self._busy:
            return
        self.bot_error = self._rule_error = None
        try:
            with self._working():
                self._make_moves()
        except BotError as error:
            self.bot_error = error
        except HouseRuleError as error:
            self._rule_error = error
        except KeyboardInterrupt as error:
            self.bot_error = BotError(msg("The bot was interrupted while it was thinking."))
            self.bot_error.__cause__ = error
            raise
        finally:
            self.moved.emit()

    def _make_moves(self) -> None:
        """Makes the automatic moves. It pauses after every few, since bots can play thousands while other pages
        wait.
        """
        made, began = 0, time.monotonic()
        while not (self.is_over or self.rule_problem or self.is_halted()) and self._make_next_move():
            made += 1
            if made == _MOVES_AT_ONCE or time.monotonic() - began > _SECONDS_AT_ONCE:
                self._search = Task(_PAUSE, lambda _: self.advance(), self._on_search_progress)
                self._runner.start(self._search)
                if self._search.is_running:
                    return
                made, began = 0, time.monotonic()

    def _make_next_move(self) -> bool:
        now = moments(self.game)[-1]
        bot = self.seats[now.position.seat]
        if bot is None:
            move = self._automatic_move(now)
        else:
            if bot not in (BOTS["greedy"], BOTS["random"]):
                self.moved.emit()  # this bot may think for a while, so show what has happened so far
            if searches(bot):
                self._start_searching(bot)
                return moments(self.game)[-1] is not now
            move = ask(bot, self.game)
        if move:
            self.game.play(move)
        return move is not None

    def _start_searching(self, bot: Bot) -> None:
        if not (self._search and self._search.is_running):
            view = self.game.view(self.game.to_move)
            key = bot_key(self.game.bot_seed, view.seat or 0, len(self) - 1)
            job = Job(partial(_searched_move, bot, view, key), (bot, view, key))
            self._search = Task(job, self._play_searched_move, self._on_search_progress)
            self._runner.start(self._search)

    def _play_searched_move(self, move: Move) -> None:
        try:
            self.game.play(move)
        except HouseRuleError as error:
            self._rule_error = error
            self.moved.emit()

    def _on_search_progress(self) -> None:
        if self._search and self._search.problem:
            self.bot_error = BotError(self._search.problem)
        self.moved.emit()

    def stop_searching(self) -> None:
        """Cancels the search that a bot has under way."""
        if self._search:
            self._search.cancel()

    def _automatic_move(self, moment: Moment) -> Move | None:
        legal = moment.legal_moves
        if legal == (END,) or (
            self.auto_forced and len(distinct_moves(moment.view(moment.position.seat))) == 1
        ):
            return legal[0]
        return None

    def _last_decision(self, before: int, seats: Sequence[int]) -> int | None:
        """Returns the index of the latest moment, before ``before``, at which one of these seats had a choice."""
        played = moments(self.game)
        for index in range(before - 1, -1, -1) if seats else ():
            if played[index].position.seat in seats and not self._automatic_move(played[index]):
                return index
        return None

    @property
    def can_undo(self) -> bool:
        return self._last_decision(len(self) - 1, self.humans) is not None

    def can_undo_for(self, seat: int) -> bool:
        return self._last_decision(len(self) - 1, [seat]) is not None

    def undo_for(self, seat: int) -> None:
        """Takes back all the moves since this seat's last decision."""
        last = moments(self.game)[-1]
        with self._working():
            self.game.undo()
        self._rewind(last, [seat])

    def undone(self, moment: Moment) -> None:
        """Called by the game when a move was undone. It undoes more, back to a person's last decision."""
        if not self._busy:
            self._rewind(moment, self.humans)

    def _rewind(self, moment: Moment, seats: Sequence[int]) -> None:
        tags(self.game).resigned = None
        decision = self._last_decision(len(self), seats)
        if decision is not None:
            seat = moments(self.game)[decision].position.seat
            lost = [*moments(self.game)[decision + 1 :], moment]
            tags(self.game).assisted |= any(_reveals(past, seat) for past in lost)
            with self._working():
                while len(self) > decision + 1:
                    self.game.undo()
        self._restart(self.rewound)

    def _restart(self, signal: Signal) -> None:
        self.stop_searching()
        self.bot_error = self._rule_error = None
        signal.emit()
        self.advance()

    @contextmanager
    def _working(self) -> Iterator[None]:
        self._busy = True
        try:
            yield
        finally:
            self._busy = False


def _searched_move(bot: Bot, view: View, key: int, on_compile: Notice) -> Steps[Move]:
    yield 0.0
    prepare(view.rules, on_compile)
    return as_move(bot(view, BotRandom(key)))


def _reveals(moment: Moment, seat: int) -> bool:
    """Returns whether the move that led here showed the seat a card that it had not seen."""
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
    """Returns the word for a bot in a saved game. Only a built-in bot may have a built-in name."""
    name = "".join(char if char.isalnum() else "_" for char in bot_name(bot).lower()) or "bot"
    return name if BOTS.get(name, bot) is bot and name != HUMAN else f"own_{name}"


def game_id(game: Game) -> str:
    """Returns a digest of the cards and the bots' seed. It is stored, so it must be the same in every release.

    Saving, resuming or undoing does not change it. Playing a deal again draws a new seed, and so gives a new
    id.
    """
    start = start_of(game).position
    cards = "/".join(map(write_cards, (*start.hands, *start.piles, start.stock)))
    return hashlib.sha256(f"{cards}/{start.seat}/{game.bot_seed}".encode()).hexdigest()[:16]
