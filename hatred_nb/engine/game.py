"""``Game``: a start, and the moves made since."""

from __future__ import annotations

import os
import secrets
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from hatred_nb.engine.cards import Card
from hatred_nb.engine.deal import LAST_DEAL, Start, deal_cards
from hatred_nb.engine.errors import IllegalMove, Refusal, RulesError, whole_number
from hatred_nb.engine.events import Event
from hatred_nb.engine.history import Log, new_log, with_events
from hatred_nb.engine.house_rules import RuleFunction, missing_functions
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.plays import with_played_suit, without_redundant_as
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import Rules, as_rules, without_house_rules, without_missing_functions
from hatred_nb.engine.styles import STYLES, allowed_moves, house_rule_reasons
from hatred_nb.engine.view import View, view_of
from hatred_nb.i18n import N_, Phrase, msg, say

_LEFT_TABLE = Refusal(
    "left-table",
    N_(
        "The table has gone on to another game. Play on that one, as in table.game.play(…), "
        "or go on with this one in a copy: game = game.copy()."
    ),
)


@dataclass(slots=True)
class Moment:
    """A position in a game, with the move and the events that led to it. It is never changed, since copies share it."""

    position: Position
    legal_moves: tuple[Move, ...]
    log: Log
    chosen: Move | None = None  # the move, which may have no suit
    events: tuple[Event, ...] = ()

    @property
    def move(self) -> Move | None:
        """The move that led here, with the suit of a card that came from the hand."""
        return self.chosen and with_played_suit(self.chosen, self.events[0])

    @property
    def forbidden(self) -> dict[Move, Phrase | str]:
        """The moves that only a house rule forbids here, each with its reason."""
        return house_rule_reasons(self.position, self.log)

    def view(self, seat: int | None) -> View:
        return view_of(self.position, self.legal_moves, self.log, seat)


class Watcher(Protocol):
    """The table that runs a game, which is notified of each move and each undo."""

    def played(self) -> None: ...
    def undone(self, moment: Moment) -> None: ...


@dataclass
class Tags:
    """What a saved game records besides the cards and the moves, like the tags of a chess game."""

    seats: tuple[str, ...] = ()  # who sat where: "human", or a bot's name
    assisted: bool = False
    names: tuple[str, ...] = ()  # the players' names by seat, with "" for a seat that has none
    resigned: int | None = None  # the seat that resigned: the table's result, which leaves Game.over False


