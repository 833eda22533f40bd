"""The reasons why a move in the classic style is forced, or better than another.

A kind of reason is kept only if it favours the better move in four cases of five where it applies, as
``benchmarks/coach.py`` measures. Each fact compares a ``good`` line with a ``bad`` one.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from hatred_nb.coach.claims import Claim, ClaimTemplate, Fact, Trend, fact
from hatred_nb.coach.lines import Line, fitting
from hatred_nb.coach.wording import percent
from hatred_nb.engine.cards import JOKER, KING, QUEEN, Card, Cards
from hatred_nb.engine.game import moments
from hatred_nb.engine.moves import Move
from hatred_nb.engine.naming import shown_rank
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.rules import traits_of, variant_options
from hatred_nb.engine.styles import STYLES
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_


def why_forced(line: Line) -> Claim:
    if line.moves[0].kind == "end":
        return Claim(
            ClaimTemplate("empty-hand", N_("Your hand is empty and nothing fits, so your turn is over.")),
            line,
        )
    text = N_("Nothing fits, so you must end your turn by putting a card on a side pile.")
    return Claim(ClaimTemplate("must-discard", text), line)


@fact(
    "pile-now",
    N_("Only your pile counts towards winning, and its top, {card}, fits now."),
    "classic-pile-first",
)
def _pile_now(good: Line, bad: Line) -> Cards | None:
    return good.played if good.moves[0].source == "pile" and not _reaches_pile(bad) else None


@fact(
    "pile-first",
    N_("Play from your pile first: you will see its next card before you spend any other."),
    "classic-pile-first",
)
def _pile_first(good: Line, bad: Line) -> Cards | None:
    return () if good.moves[0].source == "pile" and len(bad.plays) > 1 else None


@fact(
    "reaches-pile",
    N_(
        "“{move}” leads to the top of your pile in this turn: play {way:acc}, and then {card:acc} from the pile."
    ),
    "classic-reach",
)
def _reaches(good: Line, bad: Line) -> Cards | None:
    return good.played if _reaches_pile(good) and len(good.plays) > 1 and _misses_pile(bad) else None


@fact(
    "shorter-way", N_("“{line}” plays the top of your pile with fewer cards than “{rival}”."), "classic-reach"
)
def _shorter_way(good: Line, bad: Line) -> Cards | None:
    is_shorter = _reaches_pile(good) and _reaches_pile(bad) and 1 < len(good.plays) < len(bad.plays)
    return () if is_shorter and _spends_no_more_wilds(good, bad) else None


@fact("blocks", N_("The top of your opponent’s pile, {card}, fits now. “{line}” takes that place first."))
def _blocks(good: Line, bad: Line) -> Cards | None:
    top = _their_top(good, bad)
    return top if bad.fitting(top) and fitting(good.view, good.view.centre_ranks, top) else None


@fact("feeds", N_("“{rival}” would make a place for {card}, the top of your opponent’s pile."))
def _feeds(good: Line, bad: Line) -> Cards | None:
    top = _their_top(good, bad)
    return top if bad.fitting(top) and not fitting(good.view, good.view.centre_ranks, top) else None


@fact(
    "feeds-sides",
    N_("After “{rival}” your opponent could reach {card} on their pile with their side piles alone."),
)
def _feeds_sides(good: Line, bad: Line) -> Cards | None:
    return _their_top(good, bad) if _they_lack_less(good, bad) == 0 else None


@fact(
    "nearer-pile",
    N_("“{line}” leaves you closer than “{rival}” to playing {card:acc} from your pile."),
    "classic-reach",
)
def _nearer_pile(good: Line, bad: Line) -> Cards | None:
    view = good.view
    top = view.pile_tops[view.seat or 0]
    if not (top and good.discard and bad.discard and _is_strict(view)) or _wilds([top], view):
        return None
    ours, other = (lacking(line.tops, top, line.sides, line.hand) for line in (good, bad))
    return (top,) if ours is not None and other is not None and ours < other else None


@fact(
    "feeds-near",
    N_("“{rival}” would leave your opponent closer than “{line}” to playing {card:acc} from their pile."),
)
def _feeds_near(good: Line, bad: Line) -> Cards | None:
    return _their_top(good, bad) if _they_lack_less(good, bad) else None


@fact("empties-hand", N_("“{line}” plays out your hand, so you draw a new one and go on."), "classic-refill")
def _empties(good: Line, bad: Line) -> Cards | None:
    can_draw = good.view.stock_size or good.view.set_aside
    return (
        () if can_draw and _empties_hand(good) and bad.discard and _spends_no_more_wilds(good, bad) else None
    )


@fact(
    "saves-wild",
    N_("“{other}” spends a wild card, and does not bring the top of your pile any nearer."),
    "classic-save-kings",
)
def _saves_wild(good: Line, bad: Line) -> Cards | None:
    view = good.view
    top = view.pile_tops[view.seat or 0]
    if not (top and bad.discard and _is_strict(view) and _wilds(bad.played[:1], view)):
        return None
    tops, play = list(view.centre_ranks), bad.plays[0]
    tops[play.to - 1] = play.rank
    gaps = [min((top.rank - 1 - rank) % QUEEN for rank in ranks) for ranks in (view.centre_ranks, tops)]
    is_idle = gaps[1] >= gaps[0] and _misses_pile(bad) and len(bad.plays) <= len(good.plays) + 2
    return () if is_idle and not _spends_no_more_wilds(bad, good) else None


@fact(
    "holds-wild",
    N_("“{other}” puts a wild card where it may get covered. Keep it in your hand."),
    "classic-save-kings",
)
def _holds_wild(good: Line, bad: Line) -> Cards | None:
    view = good.view
    return () if not bad.plays and _wilds(good.hand, view) > _wilds(bad.hand, view) else None


@fact(
    "covers-only",
    N_(
        "“{other}” would cover {card:acc}, and you have no other of that rank in your hand or on top of a side pile."
    ),
    "classic-sides",
)
def _covers_only(good: Line, bad: Line) -> Cards | None:
    under, buried = _covered(good), _covered(bad)
    if not (_are_discards(good, bad) and buried) or _step(bad) in (0, 1):
        return None
    is_lost = _rank(buried) in _available_ranks(good) - _available_ranks(bad)
    return (buried,) if is_lost and (not under or _rank(under) in _available_ranks(good)) else None


@fact("covers-nothing", N_("“{move}” covers nothing, while “{other}” covers {card:acc}."), "classic-sides")
def _covers_nothing(good: Line, bad: Line) -> Cards | None:
    buried = _covered(bad)
    return (
        (buried,) if _are_discards(good, bad) and buried and _step(bad) != 0 and not _covered(good) else None
    )


@fact("same-rank", N_("“{move}” covers only a card of the same rank."), "classic-sides")
def _same_rank(good: Line, bad: Line) -> Cards | None:
    return () if _are_discards(good, bad) and _step(good) == 0 != _step(bad) and _covered(bad) else None


@fact("spare", N_("You hold another card of the same rank, so you can spare {card:acc}."))
def _spare(good: Line, bad: Line) -> Cards | None:
    if good.discard and _are_discards(good, bad) and _is_spare(good) and not _is_spare(bad):
        return (good.discard.card,)
    return None


@fact(
    "draws-more",
    N_("“{line}” leaves fewer cards in your hand than “{rival}”, and so more room for new ones."),
    "classic-refill",
)
def _draws_more(good: Line, bad: Line) -> Cards | None:
    rules = good.view.rules
    can_draw = good.view.stock_size >= rules.players * rules.hand_size
    has_room = good.discard and bad.discard and len(good.hand) < len(bad.hand) <= rules.hand_size
    return () if can_draw and has_room and _spends_no_more_wilds(good, bad) else None


@fact("uncovers", N_("“{move}” uncovers {card:acc}."), "classic-sides")
def _uncovers(good: Line, bad: Line) -> Cards | None:
    view, side = good.view, good.moves[0].side
    if not side or any(play.side == side for play in bad.plays) or not _spends_no_more_wilds(good, bad):
        return None
    return view.side_piles[view.seat or 0][side - 1][-2:-1] or None


FACTS: Sequence[Fact] = (
    *(_pile_now, _pile_first, _reaches, _shorter_way),
    *(_blocks, _feeds, _feeds_sides, _nearer_pile, _feeds_near),
    *(_empties, _saves_wild, _holds_wild),
    *(_covers_only, _covers_nothing, _same_rank, _spare),
    *(_draws_more, _uncovers),
)
AIMS = {"pile-now", "reaches-pile", "empties-hand", "blocks"}

_TRENDS = (
    Trend(
        ClaimTemplate(
            "pile-soon",
            N_(
                "After “{move}” you get to play from your pile, in this turn or the next, in {first} of "
                "trial games, and after “{other}” in {second}."
            ),
            "classic-reach",
            percent,
        ),
        lambda tally: tally["own_pile"] > 0,
        lambda tally: 1 * (tally["own_pile"] > 0) - (tally["rival_pile"] > 0),
        least=0.05,
    ),
    Trend(
        ClaimTemplate(
            "their-pile-soon",
            N_(
                "After “{other}” an opponent plays from their pile before your next turn in {second} of "
                "trial games, and after “{move}” in {first}."
            ),
            figure=percent,
        ),
        lambda tally: tally["rival_pile"] > 0,
        lambda tally: 1 * (tally["own_pile"] > 0) - (tally["rival_pile"] > 0),
        least=0.05,
        sign=-1,
    ),
)


def trends(good: Line, bad: Line) -> Sequence[Trend]:
    return _TRENDS


def lesson_for(good: Line, bad: Line) -> str | None:
    """Returns the lesson whose rule of thumb would have chosen ``good``."""
    return "classic-reach" if _reaches_pile(good) and not _reaches_pile(bad) else None


def _their_top(good: Line, bad: Line) -> Cards:
    """Returns the next player's pile top if it does not fit after ``good``, and both lines end the turn."""
    view = good.view
    top = view.pile_tops[_next_seat(view)]
    return (top,) if top and good.discard and bad.discard and not good.fitting([top]) else ()


