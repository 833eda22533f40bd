"""Greedy self-play with hundreds of games in step, for rules with no jokers and strict runs.

One game at a time spends its life in mispredicted branches. Here each step is a loop over the games
with no branch in it, which the compiler turns into vector instructions. Three facts allow it:

- Greedy plays all that it can, and the order makes no difference to where that ends. So a turn is a
  sweep up the ranks, and the centre is just a count of the piles that want each rank.
- With players counted from the starter, it is the same player's turn in every game.
- Whole decks make whole runs, so the table never blocks.
"""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import ACE, KING
from hatred_nb.fast.hatred.layout import LANES
from hatred_nb.fast.kernels.bits import below
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.deal import card_count, highest_pile, seat_after_dealer
from hatred_nb.fast.layout import MAX_CARDS, NOBODY, Array, Record

_BLANK = MAX_CARDS  # a row of the deck that holds no card
_i16, _u8 = np.int16, np.uint8


@compiled
def _shuffle(games: Record, cards: int, unshuffled: Array) -> None:
    for index in range(cards):
        card = unshuffled[index]
        for lane in range(LANES):
            games.deck[index, lane] = card
    for index in range(cards - 1, 0, -1):
        for lane in range(LANES):
            games.row[lane] = below(games.number[lane], cards - index, index + 1)
        here = np.uint64(index)
        for lane in range(LANES):
            other = games.row[lane]
            games.deck[here, lane], games.deck[other, lane] = games.deck[other, lane], games.deck[here, lane]


@compiled
def _deal(games: Record, table: Record, starter: int) -> None:
    players = table.players
    piles_end = players * table.pile_size
    hands_end = piles_end + players * table.hand_size
    for player in range(players):
        for rank in range(KING + 1):
            for lane in range(LANES):
                games.hands[player, rank, lane] = 0
    for lane in range(LANES):
        first = seat_after_dealer(table, games.number[lane])
        dealt = highest_pile(table, games.deck[:, lane]) if starter == NOBODY else (starter - first) % players
        games.starter[lane] = (first + dealt) % players
        for player in range(players):
            games.tops[player, lane] = piles_end - players + dealt
            games.sizes[player, lane] = table.hand_size
            for depth in range(table.hand_size):
                card = games.deck[np.uint64(piles_end + depth * players + dealt), lane]
                games.hands[player, card, lane] += 1
            dealt = dealt + 1 if dealt + 1 < players else 0
        # The rest of ``wanted`` is zero, as the last games left it.
        games.wanted[ACE, lane], games.stock[lane], games.live[lane] = table.centre_piles, hands_end, 1
        games.turns[lane] = games.takes[lane] = games.plays[lane] = 0


@compiled
def _pick_up(games: Record, player: Any) -> None:
    for rank in range(ACE, KING + 1):
        for lane in range(LANES):
            games.hand[rank, lane] = games.hands[player, rank, lane]
    for lane in range(LANES):
        games.size[lane], games.top[lane] = games.sizes[player, lane], games.tops[player, lane]


@compiled
def _put_down(games: Record, player: Any) -> None:
    for rank in range(ACE, KING + 1):
        for lane in range(LANES):
            games.hands[player, rank, lane] = games.hand[rank, lane]
    for lane in range(LANES):
        games.sizes[player, lane], games.tops[player, lane] = games.size[lane], games.top[lane]


@compiled
def _take(games: Record, players: Any, cards: Any) -> None:
    """Whoever has nothing that fits takes a card, from the pile before the stock."""
    for lane in range(LANES):
        fits = _u8(0)
        for rank in range(ACE, KING + 1):
            fits = _u8(fits | min(games.hand[rank, lane], games.wanted[rank, lane]))
        games.fits[lane] = fits
    for lane in range(LANES):
        top, stock = games.top[lane], games.stock[lane]
        must = (games.fits[lane] == 0) & (games.live[lane] != 0)
        from_pile, from_stock = must & (top >= 0), must & (top < 0) & (stock < cards)
        games.row[lane] = top if from_pile else stock if from_stock else _i16(_BLANK)
        games.top[lane] = top - players * from_pile
        games.stock[lane] = stock + from_stock
        games.size[lane] += from_pile | from_stock
        games.takes[lane] += from_pile | from_stock
        games.played[lane] = 0
    for lane in range(LANES):
        games.card[lane] = games.deck[games.row[lane], lane]
    for rank in range(ACE, KING + 1):
        for lane in range(LANES):
            games.hand[rank, lane] += games.card[lane] == _u8(rank)


