"""What a lesson's step asks for. Goals join with ``&``, and any function of a view is a goal too."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from hatred_nb.engine.cards import ACE, KING, Card, read_rank_and_suit, split_cards
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.events import Discarded, Ended, Event, Played, Took
from hatred_nb.engine.naming import rank_name, shown_rank
from hatred_nb.engine.rules import RANGES
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, HatredError, Message, msg, plural, quoted

__all__ = [
    "centre_reaches",
    "discards",
    "draws",
    "ends_turn",
    "keeps",
    "plays",
    "plays_from",
    "takes",
    "wins",
]

# A function of the learner's view and own events in this step, which returns what is still lacking, or None.
_Lack = Callable[[View, Sequence[Event]], Message | None]
_FUNCTION = "function"


@dataclass(frozen=True)
class _Goal:
    _lacks: _Lack
    _terms: frozenset[str]  # the goal as text; step keys are made from it, so it must never change

    @property
    def _is_own(self) -> bool:
        """Whether it includes a teacher's function, which may depend on anything in the view."""
        return _FUNCTION in self._terms

    def __and__(self, other: "_Goal | Callable[[View], object]") -> "_Goal":
        second = _as_goal(other)
        return _Goal(
            lambda view, events: self._lacks(view, events) or second._lacks(view, events),
            self._terms | second._terms,
        )

    def __rand__(self, other: Callable[[View], object]) -> "_Goal":
        return _as_goal(other) & self


def _goal(term: str, lacks: _Lack) -> _Goal:
    return _Goal(lacks, frozenset([term]))


def _as_goal(goal: "_Goal | Callable[[View], object]") -> _Goal:
    if isinstance(goal, _Goal):
        return goal
    if not callable(goal) or getattr(goal, "__module__", None) == __name__:
        raise HatredError(
            msg(
                "A goal is like hn.goals.wins(), or a function of a view; {value} is neither.",
                value=quoted(repr(goal)),
            )
        )
    return _unless(_FUNCTION, msg("That is not what this step asks for."), lambda view, _: bool(goal(view)))


def _unless(term: str, missed: Message, met: Callable[[View, Sequence[Event]], bool]) -> _Goal:
    return _goal(term, lambda view, events: None if met(view, events) else missed)


def _all_of(
    verb: str, cards: str, missed: str, found: Callable[[View, Sequence[Event]], Iterable[Card]]
) -> _Goal:
    """Returns the goal that ``found`` gives cards of all these ranks. Wild cards that look alike count as equal."""
    wanted = [read_rank_and_suit(card)[0] for card in split_cards(cards)]

    def lacks(view: View, events: Sequence[Event]) -> Message | None:
        left = Counter(shown_rank(rank, view.rules) for rank in wanted)
        left -= Counter(shown_rank(card.rank, view.rules) for card in found(view, events))
        return msg(missed, rank=rank_name(next(iter(left)), view.rules)) if left else None

    return _goal(" ".join([verb, *map(str, sorted(wanted))]), lacks)


def centre_reaches(rank: int) -> _Goal:
    """The learner brings a centre pile to this rank, 1 to 13."""
    rank = whole_number("rank", rank, ACE, KING)

    def lacks(view: View, events: Sequence[Event]) -> Message | None:
        if any(isinstance(event, Played) and event.rank == rank for event in events):
            return None
        return msg(
            "That way you do not get to put {rank:acc} in the centre.", rank=rank_name(rank, view.rules)
        )

    return _goal(f"centre_reaches {rank}", lacks)


def plays(cards: str) -> _Goal:
    """The learner plays cards of all these ranks, such as "A A 2" or "X"."""
    return _all_of(
        "plays",
        cards,
        N_("That leaves {rank:acc} unplayed."),
        lambda _, events: (event.card for event in events if isinstance(event, Played)),
    )


def keeps(cards: str) -> _Goal:
    """The learner still holds cards of these ranks."""
    return _all_of("keeps", cards, N_("You were to keep {rank:acc} in your hand."), lambda view, _: view.hand)


def discards(cards: str) -> _Goal:
    """The learner puts cards of these ranks on side piles."""
    return _all_of(
        "discards",
        cards,
        N_("You were to put {rank:acc} on a side pile."),
        lambda _, events: (event.card for event in events if isinstance(event, Discarded)),
    )


def plays_from(source: str, cards: int = 1) -> _Goal:
    """The learner plays this many cards straight from the "pile", or from "side" piles."""
    cards = whole_number("cards", cards, *RANGES["pile_size"])
    if source not in ("pile", "side"):
        raise HatredError(
            msg("Name “pile” or “side” as the place to play from, not “{text}”.", text=quoted(source))
        )
    if source == "side":
        missed = plural(
            "You were to play {n} card from a side pile.",
            "You were to play {n} cards from side piles.",
            cards,
        )
    elif cards == 1:
        missed = msg("That way the top of your pile stays where it is.")
    else:
        missed = plural(
            "You were to play {n} card from your pile.", "You were to play {n} cards from your pile.", cards
        )
    return _unless(
        f"plays_from {source} {cards}",
        missed,
        lambda _, events: (
            sum(isinstance(event, Played) and event.source == source for event in events) >= cards
        ),
    )


def takes(source: str) -> _Goal:
    """The learner takes a card from the "pile" or the "stock"."""
    if source not in ("pile", "stock"):
        raise HatredError(msg("A card is taken from “pile” or “stock”, not “{text}”.", text=quoted(source)))
    return _unless(
        f"takes {source}",
        msg("This time take from your pile.") if source == "pile" else msg("This time take from the stock."),
        lambda _, events: any(isinstance(event, Took) and event.source == source for event in events),
    )


def ends_turn() -> _Goal:
    """The learner's turn ends."""
    return _unless(
        "ends_turn",
        msg("Your turn has not ended."),
        lambda _, events: any(isinstance(event, Ended) for event in events),
    )


def wins() -> _Goal:
    """The learner wins the game."""

    def lacks(view: View, _: Sequence[Event]) -> Message | None:
        if not view.over:
            return msg("That way you do not win in time.")
        return None if view.winner == view.seat else msg("That way you do not win.")

    return _goal("wins", lacks)


def draws() -> _Goal:
    """The game ends in a draw."""
    return _unless(
        "draws", msg("That way the game is not drawn."), lambda view, _: view.over and view.winner is None
    )
