"""The built-in bots, from the weakest. ``random`` and ``greedy`` play the same way in every release."""

from random import Random

from hatred_nb.bots.search import best_move
from hatred_nb.engine.cards import KING, QUEEN, Cards
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.rules import Rules, traits_of
from hatred_nb.engine.view import View


def random(view: View, rng: Random) -> Move:
    """Play any legal move, each as likely as the next."""
    return view.legal_moves[rng.getrandbits(32) * len(view.legal_moves) >> 32]


def greedy(view: View, rng: Random) -> Move:
    """Play whatever fits, and end the turn only when nothing does."""
    return _GREEDY_BY_STYLE[view.rules.style](view)


def _greedy_hatred(view: View) -> Move:
    """Play the lowest card that fits, jokers last, and take from the pile first: the order of the legal moves."""
    return view.legal_moves[0]


def _greedy_classic(view: View) -> Move:
    """Plays the pile's top, else a side pile's, else the oldest card that fits. If none does, discards the
    oldest to side pile 1.
    """
    first = view.legal_moves[0]
    if first.source != "hand":
        return first
    return next(
        move
        for card in view.hand
        for move in view.legal_moves
        if (move.kind, move.rank) == (first.kind, card.rank)
    )


_GREEDY_BY_STYLE = {"hatred": _greedy_hatred, "classic": _greedy_classic}


_TOO_NEAR = 2  # a rival who lacks only this many cards on the way to the pile's top is likely to hold them


def casual(view: View, rng: Random) -> Move:
    """Play by a few rules of thumb, as a sensible beginner does."""
    return _CASUAL_BY_STYLE[view.rules.style](view)


def _casual_hatred(view: View) -> Move:
    """Plays as greedy does, but while the stock lasts it may end its turn early, which slows the rival.

    With strict runs it stops if it has no king and would draw nothing. Where any higher card may follow, it puts
    each card on the highest pile that takes it, and stops before it would skip a rank.
    """
    move, last = view.legal_moves[0], view.legal_moves[-1]
    if move.kind != "play":
        return move

    def top(play: Move) -> int:
        return view.centre_ranks[(play.to or 0) - 1]

    if view.rules.any_higher and move.rank:
        move = max((play for play in view.legal_moves if play.rank == move.rank), key=top)
        stops = move.rank != top(move) + 1
    else:
        stops = len(view.hand) > view.rules.hand_size and all(card.rank != KING for card in view.hand)
    return last if stops and view.stock_size and last.kind == "end" else move


def _casual_classic(view: View) -> Move:
    """Plays the pile's top, else towards it, else a natural card that does not help the rival, else the
    cheapest discard.
    """
    plays = [move for move in view.legal_moves if move.kind == "play"]
    if from_pile := [move for move in plays if move.source == "pile"]:
        return max(from_pile, key=lambda move: len(_way_to_pile(view, _rival(view), _top_after(view, move))))
    plays.sort(
        key=lambda move: move.source != "hand"
    )  # hand cards come first, since each that is played is replaced
    ways = {move: wilds for move in plays if (wilds := _wilds_to_pile(view, move)) is not None}
    if ways:
        return min(ways, key=ways.__getitem__)
    for move in plays:
        brings_new_hand = move.source == "hand" and len(view.hand) == 1
        if brings_new_hand or not (_is_wild(view, _rank_of(view, move)) or _helps_rival(view, move)):
            return move
    discards = [move for move in view.legal_moves if move.kind == "discard"]
    return min(discards, key=lambda move: _discard_cost(view, move), default=view.legal_moves[-1])


def _rival(view: View) -> int:
    return ((view.seat or 0) + 1) % view.rules.players


def _own_sides(view: View) -> tuple[Cards, ...]:
    return view.side_piles[view.seat or 0]


def _is_wild(view: View, rank: int) -> bool:
    return rank in traits_of(view.rules).wild


def _rank_of(view: View, move: Move) -> int:
    if move.source == "pile" and (card := view.pile_tops[view.seat or 0]):
        return card.rank
    return _own_sides(view)[move.side - 1][-1].rank if move.side else move.rank or 0


