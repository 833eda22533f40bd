"""The columns of a table by turn or by move that are read off the position, each with its slot in a sight."""

from collections.abc import Iterator

from hatred_nb.engine.cards import ACE, JOKER, KING
from hatred_nb.engine.rules import Rules, traits_of
from hatred_nb.fast.replay import slot

TRUTH_VALUES = ("has_played", "has_taken", "blocked")
_OF_STYLE = {"hatred": ("passes", "blocked"), "classic": ("set_aside_size", "passes")}
_WITHIN_TURN = {"hatred": ("has_played", "has_taken"), "classic": ("has_played",)}


def columns_for(rules: Rules, every_move: bool, hidden: bool) -> dict[str, int]:
    columns = dict(_named("turn", "moves_made", "seat", "move", "choices"))
    for after in range(rules.players):
        columns.update((_whose(after) + name, place) for name, place in _open_cards(rules, after))
    columns.update((f"centre_{place + 1}", slot("centre", place)) for place in range(rules.centre_piles))
    columns.update(_named("stock_size", *_OF_STYLE[rules.style], *_WITHIN_TURN[rules.style] * every_move))
    columns.update(_hand(rules, 0))
    if hidden:
        columns.update((f"hidden_{name}", place) for name, place in _hidden_cards(rules))
    return columns


def _named(*fields: str) -> Iterator[tuple[str, int]]:
    return ((field, slot(field)) for field in fields)


def _whose(after: int) -> str:
    """The start of a name, for the seat that plays so many turns after the one to move."""
    return f"other{after}_" if after > 1 else "other_" * after


def _open_cards(rules: Rules, after: int) -> Iterator[tuple[str, int]]:
    for field in ("hand_size", "pile_size", "pile_top"):
        yield field, slot(field, after)
    for side in range(traits_of(rules).side_piles):
        yield f"side_{side + 1}_size", slot("side_size", after, side)
        yield f"side_{side + 1}_top", slot("side_top", after, side)


def _hand(rules: Rules, after: int) -> Iterator[tuple[str, int]]:
    for rank in range(ACE, KING + 1):
        yield f"{_whose(after)}holds_{rank}", slot("holds", after, rank)
    if rules.jokers:
        yield f"{_whose(after)}holds_joker", slot("holds", after, JOKER)


def _hidden_cards(rules: Rules) -> Iterator[tuple[str, int]]:
    yield from _named("stock_top")
    for after in range(rules.players):
        yield f"{_whose(after)}pile_second", slot("pile_second", after)
    for after in range(1, rules.players):
        yield from _hand(rules, after)
