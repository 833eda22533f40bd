"""``hn.position``: sets up a game in mid-play from a few named cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from hatred_nb.engine.cards import ACE, JOKER, Card, Cards, read_rank_and_suit, split_cards
from hatred_nb.engine.deal import Start
from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.game import Game, game_from
from hatred_nb.engine.naming import rank_name
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import Rules, all_cards, as_rules, traits_of
from hatred_nb.engine.splitmix import SplitMix64
from hatred_nb.i18n import msg, plural
from hatred_nb.i18n.ranks import RankName

CardsSpec = str | Iterable[Card | str] | None
Sides = str | Sequence[CardsSpec] | None
_ANY, _REST, _EMPTY = "?", "...", "-"


def position(
    rules: Rules | str = "hatred",
    *,
    hand: CardsSpec = None,
    pile: CardsSpec = None,
    stock: CardsSpec = None,
    centre: str | Iterable[Card | str | int] | None = None,
    other_hands: str | Sequence[CardsSpec] | None = None,
    other_piles: str | Sequence[CardsSpec] | None = None,
    sides: Sides = None,
    other_sides: Sides | Sequence[Sides] = None,
    blocked: bool = False,
) -> Game:
    """A game at the start of seat 0's turn.

    Piles and the stock are listed top first. A card may lack its suit; ``?`` is any one card, and a
    final ``...`` fills up to the usual size. ``centre`` has each place's top card, or ``-``.
    ``other_hands`` and ``other_piles`` list seats 1 and up; a string is seat 1. ``sides`` has seat 0's
    side piles, each bottom first, as a list or as ``"9H 8D / 5C"``. ``other_sides`` is the same for seat 1,
    or a list of such lists for seats 1 and up. What is not named is filled from the unused cards, the same
    way each time, and any still left over are set aside.

    >>> game = hn.position(hand="3H 9S JD", centre="2 - - -")
    >>> game.is_legal("3 to 1"), game.is_legal("9 to 1")
    (True, False)
    """
    rules = as_rules(rules)
    hands = [_CardSlots(cards, rules.hand_size) for cards in (hand, *_other_seats(other_hands, rules))]
    piles = [_CardSlots(cards, rules.pile_size) for cards in (pile, *_other_seats(other_piles, rules))]
    the_stock = _CardSlots(stock, len(all_cards(rules)))
    tops = _centre_tops(centre, rules)
    runs = [_CardSlots([] if top is None else [top], 0) for top in tops]
    is_nested = isinstance(other_sides, list | tuple) and any(
        isinstance(one, list | tuple) for one in other_sides[: rules.players + traits_of(rules).side_piles]
    )
    others: Any = other_sides if is_nested else [other_sides]
    side_piles = [_side_piles(named, rules) for named in (sides, *_other_seats(others, rules))]
    all_slots = [*hands, *piles, the_stock, *runs, *chain(*side_piles)]
    if blocked and traits_of(rules).side_piles:
        raise RulesError(msg("The table is never blocked in the classic style, so leave out blocked=."))

    unused = _UnusedCards(rules)
    for precision in ("card", "rank"):
        for slots in all_slots:
            slots.pick(unused, precision)
    whole_runs = tuple(_run_under(run.cards(), unused, rules, blocked) for run in runs)
    for slots in all_slots:
        slots.pick(unused, "any")
    for slots in all_slots:
        slots.fill(unused)

    arranged = Position(
        rules,
        hands=tuple(slots.cards() for slots in hands),
        piles=tuple(slots.cards() for slots in piles),
        stock=the_stock.cards(),
        centre=whole_runs,
        centre_ranks=tuple(run[-1].rank if run else 0 for run in whole_runs),
        set_aside=tuple(unused.cards),
        blocked=bool(blocked),
        sides=tuple(tuple(slots.cards() for slots in own) for own in side_piles if own),
    )
    if 0 in arranged.cards_left:
        raise already_won(arranged.cards_left.index(0))
    return game_from(Start(arranged))


def already_won(seat: int) -> RulesError:
    return RulesError(
        msg("Seat {seat} has no cards left, so it has already won. Put a card in its pile.", seat=seat)
    )


class _UnusedCards:
    def __init__(self, rules: Rules) -> None:
        self.held = Counter(all_cards(rules))
        self.cards = list(SplitMix64(0).shuffled(all_cards(rules)))

    def find(self, rank: int | None, suit: str = "") -> Card | None:
        for card in self.cards:
            if rank is None or (card.rank == rank and suit in ("", card.suit)):
                self.cards.remove(card)
                return card
        return None

    def take(self, rank: int | None, suit: str = "") -> Card:
        if card := self.find(rank, suit):
            return card
        if rank is None:
            raise RulesError(
                msg("The position needs more cards than the decks hold. Name fewer, or add a deck.")
            )
        raise RulesError(
            plural(
                "The position needs {card:acc} more often than the decks allow: they hold {n} such card.",
                "The position needs {card:acc} more often than the decks allow: they hold {n} such cards.",
                sum(n for card, n in self.held.items() if card.rank == rank and suit in ("", card.suit)),
                card=Card(rank, suit) if suit else RankName(rank),
            )
        )


class _CardSlots:
    """The cards asked for in one hand or pile. Exact cards are picked first, then ranks, then any cards."""

    def __init__(self, named: CardsSpec, usual_size: int) -> None:
        words = [_REST] if named is None else [word for word in split_cards(named) if word != _EMPTY]
        self.size = usual_size if words[-1:] == [_REST] else 0
        if words[-1:] == [_REST]:
            words.pop()
        self.wanted = [(None, "") if word == _ANY else read_rank_and_suit(word) for word in words]
        self.picked: list[Card | None] = [None] * len(words)

    def pick(self, unused: _UnusedCards, precision: str) -> None:
        for index, (rank, suit) in enumerate(self.wanted):
            if precision == ("any" if rank is None else "card" if suit else "rank"):
                self.picked[index] = unused.take(rank, suit)

    def fill(self, unused: _UnusedCards) -> None:
        while len(self.picked) < self.size and unused.cards:
            self.picked.append(unused.take(None))

    def cards(self) -> Cards:
        return tuple(card for card in self.picked if card)


def _other_seats(named: str | Sequence[CardsSpec] | None, rules: Rules) -> list[CardsSpec]:
    seats: list[CardsSpec] = (
        [named] if named is None or isinstance(named, str) else list(islice(named, rules.players))
    )
    if len(seats) >= rules.players:
        raise RulesError(
            msg("Cards are given for too many seats: these rules have {players}.", players=rules.players)
        )
    return seats + [None] * (rules.players - 1 - len(seats))


def _side_piles(named: Any, rules: Rules) -> list[_CardSlots]:
    count = traits_of(rules).side_piles
    piles: list[CardsSpec] = list(
        islice(named.split("/", count) if isinstance(named, str) else named or (), count + 1)
    )
    if len(piles) > count:
        raise RulesError(msg("Too many side piles are named: these rules have {count}.", count=count))
    return [_CardSlots(cards, 0) for cards in piles + [None] * (count - len(piles))]


def _centre_tops(centre: str | Iterable[Card | str | int] | None, rules: Rules) -> list[str | None]:
    tops = [None if word in (_EMPTY, "0") else word for word in split_cards("" if centre is None else centre)]
    if len(tops) > rules.centre_piles:
        raise RulesError(
            msg("Too many centre piles are named: these rules have {count}.", count=rules.centre_piles)
        )
    last = traits_of(rules).last_rank
    if any(top is not None and not JOKER < read_rank_and_suit(top)[0] < last for top in tops):
        raise RulesError(
            msg(
                "The top of a centre pile cannot be a wild card here, nor {last}, which completes it.",
                last=rank_name(last, rules),
            )
        )
    return tops + [None] * (rules.centre_piles - len(tops))


def _run_under(top: Cards, unused: _UnusedCards, rules: Rules, blocked: bool) -> Cards:
    """Returns the shortest centre pile that the rules allow with this card on top."""
    if not top or rules.any_start or blocked:
        return top
    ranks = range(ACE, top[0].rank)[: 1 if rules.any_higher else None]
    under = [
        next(filter(None, map(unused.find, (rank, *traits_of(rules).wild))), None) or unused.take(rank)
        for rank in ranks
    ]
    return (*under, *top)
