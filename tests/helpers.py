"""Small helpers for tests of any folder."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import hatred_nb as hn
from hatred_nb.engine.game import moments
from hatred_nb.engine.rules import all_cards

# The two exceptions can come from what another test left to the garbage collector, at any moment.
warnings_fail = pytest.mark.filterwarnings(
    "error", "default::ResourceWarning", "default::pytest.PytestUnraisableExceptionWarning"
)


def ranks(cards):
    return sorted(card.rank for card in cards)


def texts(items):
    return [str(item) for item in items]


def position_of(game):
    return moments(game)[-1].position


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def greedy_game(rules="hatred", moves=10**6, **deal):
    game, greedy = hn.Game(rules, **deal), hn.bot("greedy")
    for _ in range(moves):
        if game.over:
            break
        game.play(greedy(game.view(game.to_move), None))
    return game


def random_moves(game, seed, count=10**6):
    """Plays at random, yielding before each move."""
    rng = random.Random(seed)
    for _ in range(count):
        if game.over:
            return
        yield
        game.play(rng.choice(game.legal_moves))


def refusal(game, move):
    """The error of an illegal move, having checked that it changed nothing."""
    before = position_of(game), game.to_text()
    with pytest.raises(hn.IllegalMove) as caught:
        game.play(move)
    assert (position_of(game), game.to_text()) == before
    return caught.value


def deck_starting(rules, top):
    rest = texts(all_cards(rules))
    for card in top.split():
        rest.remove(card)
    return top.split() + rest


def run_async(coroutine):
    with ThreadPoolExecutor() as pool:  # Playwright may own this thread's event loop
        return pool.submit(asyncio.run, coroutine).result()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"The condition was still false after {seconds} s"
        time.sleep(0.05)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
