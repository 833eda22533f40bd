"""Plays whole games of the hatred style among ``greedy`` and ``random``, one by one or in lockstep."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import ACE, KING
from hatred_nb.fast import RANDOM
from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.layout import END, GAMES, LANES, TABLE, TAKE_PILE, TAKE_STOCK
from hatred_nb.fast.kernels.bits import below, bot_key
from hatred_nb.fast.kernels.compiling import BYTES, INTEGER, SEEDS, array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import card_count, fill_unshuffled, highest_pile, seat_after_dealer
from hatred_nb.fast.layout import MAX_CARDS, NOBODY, OUTCOME, Array, Record


@compiled
def _random_index(table: Record, bot_seed: Any, choices: int) -> Any:
    return below(bot_key(bot_seed, table.seat, table.moves), 1, choices)


@compiled
def _log_move(table: Record, log: Array, move: int) -> None:
    if table.moves < len(log):
        log[table.moves] = move


@compiled
def play_out(table: Record, policies: Array, bot_seed: Any, log: Array) -> None:
    """Plays from any point of a turn until a seat wins. Moves are written into ``log`` until it is full."""
    fits = turn.fitting(table)
    while table.winner == NOBODY:
        seat = np.uint64(table.seat)
        is_random = policies[seat] == RANDOM
        if not (table.has_played | table.has_taken | table.hand[seat] & fits):
            from_pile, from_stock = table.pile[seat] < table.pile_end[seat], table.stock < table.stock_end
            if is_random and from_pile and from_stock:
                from_pile = _random_index(table, bot_seed, 2) == 0
            if from_pile | from_stock:
                _log_move(table, log, TAKE_PILE if from_pile else TAKE_STOCK)
                turn.take(table, from_pile)
        while table.hand[seat] & fits:
            choice = 0
            if is_random:
                plays = turn.count_plays(table)
                choice = _random_index(table, bot_seed, plays + table.has_played)
                if choice == plays:
                    break
            move = turn.nth_play(table, table.hand[seat] & fits, choice)
            _log_move(table, log, move)
            turn.play(table, move)
            fits = turn.fitting(table)
        if table.winner == NOBODY:
            _log_move(table, log, END)
            turn.end(table)
            if table.blocked:
                fits = turn.fitting(table)


@entry_point(
    tables=array_of(TABLE),
    unshuffled=BYTES,
    deck=BYTES,
    policies=BYTES,
    deals=SEEDS,
    bot_seeds=SEEDS,
    starter=INTEGER,
    outcomes=array_of(OUTCOME),
    log=array_of(np.int16),
)
def play_games(
    tables: Array,
    unshuffled: Array,
    deck: Array,
    policies: Array,
    deals: Array,
    bot_seeds: Array,
    starter: int,
    outcomes: Array,
    log: Array,
) -> None:
    table = tables[0]
    fill_unshuffled(table, unshuffled)
    for row in range(len(deals)):
        outcome = outcomes[row]
        turn.deal(table, deals[row], starter, unshuffled, deck)
        outcome.starter = table.seat
        play_out(table, policies, bot_seeds[row], log)
        outcome.winner, outcome.turns, outcome.moves = table.winner, table.turn, table.moves
        outcome.blocked, outcome.stuck, outcome.cards_left = table.blocked, False, 0
        for seat in range(table.players):
            outcome.cards_left += table.size[seat] + table.pile_end[seat] - table.pile[seat]


@entry_point(
    tables=array_of(TABLE),
    unshuffled=BYTES,
    games=array_of(GAMES),
    deals=SEEDS,
    starter=INTEGER,
    outcomes=array_of(OUTCOME),
)
def play_games_in_step(
    tables: Array, unshuffled: Array, games: Array, deals: Array, starter: int, outcomes: Array
) -> None:
    fill_unshuffled(tables[0], unshuffled)
    for row in range(0, len(deals), LANES):
        rows = slice(row, row + LANES)
        play_lockstep(games[0], tables[0], unshuffled, deals[rows], starter, outcomes[rows])


# The rest of this file plays hundreds of greedy games in lockstep, for rules with no jokers and strict runs.
# A single game spends most of its time in mispredicted branches. Here each step is a loop over the games with no
# branch in it, which the compiler turns into vector instructions. Three facts allow that:
#
# - Greedy plays every card that it can, and the order does not change the result. So a turn is one pass up the
#   ranks, and the centre is just a count of the piles that want each rank.
# - With players numbered from the starter, it is the same player's turn in every game.
# - Whole decks make whole runs, so the table never blocks.

_BLANK = MAX_CARDS  # the index of a row of the deck that holds no card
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
        # The other rows of ``wanted`` are already zero, since ``_end_turn`` clears them when a game ends.
        games.wanted[ACE, lane], games.stock[lane], games.live[lane] = table.centre_piles, hands_end, 1
        games.turns[lane] = games.takes[lane] = games.plays[lane] = 0


@compiled
def _load_player(games: Record, player: Any) -> None:
    for rank in range(ACE, KING + 1):
        for lane in range(LANES):
            games.hand[rank, lane] = games.hands[player, rank, lane]
    for lane in range(LANES):
        games.size[lane], games.top[lane] = games.sizes[player, lane], games.tops[player, lane]


@compiled
def _store_player(games: Record, player: Any) -> None:
    for rank in range(ACE, KING + 1):
        for lane in range(LANES):
            games.hands[player, rank, lane] = games.hand[rank, lane]
    for lane in range(LANES):
        games.sizes[player, lane], games.tops[player, lane] = games.size[lane], games.top[lane]


@compiled
def _take(games: Record, players: Any, cards: Any) -> None:
    """Makes each player who has no card that fits take one, from the pile before the stock."""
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
    """Plays all cards that fit, from ace to king. Returns True if a finished run has made room for an ace."""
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
    """Finds the winners, and how many cards the others draw. Returns whether any game goes on, and whether any
    draws.
    """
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
        games.open[lane] = -live  # a mask that clears ``wanted``, so that nothing fits in a finished game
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
def play_lockstep(
    games: Record, table: Record, unshuffled: Array, numbers: Array, starter: int, outcomes: Array
) -> None:
    """Plays up to LANES deals. Unused lanes repeat the last deal."""
    players, cards = table.players, card_count(table)
    for lane in range(LANES):
        games.number[lane] = numbers[min(lane, len(numbers) - 1)]
    _shuffle(games, cards, unshuffled)
    _deal(games, table, starter)
    player, going = 0, True
    while going:
        _load_player(games, np.uint64(player))
        _take(games, _i16(players), _i16(cards))
        while _sweep(games):
            pass
        going, drawing = _end_turn(games, _i16(table.hand_size), _i16(cards))
        if drawing:
            _refill(games)
        _store_player(games, np.uint64(player))
        player = (player + 1) % players
    for lane in range(len(numbers)):
        outcome, turns = outcomes[lane], games.turns[lane]
        outcome.starter, outcome.winner = games.starter[lane], (games.starter[lane] + turns - 1) % players
        outcome.turns, outcome.moves = turns, games.plays[lane] + games.takes[lane] + turns - 1
        outcome.cards_left = games.stock[lane] - games.plays[lane]
        outcome.blocked = outcome.stuck = False
