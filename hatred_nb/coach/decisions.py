"""What hints, verdicts and reviews share: argument checks, playout budgets, and which bot is expected in each seat."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from hatred_nb.bots import BOTS, Bot, as_bot
from hatred_nb.bots.search import Search
from hatred_nb.engine.choices import distinct_moves, effect
from hatred_nb.engine.house_rules import check_none_missing
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.position import Position
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg


def checked_view(view: object) -> View:
    if not isinstance(view, View):
        raise HatredError(
            msg(
                "The coach needs what one player sees, such as game.view(0), not {given}.",
                given=type(view).__name__,
            )
        )
    check_none_missing(view.rules.house_rules)
    if view.over:
        raise HatredError(msg("The game is over, so there is no move to choose. Try hn.review(game)."))
    return view


def rng_for_view(view: View, purpose: str) -> Random:
    """Returns a generator seeded from the view alone, so that advice is repeatable and reveals no hidden card."""
    ranks = [card.rank for card in view.hand]
    return Random(f"{purpose} {view.seat} {len(view.history)} {ranks} {view.centre_ranks} {view.pile_sizes}")


def playouts_in(search: Search, pace: float, milliseconds: float) -> int:
    """Returns how many playouts take this long on the reference machine. No clock is read, so advice is repeatable."""
    return max(1, int(1000 * milliseconds / (1 + pace * search.cost)))


def result_for(end: Position, seat: int) -> float:
    """Returns 1 for a win, 0 for a loss, and an equal share for a draw."""
    return 1 / end.rules.players if end.winner is None else float(end.winner == seat)


def listed(view: View, move: Move | str) -> Move:
    """Returns the move as ``legal_moves`` lists it, or raises IllegalMove."""
    move = as_move(move)
    bare = replace(move, suit=None)
    is_held = move.suit is None or any((card.rank, card.suit) == (move.rank, move.suit) for card in view.hand)
    if is_held and bare in view.legal_moves:
        return bare
    game = view.sample(Random(0))
    game.play(move)
    return replace(game.moves[-1], suit=None)


def candidate_for(view: View, move: Move) -> Move:
    """Returns the candidate that is equivalent to this legal move."""
    return next(other for other in distinct_moves(view) if effect(view, other) == effect(view, move))


Opponent = Bot | str | Sequence[str] | None
Players = tuple[str, ...]  # for each seat, a weaker bot's name or EQUAL

EQUAL = ""  # stands for a player who plays as the coach does
_EQUALS = ("human", "expert")


def players_for(view: View, opponent: Opponent) -> Players:
    """Returns the bot to expect in each seat. A list ``opponent`` names them by seat. The view's own seat is
    always EQUAL.
    """
    count = view.rules.players
    if not isinstance(opponent, list | tuple):
        names = [_name_of(opponent)] * count
    elif len(opponent) == count:
        names = list(opponent)
    else:
        raise HatredError(msg('seats must list {count} players, each "human" or a bot.', count=count))
    return tuple(
        name if seat != view.seat and name in BOTS and name not in _EQUALS else EQUAL
        for seat, name in enumerate(names)
    )


def _name_of(opponent: object) -> str:
    if opponent is None or (isinstance(opponent, str) and opponent.strip().lower() in _EQUALS):
        return EQUAL
    found = as_bot(opponent)  # type: ignore[arg-type]  # as_bot refuses anything but a bot or a name
    return next((name for name, known in BOTS.items() if getattr(found, "func", found) is known), EQUAL)
