"""What a lesson's step asks for. Goals join with ``&``, and any function of a view is a goal too."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hatred_nb.engine.cards import ACE, KING, read_rank_and_suit, split_cards
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.events import Ended, Event, Played, Took
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Message, msg, quoted
from hatred_nb.i18n.ranks import RankName

__all__ = ["centre_reaches", "ends_turn", "keeps", "plays", "takes", "wins"]

# Given the learner's view and the learner's own events in this step, says what is still lacking.
_Lack = Callable[[View, Sequence[Event]], Message | None]


@dataclass(frozen=True)
class _Goal:
    _lacks: _Lack

    def __and__(self, other: "_Goal | Callable[[View], object]") -> "_Goal":
        second = _as_goal(other)
        return _Goal(lambda view, events: self._lacks(view, events) or second._lacks(view, events))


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
    return _Goal(lambda view, _: None if goal(view) else msg("That is not what this step asks for."))


def _unless(missed: Message, met: Callable[[View, Sequence[Event]], bool]) -> _Goal:
    return _Goal(lambda view, events: None if met(view, events) else missed)


def _ranks(cards: str) -> Counter[int]:
    return Counter(read_rank_and_suit(card)[0] for card in split_cards(cards))


def centre_reaches(rank: int) -> _Goal:
    """The learner brings a centre pile to this rank, 1 to 13."""
    rank = whole_number("rank", rank, ACE, KING)
    return _unless(
        msg("That way you do not get to put {rank:acc} in the centre.", rank=RankName(rank)),
        lambda _, events: any(isinstance(event, Played) and event.rank == rank for event in events),
    )


def plays(cards: str) -> _Goal:
    """The learner plays cards of all these ranks, such as "A A 2" or "X"."""
    wanted = _ranks(cards)

    def lacks(_: View, events: Sequence[Event]) -> Message | None:
        left = wanted - Counter(event.card.rank for event in events if isinstance(event, Played))
        return msg("That leaves {rank:acc} unplayed.", rank=RankName(next(iter(left)))) if left else None

    return _Goal(lacks)


def keeps(cards: str) -> _Goal:
    """The learner still holds cards of these ranks."""
    wanted = _ranks(cards)

    def lacks(view: View, _: Sequence[Event]) -> Message | None:
        gone = wanted - Counter(card.rank for card in view.hand)
        return (
            msg("You were to keep {rank:acc} in your hand.", rank=RankName(next(iter(gone))))
            if gone
            else None
        )

    return _Goal(lacks)


def takes(source: str) -> _Goal:
    """The learner takes a card from the "pile" or the "stock"."""
    if source not in ("pile", "stock"):
        raise HatredError(msg("A card is taken from “pile” or “stock”, not “{text}”.", text=quoted(source)))
    return _unless(
        msg("This time take from your pile.") if source == "pile" else msg("This time take from the stock."),
        lambda _, events: any(isinstance(event, Took) and event.source == source for event in events),
    )


def ends_turn() -> _Goal:
    """The learner's turn ends."""
    return _unless(
        msg("Your turn has not ended."), lambda _, events: any(isinstance(event, Ended) for event in events)
    )


def wins() -> _Goal:
    """The learner wins the game."""
    return _unless(msg("That way you do not win."), lambda view, _: view.winner == view.seat)