@compiled
def _sweep(games: Record) -> Any:
    """Play all that fits, from ace to king. True if a finished run has made room for an ace."""
    for lane in range(LANES):
        games.moved[lane] = games.swept[lane] = 0
    for rank in range(ACE, KING + 1):
        for lane in range(LANES):
            wanted = _u8(games.wanted[rank, lane] + games.moved[lane])
            moved = min(games.hand[rank, lane], wanted)
            games.hand[rank, lane] -= moved
            games.wanted[rank, lane] = wanted - moved
            games.moved[lane] = moved
            games.swept[lane] += moved
    again = _u8(0)
    for lane in range(LANES):
        games.wanted[ACE, lane] += games.moved[lane]
        games.played[lane] += games.swept[lane]
        again = _u8(again | min(games.hand[ACE, lane], games.moved[lane]))
    return again != 0


@compiled
def _end_turn(games: Record, hand_size: Any, cards: Any) -> Any:
    """Find the winners and what the others must draw. Gives whether any game goes on, and any draws."""
    any_live, any_owed = _i16(0), _i16(0)
    for lane in range(LANES):
        played = games.played[lane]
        size = _i16(games.size[lane] - played)
        games.plays[lane] += played
        games.turns[lane] += games.live[lane]
        live = _i16(games.live[lane] & ((size != 0) | (games.top[lane] >= 0)))
        owed = max(_i16(0), min(_i16(hand_size - size), _i16(cards - games.stock[lane])))
        owed = _i16(owed * live * (played != 0))
        games.live[lane], games.owed[lane], games.size[lane] = live, owed, size + owed
        any_live, any_owed = _i16(any_live | live), _i16(any_owed | owed)
        games.open[lane] = -live  # nothing fits in a game that is over
    for rank in range(ACE, KING + 1):
        for lane in range(LANES):
            games.wanted[rank, lane] &= games.open[lane]
    return any_live != 0, any_owed != 0


@compiled
def _refill(games: Record) -> None:
    waiting = np.uint64(0)
    for lane in range(LANES):
        games.queue[waiting] = lane
        waiting += np.uint64(games.owed[lane] != 0)
    while waiting:
        served, waiting = waiting, np.uint64(0)
        for index in range(served):
            lane = games.queue[index]
            games.hand[games.deck[np.uint16(games.stock[lane]), lane], lane] += 1
            games.stock[lane] += 1
            games.owed[lane] -= 1
            games.queue[waiting] = lane
            waiting += np.uint64(games.owed[lane] != 0)


@compiled
def play_in_step(
    games: Record, table: Record, unshuffled: Array, numbers: Array, starter: int, outcomes: Array
) -> None:
    """Play up to LANES deals. Spare lanes play the last of them again."""
    players, cards = table.players, card_count(table)
    for lane in range(LANES):
        games.number[lane] = numbers[min(lane, len(numbers) - 1)]
    _shuffle(games, cards, unshuffled)
    _deal(games, table, starter)
    player, going = 0, True
    while going:
        _pick_up(games, np.uint64(player))
        _take(games, _i16(players), _i16(cards))
        while _sweep(games):
            pass
        going, drawing = _end_turn(games, _i16(table.hand_size), _i16(cards))
        if drawing:
            _refill(games)
        _put_down(games, np.uint64(player))
        player = (player + 1) % players
    for lane in range(len(numbers)):
        outcome, turns = outcomes[lane], games.turns[lane]
        outcome.starter, outcome.winner = games.starter[lane], (games.starter[lane] + turns - 1) % players
        outcome.turns, outcome.moves = turns, games.plays[lane] + games.takes[lane] + turns - 1
        outcome.cards_left = games.stock[lane] - games.plays[lane]
        outcome.blocked = outcome.stuck = False