class Game:
    """A game of Hatred and Malice.

    ``rules`` is a Rules or a preset's name. The cards come from the ``deal`` number, from ``deck``
    (top first), or at random. ``dealer`` replaces the lot and ``starter`` the opening comparison.
    ``bot_seed`` fixes the chance choices of bots, and has nothing to do with the cards.

    >>> game = hn.Game("quick", deal=7)
    >>> while not game.over:
    ...     game.play(game.legal_moves[0])
    >>> game.winner, game.turns
    (0, 56)
    """

    def __init__(
        self,
        rules: Rules | str = "hatred",
        *,
        deal: int | None = None,
        deck: str | Iterable[Card | str] | None = None,
        dealer: int | None = None,
        starter: int | None = None,
        bot_seed: int | None = None,
    ) -> None:
        self._begin(deal_cards(as_rules(rules), deal, deck, dealer, starter), bot_seed)

    def _begin(self, start: Start, bot_seed: int | None) -> None:
        self._start = start
        self._style = STYLES[start.position.rules.style]
        self._bot_seed = None if bot_seed is None else whole_number("bot_seed", bot_seed, 0, LAST_DEAL)
        position = start.position
        self._missing = missing_functions(position.rules.house_rules)
        legal = () if position.over else self._style.legal_moves(position)
        log = new_log(position.rules.players, start.events)
        if position.rules.house_rules:
            legal = allowed_moves(position, legal, log)
        self._moments = [Moment(position, legal, log, None, start.events)]
        self._tags = Tags()
        self._watcher: Watcher | None = None
        self._has_left_table = False

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._start.position.rules

    @property
    def deal(self) -> int | None:
        """The deal number; None for a game from a deck or a position."""
        return self._start.deal

    @property
    def dealer(self) -> int | None:
        """None for a game from a position."""
        return self._start.dealer

    @property
    def starter(self) -> int:
        """The seat that had the first turn."""
        return self._start.position.seat

    @property
    def bot_seed(self) -> int:
        """The seed of the bots' chance choices. Unless given, it is drawn when first needed."""
        if self._bot_seed is None:
            self._bot_seed = secrets.randbelow(LAST_DEAL + 1)
        return self._bot_seed

    @property
    def assisted(self) -> bool:
        """Whether a table's coach helped with a choice, or an undo there went back past a revealed card."""
        return self._tags.assisted

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, or None when the game is over."""
        position = self._moments[-1].position
        return None if position.over else position.seat

    @property
    def turns(self) -> int:
        """The number of the present turn, counted from 1."""
        return self._moments[-1].position.turn

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._moments[-1].position.over

    @property
    def winner(self) -> int | None:
        """None until the game is over, and after a draw."""
        return self._moments[-1].position.winner

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that are allowed now, plays first."""
        return self._moments[-1].legal_moves

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far. A move from the hand includes the suit of its card."""
        return tuple([move for moment in self._moments if (move := moment.move)])

    def view(self, seat: int | None) -> View:
        """All that a seat may know; with None, all that is public."""
        now = self._moments[-1]
        if seat is not None and (type(seat) is not int or not 0 <= seat < len(now.position.hands)):
            seat = whole_number("seat", seat, 0, self.rules.players - 1)
        return view_of(now.position, now.legal_moves, now.log, seat)

    def is_legal(self, move: Move | str) -> bool:
        """Whether the move is allowed now. Text that is no move at all raises IllegalMove."""
        return refusal_of(self, as_move(move)) is None

    def play(self, move: Move | str) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        if self._has_left_table:
            raise IllegalMove(_LEFT_TABLE)
        if self._missing:
            raise IllegalMove(Refusal("missing-house-rule", "{cause}", cause=self._missing))
        self._make(move)
        if self._watcher:
            self._watcher.played()

    def _make(self, move: Move | str) -> None:
        now = self._moments[-1]
        for listed in now.legal_moves:
            if listed is move:
                break
        else:
            listed = checked_move(now.position, now.legal_moves, now.log, move)
        position, style = now.position.copy(), self._style
        events = style.make(position, listed)
        legal = () if position.over else style.legal_moves(position)
        log = with_events(now.log, events)
        if position.rules.house_rules:
            legal = allowed_moves(position, legal, log)
        self._moments.append(Moment(position, legal, log, listed, events))

    def undo(self) -> None:
        """Take back one move. At a table, it goes on back to a person's last decision."""
        if self._has_left_table:
            raise IllegalMove(_LEFT_TABLE)
        if len(self._moments) == 1:
            raise IllegalMove(
                Refusal("nothing-to-undo", N_("No move has been made, so there is nothing to undo."))
            )
        moment = self._moments.pop()
        if self._watcher:
            self._watcher.undone(moment)

    def copy(self) -> Game:
        """An independent game, at no table."""
        copied = Game.__new__(Game)
        copied.__dict__.update(self.__dict__, _moments=self._moments.copy(), _tags=replace(self._tags))
        watch(copied, None)
        return copied

    def at(self, *, turn: int | None = None, move: int | None = None) -> Game:
        """An independent game, as this one stood when a turn began, or after so many moves."""
        if (turn is None) == (move is None):
            raise RulesError(msg("Give either a turn or a move, as in game.at(turn=10)."))
        if turn is not None:
            turn = whole_number("turn", turn, self._start.position.turn, self.turns)
            move = bisect_left(self._moments, turn, key=lambda moment: moment.position.turn)
        earlier = rewound(self, whole_number("move", move, 0, len(self._moments) - 1))
        earlier._tags.resigned = None
        return earlier

    def to_text(self) -> str:
        """The game as text that ``from_text`` reads. It discloses every card."""
        from hatred_nb.engine.records.text import write_record

        return write_record(self)

    @staticmethod
    def from_text(text: str | bytes, *, house_rules: Iterable[RuleFunction] = ()) -> Game:
        """Replay a saved game, or raise RecordError with the line and the cause.

        A saved game only names its own house rules, so give their functions as ``house_rules``. Without them it
        opens with a warning, and can be replayed but not played on.
        """
        from hatred_nb.engine.records.text import read_record

        game = read_record(text, house_rules=house_rules)
        if game._missing:
            warnings.warn(say(game._missing), stacklevel=2)
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file, whole or not at all."""
        from hatred_nb.engine.records.files import write_atomically

        write_atomically(path, self.to_text())

    def __reduce__(self) -> tuple[Any, ...]:
        # The moments share their logs, which would each be written out in full.
        return (
            _replayed,
            (self._start, self._bot_seed, self.moves),
            {"_tags": replace(self._tags)},
        )

    def __eq__(self, other: object) -> bool:
        """Games are equal if the same moves were made from the same position."""
        if not isinstance(other, Game):
            return NotImplemented
        return (self._start.position, self.moves) == (other._start.position, other.moves)

    def __repr__(self) -> str:
        result = "a draw" if self.winner is None else f"seat {self.winner} won"
        state = result if self.over else f"seat {self.to_move} to move"
        missing = f". {say(self._missing)}" if self._missing else ""
        return f"<Game: turn {self.turns}, {state}{missing}>"

    def _repr_svg_(self) -> str:
        return self.view(None)._repr_svg_()

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()


def game_from(start: Start, bot_seed: int | None = None) -> Game:
    game = Game.__new__(Game)
    game._begin(start, bot_seed)
    return game


def _replayed(start: Start, bot_seed: int | None, moves: Sequence[Move]) -> Game:
    game = game_from(start, bot_seed)
    for move in moves:
        game._make(move)
    return game


def under_plain_rules(game: Game) -> Game:
    """Returns the same game without its house rules. They only forbid, so each move is still legal."""
    if not game.rules.house_rules:
        return game
    position = game._start.position._replace(rules=without_house_rules(game.rules))
    return _replayed(replace(game._start, position=position), game._bot_seed, game.moves)


def moments(game: Game) -> Sequence[Moment]:
    """Returns every position of a game so far, including the hidden cards."""
    return game._moments


def start_of(game: Game) -> Start:
    return game._start


def named_starter(game: Game) -> int | None:
    """Returns the seat that was chosen to start a dealt game, or None if the top cards decided."""
    return None if game._start.events else game._start.starter


def next_deal(game: Game) -> Start:
    """Returns a new deal under the same rules, with the same choice of who starts."""
    return deal_cards(without_missing_functions(game.rules), None, None, None, named_starter(game))


def tags(game: Game) -> Tags:
    return game._tags


def refusal_of(game: Game, move: Move) -> Refusal | None:
    """Returns the reason why the move is not allowed now, or None if it is."""
    now = game._moments[-1]
    return _why_not(now.position, now.legal_moves, now.log, move)


def _why_not(position: Position, legal_moves: tuple[Move, ...], log: Log, move: Move) -> Refusal | None:
    if position.over:
        return Refusal("game-over", N_("The game is over. Undo a move or start a new game."))
    refusal = STYLES[position.rules.style].why_not(position, legal_moves, move)
    if refusal or not position.rules.house_rules or move in legal_moves:
        return refusal
    listed = replace(without_redundant_as(position, move), suit=None)
    unsteady = msg("It gave two answers about one move. A rule must judge by the view and the move alone.")
    return house_rule_refusal(house_rule_reasons(position, log).get(listed, unsteady))


def house_rule_refusal(reason: Phrase | str) -> Refusal:
    return Refusal("house-rule", N_("House rule: {reason}"), reason=reason)


def checked_move(position: Position, legal_moves: tuple[Move, ...], log: Log, move: Move | str) -> Move:
    """Returns the move, given in any spelling, in the form that a style's ``make`` takes, or raises IllegalMove."""
    if type(move) is str:
        for listed in legal_moves:
            if str(listed) == move:
                return listed
    move = as_move(move)
    if refusal := _why_not(position, legal_moves, log, move):
        raise IllegalMove(refusal)
    return without_redundant_as(position, move)


def watcher_of(game: Game) -> Watcher | None:
    return game._watcher


def watch(game: Game, watcher: Watcher | None) -> None:
    game._watcher, game._has_left_table = watcher, False


def leave_table(game: Game) -> None:
    """Makes the game refuse moves after its table has started another, since a notebook variable may still refer to it."""
    game._watcher, game._has_left_table = None, True


def rewound(game: Game, moves: int) -> Game:
    """Returns a copy of the game as it was after its first ``moves`` moves."""
    game = game.copy()
    del game._moments[moves + 1 :]
    return game
