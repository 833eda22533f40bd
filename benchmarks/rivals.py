"""Opponents for the hatred style that are not levels. Of these, ``expert`` has trained only against ``holds_back``."""

from random import Random

import hatred_nb as hn
from benchmarks.tactics import KING, holds_back
from hatred_nb.bots import Bot
from hatred_nb.engine.sampling import known_cards


def shuns_the_stock(view: hn.View, rng: Random) -> hn.Move:
    """Plays on only while that costs no card from the stock, kings or no kings."""
    stops = view.has_played and view.stock_size and len(view.hand) <= view.rules.hand_size
    return view.legal_moves[-1 if stops else 0]


def blocks(view: hn.View, rng: Random) -> hn.Move:
    """Plays its highest card that no known card of the rival's can follow, and any other only when it must."""
    theirs = {card.rank for card in known_cards(view)[0][1 - view.seat]}
    safe = [move for move in view.legal_moves if move.kind == "play" and move.rank + 1 not in theirs]
    return safe[-1] if safe else view.legal_moves[-1 if view.has_played else 0]


def counts_kings(view: hn.View, rng: Random) -> hn.Move:
    """Plays on only along a row of its own cards that ends in a king, until the stock is gone."""
    held = {card.rank for card in view.hand}
    rows = [move for move in view.legal_moves if move.rank and held >= set(range(move.rank, KING + 1))]
    return rows[0] if rows else view.legal_moves[-1 if view.has_played and view.stock_size else 0]


RIVALS: dict[str, Bot] = {bot.__name__: bot for bot in (holds_back, shuns_the_stock, blocks, counts_kings)}