def _top_after(view: View, move: Move) -> int:
    """Returns the rank on the centre pile after this play, or 0 if the play completes it."""
    rank = _rank_of(view, move)
    if _is_wild(view, rank):
        before = view.centre_ranks[(move.to or 0) - 1]
        rank = move.as_rank or fitting_ranks(view.rules, view.blocked, before)[0]
    return rank % QUEEN


def _way_to_pile(view: View, seat: int, top: int) -> list[int]:
    """Returns the ranks to play on ``top``, in order, before the top of a seat's pile fits."""
    card, way = view.pile_tops[seat], []
    if card and not _is_wild(view, card.rank):
        while card.rank not in fitting_ranks(view.rules, view.blocked, top):
            way.append(top + 1)
            top = (top + 1) % QUEEN
    return way


def _wilds_to_pile(view: View, move: Move) -> int | None:
    """Returns how many wild cards it takes to reach the pile's top through this play, or None if it cannot be reached."""
    sides = [[card.rank for card in side] for side in _own_sides(view)]
    hand = [[card.rank] for card in view.hand]
    spent = [(sides[move.side - 1] if move.side else hand[hand.index([move.rank or 0])]).pop()]
    for wanted in _way_to_pile(view, view.seat or 0, _top_after(view, move)):
        ranks = (wanted, *traits_of(view.rules).wild)
        heap = next((heap for rank in ranks for heap in hand + sides if heap[-1:] == [rank]), None)
        if heap is None:
            return None
        spent.append(heap.pop())
    return sum(_is_wild(view, rank) for rank in spent)


def _helps_rival(view: View, move: Move) -> bool:
    """Returns whether this play brings the next player closer to their pile's top, and within _TOO_NEAR cards
    of it.

    It does not count if the bot can go on to build past that card.
    """
    rival, top = _rival(view), _top_after(view, move)
    card, own = view.pile_tops[rival], (*view.hand, *(side[-1] for side in _own_sides(view) if side))
    if card is None or {each.rank for each in own} >= {*_way_to_pile(view, rival, top), card.rank}:
        return False
    at_hand = {side[-1].rank for side in view.side_piles[rival] if side}

    def lacking(start: int) -> int:
        return sum(rank not in at_hand for rank in _way_to_pile(view, rival, start))

    return lacking(top) <= _TOO_NEAR and lacking(top) < min(map(lacking, view.centre_ranks))


def _discard_cost(view: View, move: Move) -> tuple[bool, float, int]:
    """Returns a sort key that keeps wild cards, and avoids discarding or covering a card on the way to the
    pile's top.

    The best place is on the same rank, then on the next one up, then an empty side pile. One of a pair goes
    first, and otherwise a high card.
    """
    rank, side = move.rank or 0, _own_sides(view)[(move.to or 0) - 1]
    wanted = min((_way_to_pile(view, view.seat or 0, top) for top in view.centre_ranks), key=len)
    harm = 1.0
    if side:
        drop = (side[-1].rank or KING) - rank
        harm = (
            drop / 2
            if drop in (0, 1)
            else (drop if drop > 0 else 4 - drop / 4) + 4 * (side[-1].rank in wanted)
        )
    is_spare = sum(card.rank == rank for card in view.hand) > 1
    return _is_wild(view, rank), harm + 2 * (rank in wanted) - 1.5 * is_spare, -rank


_CASUAL_BY_STYLE = {"hatred": _casual_hatred, "classic": _casual_classic}


def steady(view: View, rng: Random, *, budget: int = 30) -> Move:
    """Try each move on a few deals of the unseen cards, with simple play to follow, and make the best."""
    return best_move(view, rng, budget=budget, heavy=False)


def _expert_budget(rules: Rules) -> int:
    if rules.style == "classic":
        return 200
    return 1200 if rules.decks == 1 else 400  # a short game has quick playouts, and few chances to gain


def expert(view: View, rng: Random, *, budget: int | None = None) -> Move:
    """Try each move on many deals of the unseen cards, play on with a trained policy, and return the best move."""
    return best_move(view, rng, budget=_expert_budget(view.rules) if budget is None else budget, heavy=True)