def _they_lack_less(good: Line, bad: Line) -> int | None:
    """Returns how many cards the next player lacks after ``bad``, if that is fewer than after ``good``."""
    view, top = good.view, _their_top(good, bad)
    if not (top and _is_strict(view)) or bad.fitting(top):
        return None
    safe, risky = (lacking(line.tops, top[0], view.side_piles[_next_seat(view)]) for line in (good, bad))
    return risky if safe is not None and risky is not None and risky < safe else None


def _next_seat(view: View) -> int:
    return ((view.seat or 0) + 1) % view.rules.players


def _is_strict(view: View) -> bool:
    return not variant_options(view.rules, apart_from=["jokers"])


def _are_discards(good: Line, bad: Line) -> bool:
    return good.moves[0].kind == bad.moves[0].kind == "discard"


def _rank(card: Card) -> int:
    """Returns the card's rank, with KING for any wild card."""
    return card.rank or KING


def _available_ranks(line: Line) -> set[int]:
    """Returns the ranks in the hand and on top of the side piles."""
    return {_rank(card) for card in (*line.hand, *(cards[-1] for cards in line.sides if cards))}


def _is_spare(line: Line) -> bool:
    held = {shown_rank(card.rank, line.view.rules) for card in line.hand}
    return line.discard is not None and shown_rank(line.discard.card.rank, line.view.rules) in held


