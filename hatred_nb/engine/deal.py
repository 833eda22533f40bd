"""The deal: the shuffle, the lot, dealing the cards, and the comparison that finds who starts."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from hatred_nb.engine.cards import KING, Card, Cards, read_cards, write_cards
from hatred_nb.engine.errors import RulesError, whole_number
from hatred_nb.engine.events import Compared, Event
from hatred_nb.engine.position import Position, empty_sides
from hatred_nb.engine.rules import Rules, all_cards
from hatred_nb.engine.splitmix import SplitMix64
from hatred_nb.i18n import msg, quoted

LAST_DEAL = 10**15 - 1


@dataclass(frozen=True)
class Start:
    """How a game begins: from a deal number, from a deck, or (with neither) from a position alone."""

    position: Position
    deal: int | None = None
    deck: Cards | None = None
    dealer: int | None = None
    starter: int | None = None
    events: tuple[Event, ...] = ()  # the comparison, unless the starter was named


def deal_cards(
    rules: Rules,
    deal: int | None,
    deck: str | Iterable[Card | str] | None,
    dealer: int | None,
    starter: int | None,
) -> Start:
    if deck is None:
        deal = secrets.randbelow(LAST_DEAL + 1) if deal is None else whole_number("deal", deal, 0, LAST_DEAL)
        generator = SplitMix64(deal)
        cards = generator.shuffled(all_cards(rules))
        lot, state = generator.below(rules.players), generator.state
    elif deal is None:
        cards, lot, state = read_cards(deck), 0, 0
        check_whole_deck(rules, cards)
    else:
        raise RulesError(msg("Give a deal number or a deck, not both."))
    dealer = lot if dealer is None else whole_number("dealer", dealer, 0, rules.players - 1)
    position = _lay_out(rules, cards, dealer)
    if position.sides:  # only such a game reshuffles; any other equals the same deal given as a deck
        position = position._replace(generator=state)
    events: tuple[Event, ...] = ()
    if starter is None:
        comparison = compare(position.piles, dealer)
        starter, events = comparison.starter, (comparison,)
    starter = whole_number("starter", starter, 0, rules.players - 1)
    return Start(
        position._replace(seat=starter), deal, None if deck is None else cards, dealer, starter, events
    )


def _lay_out(rules: Rules, cards: Cards, dealer: int) -> Position:
    players = rules.players
    piles_end = players * rules.pile_size
    hands_end = piles_end + players * rules.hand_size
    firsts = [(seat - dealer - 1) % players for seat in range(players)]
    return Position(
        rules,
        hands=tuple(cards[piles_end + first : hands_end : players] for first in firsts),
        piles=tuple(cards[first:piles_end:players][::-1] for first in firsts),
        stock=cards[hands_end:],
        centre=((),) * rules.centre_piles,
        centre_ranks=(0,) * rules.centre_piles,
        sides=empty_sides(rules),
    )


def compare(piles: tuple[Cards, ...], dealer: int) -> Compared:
    """The highest top card starts. Tied players compare their next cards, and a joker counts as a king."""
    tied = [(dealer + 1 + step) % len(piles) for step in range(len(piles))]
    depths = [0] * len(piles)
    for depth in range(len(piles[0])):
        ranks = {seat: piles[seat][depth].rank or KING for seat in tied}
        for seat in tied:
            depths[seat] += 1
        tied = [seat for seat in tied if ranks[seat] == max(ranks.values())]
        if len(tied) == 1:
            break
    return Compared(tuple(pile[:depth] for pile, depth in zip(piles, depths, strict=True)), tied[0])


def check_whole_deck(rules: Rules, cards: Cards) -> None:
    given, wanted = Counter(cards), Counter(all_cards(rules))
    if given != wanted:
        raise RulesError(
            msg(
                "These must be exactly the cards of the rules, {count} in all. Missing: {missing}. Extra: {extra}.",
                count=wanted.total(),
                missing=quoted(write_cards((wanted - given).elements())) or "—",
                extra=quoted(write_cards((given - wanted).elements())) or "—",
            )
        )
