"""Deduces what a seat can know about unseen cards in the hatred style. It uses only the standard library."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from hatred_nb.engine.cards import JOKER, KING, Card, Cards
from hatred_nb.engine.events import Blocked, Ended, Played, Refilled, Took
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.sampling import known_cards
from hatred_nb.engine.view import View


class HatredKnowledge(NamedTuple):
    """What a seat has deduced. Every field but ``unseen`` is indexed by seat."""

    hands: list[list[Card]]  # the cards known to be in each hand
    piles: list[list[Card]]  # the cards known to be in each pile, from the top down
    shown: list[list[Card]]  # the cards in each hand that every seat has seen
    barred: list[list[int]]  # for each unknown card in the hand, a mask of the ranks that it cannot be
    holds_back: list[bool]  # whether the seat is known to have ended a turn with a card that fitted
    unseen: list[int]  # the number of unseen cards of each rank
    hidden: list[
        list[int]
    ]  # for each card in the hand that is not shown, a mask of the ranks that every seat knows it cannot be
    single_plays: list[int]  # how many turns had one play, since the seat's last turn with two or more


class _TrackedHand:
    """A hand as the other seats can track it. Each hidden card is a mask of the ranks that it cannot be, oldest first."""

    def __init__(self, size: int) -> None:
        self.shown: list[Card] = []
        self.certain = [0] * size
        self.likely = [0] * size  # the masks if the player never ends a turn with a card that fits
        self.holds_back = False
        self.single_plays = 0

    def draw(self, count: int) -> None:
        self.certain += [0] * count
        self.likely += [0] * count

    def play(self, card: Card, *, is_first: bool) -> None:
        self.single_plays = self.single_plays + 1 if is_first else 0
        if card in self.shown:
            self.shown.remove(card)
        else:
            _remove(self.certain, card.rank)
            self.holds_back |= not _remove(self.likely, card.rank)

    def had_none(self, fits: int) -> None:
        self.certain = [mask | fits for mask in self.certain]
        self.likely = [mask | fits for mask in self.likely]

    def stopped(self, fits: int) -> None:
        self.likely = [mask | fits for mask in self.likely]
        self.holds_back = self.holds_back or any(fits >> card.rank & 1 for card in self.shown)


def _remove(masks: list[int], rank: int) -> bool:
    """Removes the oldest card that can have this rank, which assumes least about the others. Returns False if none can."""
    index = next((index for index, mask in enumerate(masks) if not mask >> rank & 1), None)
    del masks[index or 0]
    return index is not None


def knowledge(view: View, *, trusting: bool) -> HatredKnowledge:
    """Returns what the view's history shows: a seat that took or passed without playing held no card that
    fitted.

    With ``trusting``, the same is assumed of a seat that ended its turn, until the cards prove that it holds
    cards back.
    """
    hands, piles = known_cards(view)
    unseen = [view.rules.jokers] + [4 * view.rules.decks] * KING
    for card in chain(*hands, *piles, *view.centre, view.set_aside):
        unseen[card.rank] -= 1
    tracked = _track_hands(view)
    holds_back = [hand.holds_back or not _can_be_dealt(hand.likely, unseen) for hand in tracked]
    barred = [
        [] if seat == view.seat else hand.likely if trusting and not holds_back[seat] else hand.certain
        for seat, hand in enumerate(tracked)
    ]
    shown, hidden = [hand.shown for hand in tracked], [hand.certain for hand in tracked]
    return HatredKnowledge(
        hands, piles, shown, barred, holds_back, unseen, hidden, [hand.single_plays for hand in tracked]
    )


def with_open_hands(known: HatredKnowledge, hands: Sequence[Cards]) -> HatredKnowledge:
    unseen = list(known.unseen)
    for card in chain(*known.hands):
        unseen[card.rank] += 1
    for card in chain(*hands):
        unseen[card.rank] -= 1
    return known._replace(hands=list(map(list, hands)), barred=[[] for _ in hands], unseen=unseen)


def _can_be_dealt(masks: list[int], unseen: list[int]) -> bool:
    """Returns whether the unseen cards can fill a hand with these masks of barred ranks.

    Each mask contains the next, so it is enough that each card has more choices than there are cards before it.
    """
    return all(
        sum(cards for rank, cards in enumerate(unseen) if not mask >> rank & 1) > index
        for index, mask in enumerate(masks)
    )


@cache
def _needs(rules: Rules, blocked: bool) -> tuple[int, ...]:
    """Returns, for each rank played, a mask of the ranks that fit next. Index 0 is for an empty centre pile."""
    return tuple(
        sum(1 << rank for rank in fitting_ranks(rules, blocked, top % KING)) for top in range(KING + 1)
    )


def _track_hands(view: View) -> list[_TrackedHand]:
    sizes, centre_cards = list(view.hand_sizes), len(view.set_aside) + sum(map(len, view.centre))
    for event in view.history:
        if type(event) is Played:
            sizes[event.seat] += 1
            centre_cards -= 1
        elif type(event) is Took:
            sizes[event.seat] -= 1
        elif type(event) is Refilled:
            sizes[event.seat] -= event.count
    hands, after = [_TrackedHand(size) for size in sizes], _needs(view.rules, False)
    # In a game set up in mid-play, nothing is concluded from a centre pile until it has been played on.
    needs = [0 if centre_cards else after[0]] * view.rules.centre_piles
    fits, has_played, has_refilled = _union(needs), False, False
    for event in view.history:
        if type(event) is Ended:
            if not has_played:
                hands[event.seat].had_none(fits)
            elif not has_refilled:
                hands[event.seat].stopped(fits)
            has_played = has_refilled = False
        elif type(event) is Played:
            hands[event.seat].play(event.card, is_first=not has_played)
            needs[event.to - 1] = after[event.rank]
            fits, has_played = _union(needs), True
        elif type(event) is Took:
            hands[event.seat].had_none(fits)
            if event.source == "pile" and event.card:
                hands[event.seat].shown.append(event.card)
            else:
                hands[event.seat].draw(1)
        elif type(event) is Refilled:
            hands[event.seat].stopped(fits)
            hands[event.seat].draw(event.count)
            has_refilled = True
        elif type(event) is Blocked:
            after = _needs(view.rules, True)
            needs = [after[0]] * len(needs)
            fits = _union(needs)
    return hands


def _union(needs: list[int]) -> int:
    fits = 1 << JOKER
    for mask in needs:
        fits |= mask
    return fits