def _wilds(cards: Iterable[Card], view: View) -> int:
    return sum(card.rank in traits_of(view.rules).wild for card in cards)


def _spends_no_more_wilds(good: Line, bad: Line) -> bool:
    ours, other = ([play.card for play in line.plays if play.source != "pile"] for line in (good, bad))
    return _wilds(ours, good.view) <= _wilds(other, good.view)


def _reaches_pile(line: Line) -> bool:
    return bool(line.plays) and line.plays[-1].source == "pile"


def _misses_pile(line: Line) -> bool:
    """Returns whether the pile's top cannot be reached after the line's first move, with the visible cards."""
    return not _reaches_pile(line) and not may_reach_pile(line.view, line.moves[0])


def _empties_hand(line: Line) -> bool:
    return not line.hand and not line.discard and bool(line.plays) and line.plays[-1].source == "hand"


def _covered(line: Line) -> Card | None:
    """Returns the card that the line's discard lies on."""
    cards = line.sides[line.discard.to - 1] if line.discard else ()
    return cards[-2] if len(cards) > 1 else None


def _step(line: Line) -> int | None:
    """Returns how many ranks the discard is below the card that it covers, or None if either is wild."""
    under = _covered(line)
    if not (under and line.discard) or _wilds([under, line.discard.card], line.view):
        return None
    return under.rank - line.discard.card.rank


