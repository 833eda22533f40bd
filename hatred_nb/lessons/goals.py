"""What a lesson's step asks for. Goals join with ``&``, and any function of a view is a goal too."""

from __future__ import annotations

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
class Goal:
    _lacks: _Lack
    _terms: frozenset[str]  # the goal as text; step keys are made from it, so it must never change

    @property
    def _is_own(self) -> bool:
        """Whether it includes a teacher's function, which may depend on anything in the view."""
        return _FUNCTION in self._terms

    def __and__(self, other: Goal | Callable[[View], object]) -> Goal:
        second = _as_goal(other)
        return Goal(
            lambda view, events: self._lacks(view, events) or second._lacks(view, events),
            self._terms | second._terms,
        )

    def __rand__(self, other: Callable[[View], object]) -> Goal:
        return _as_goal(other) & self


def _goal(term: str, lacks: _Lack) -> Goal:
    return Goal(lacks, frozenset([term]))


def _as_goal(goal: Goal | Callable[[View], object]) -> Goal:
    if isinstance(goal, Goal):
        return goal
    if not callable(goal) or getattr(goal, "__module__", None) == __name__:
        raise HatredError(
            msg(
                "A goal is like hn.goals.wins(), or a function of a view; {value} is neither.",
                value=quoted(repr(goal)),
            )
        )
    return _unless(_FUNCTION, msg("That is not what this step asks for."), lambda view, _: bool(goal(view)))


def _unless(term: str, missed: Message, met: Callable[[View, Sequence[Event]], bool]) -> Goal:
    return _goal(term, lambda view, events: None if met(view, events) else missed)


def _all_of(
    verb: str, cards: str, missed: str, found: Callable[[View, Sequence[Event]], Iterable[Card]]
) -> Goal:
    """Returns the goal that ``found`` gives cards of all these ranks. Wild cards that look alike count as equal."""
    wanted = [read_rank_and_suit(card)[0] for card in split_cards(cards)]

    def lacks(view: View, events: Sequence[Event]) -> Message | None:
        left = Counter(shown_rank(rank, view.rules) for rank in wanted)
        left -= Counter(shown_rank(card.rank, view.rules) for card in found(view, events))
        return msg(missed, rank=rank_name(next(iter(left)), view.rules)) if left else None

    return _goal(" ".join([verb, *map(str, sorted(wanted))]), lacks)


def centre_reaches(rank: int) -> Goal:
    """The learner brings a centre pile to this rank, 1 to 13.

    >>> position = hn.position(hand="3 4 9", centre="2 - - -")
    >>> goal = hn.goals.centre_reaches(4)
    >>> hn.Step(say="Build up to four.", position=position, goal=goal, solution=["3 to 1", "4 to 1"])
    <Step 'Build up to four.'>
    """
    rank = whole_number("rank", rank, ACE, KING)

    def lacks(view: View, events: Sequence[Event]) -> Message | None:
        if any(isinstance(event, Played) and event.rank == rank for event in events):
            return None
        return msg(
            "That way you do not get to put {rank:acc} in the centre.", rank=rank_name(rank, view.rules)
        )

    return _goal(f"centre_reaches {rank}", lacks)


def plays(cards: str) -> Goal:
    """The learner plays cards of all these ranks, such as "A A 2" or "X".

    >>> position = hn.position(hand="A A 9")
    >>> goal = hn.goals.plays("A A")
    >>> hn.Step(say="Play both aces.", position=position, goal=goal, solution=["A to 1", "A to 2"])
    <Step 'Play both aces.'>
    """
    return _all_of(
        "plays",
        cards,
        N_("That leaves {rank:acc} unplayed."),
        lambda _, events: (event.card for event in events if isinstance(event, Played)),
    )


def keeps(cards: str) -> Goal:
    """The learner still holds cards of these ranks.

    >>> position = hn.position(hand="A 2 9")
    >>> goal = hn.goals.ends_turn() & hn.goals.keeps("2")
    >>> hn.Step(say="Save the two.", position=position, goal=goal, solution=["A to 1", "end"])
    <Step 'Save the two.'>
    """
    return _all_of("keeps", cards, N_("You were to keep {rank:acc} in your hand."), lambda view, _: view.hand)


def discards(cards: str) -> Goal:
    """The learner puts cards of these ranks on side piles.

    >>> position = hn.position("classic", hand="5 9")
    >>> goal = hn.goals.discards("9")
    >>> hn.Step(say="Discard the nine.", position=position, goal=goal, solution=["9 to side 1"])
    <Step 'Discard the nine.'>
    """
    return _all_of(
        "discards",
        cards,
        N_("You were to put {rank:acc} on a side pile."),
        lambda _, events: (event.card for event in events if isinstance(event, Discarded)),
    )


def plays_from(source: str, cards: int = 1) -> Goal:
    """The learner plays this many cards straight from the "pile", or from "side" piles.

    >>> position = hn.position("classic", pile="A ...")
    >>> goal = hn.goals.plays_from("pile")
    >>> hn.Step(say="Play from your pile.", position=position, goal=goal, solution=["pile to 1"])
    <Step 'Play from your pile.'>
    """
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


def takes(source: str) -> Goal:
    """The learner takes a card from the "pile" or the "stock".

    >>> position = hn.position(hand="5 9", pile="7 ...")
    >>> goal = hn.goals.takes("pile")
    >>> hn.Step(say="Nothing fits.", position=position, goal=goal, solution=["take pile"])
    <Step 'Nothing fits.'>
    """
    if source not in ("pile", "stock"):
        raise HatredError(msg("A card is taken from “pile” or “stock”, not “{text}”.", text=quoted(source)))
    return _unless(
        f"takes {source}",
        msg("This time take from your pile.") if source == "pile" else msg("This time take from the stock."),
        lambda _, events: any(isinstance(event, Took) and event.source == source for event in events),
    )


def ends_turn() -> Goal:
    """The learner's turn ends.

    >>> position = hn.position(hand="A 9")
    >>> goal = hn.goals.ends_turn()
    >>> hn.Step(say="Finish your turn.", position=position, goal=goal, solution=["A to 1", "end"])
    <Step 'Finish your turn.'>
    """
    return _unless(
        "ends_turn",
        msg("Your turn has not ended."),
        lambda _, events: any(isinstance(event, Ended) for event in events),
    )


def wins() -> Goal:
    """The learner wins the game.

    >>> position = hn.position("classic", pile="A")
    >>> goal = hn.goals.wins()
    >>> hn.Step(say="Win the game.", position=position, goal=goal, solution=["pile to 1"])
    <Step 'Win the game.'>
    """

    def lacks(view: View, _: Sequence[Event]) -> Message | None:
        if not view.over:
            return msg("That way you do not win in time.")
        return None if view.winner == view.seat else msg("That way you do not win.")

    return _goal("wins", lacks)


def draws() -> Goal:
    """The game ends in a draw.

    >>> goal = hn.goals.draws() & hn.goals.keeps("K")
    """
    return _unless(
        "draws", msg("That way the game is not drawn."), lambda view, _: view.over and view.winner is None
    )