FAR = 3  # ``lacking`` counts up to this many cards
_MAX_TRIED = 1500  # the most positions that ``lacking`` searches
_MAX_PLAYS = 300  # the most plays that ``may_reach_pile`` tries on the engine

Ranks = tuple[int, ...]


class _SearchLimitReached(Exception):
    pass


@lru_cache(maxsize=64)
def may_reach_pile(view: View, move: Move) -> bool:
    """Returns False only if it is certain that the visible cards cannot reach the pile's top after this move."""
    style, tried, tries = STYLES[view.rules.style], set[object](), iter(range(_MAX_PLAYS))

    def through(position: Position, play: Move) -> bool:
        if play.kind != "play":
            return False
        if play.source == "pile" or next(tries, None) is None:
            return True
        after = style.apply(position, play)[0]
        key = (tuple(sorted(after.centre_ranks)), tuple(sorted(_ranks(after.hand))), after.own_sides)
        if key in tried:
            return False
        tried.add(key)
        has_refilled = play.source == "hand" and len(position.hand) == 1
        if has_refilled:
            after = after._replace(hands=replaced(after.hands, after.seat, ()))
        return any(through(after, other) for other in style.legal_moves(after))

    return through(moments(view.sample(Random(0)))[-1].position, move)


def lacking(tops: Ranks, target: Card, sides: Sequence[Cards], hand: Cards = ()) -> int | None:
    """Returns how many more cards it takes to reach ``target`` with strict runs, up to FAR, or None if the
    search is too large.
    """
    return _lacking(tuple(sorted(tops)), target.rank, tuple(map(_ranks, sides)), tuple(sorted(_ranks(hand))))


def _ranks(cards: Cards) -> Ranks:
    return tuple(JOKER if card.rank == KING else card.rank for card in cards)


@lru_cache(maxsize=64)
def _lacking(start: Ranks, target: int, all_sides: tuple[Ranks, ...], whole_hand: Ranks) -> int | None:
    tried: set[object] = set()

    def reaches(tops: Ranks, sides: tuple[Ranks, ...], hand: Ranks) -> bool:
        if target - 1 in tops:
            return True
        if (tops, sides, hand) in tried:
            return False
        if len(tried) > _MAX_TRIED:
            raise _SearchLimitReached
        tried.add((tops, sides, hand))
        for top in sorted(set(tops), key=lambda top: (target - top) % QUEEN):
            higher = tuple(sorted(replaced(tops, tops.index(top), (top + 1) % QUEEN)))
            for rank in (top + 1, JOKER):
                for side, cards in enumerate(sides):
                    if cards[-1:] == (rank,) and reaches(higher, replaced(sides, side, cards[:-1]), hand):
                        return True
                if rank in hand:
                    index = hand.index(rank)
                    if reaches(higher, sides, hand[:index] + hand[index + 1 :]):
                        return True
        return False

    try:
        return next(
            (more for more in range(FAR) if reaches(start, all_sides, (JOKER,) * more + whole_hand)), FAR
        )
    except _SearchLimitReached:
        return None
