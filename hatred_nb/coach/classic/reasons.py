"""Why a move in the classic style is forced, or better than another.

Each reason states a fact that tells the two moves apart. ``benchmarks/coach.py`` measures how often the
move that each favours is the one that the playouts put ahead.
"""

from collections.abc import Iterable, Iterator

from hatred_nb.coach.classic.reach import lacking
from hatred_nb.coach.facts import Fact, fact
from hatred_nb.coach.lines import Line, fitting
from hatred_nb.coach.wording import card_of, in_order
from hatred_nb.engine.cards import Card
from hatred_nb.engine.naming import card_name
from hatred_nb.engine.rules import shape, twists
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Phrase, plural

AIMS = {"pile-now", "reaches-pile", "empties-hand", "blocks"}


def why_forced(view: View) -> Fact:
    move = view.legal_moves[0]
    if move.kind == "end":
        return fact("empty-hand", N_("Your hand is empty and nothing fits, so your turn is over."))
    text = N_("Nothing fits, so you must end your turn by putting {card:acc} on a side pile.")
    return fact("must-discard", text, card=_name(card_of(move, view), view))


def why_better(good: Line, bad: Line) -> Iterator[Fact]:
    for reasons in (_own_pile, _opponents_pile, _wild_cards, _refill, _prospects, _discards, _room, _digging):
        yield from reasons(good, bad)


def _own_pile(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    if not _reaches_pile(good):
        return
    top = _name(good.played[-1], view)
    if len(good.plays) == 1 and not _reaches_pile(bad):
        yield fact(
            "pile-now", N_("Only your pile counts towards winning, and its top, {card}, fits now."), card=top
        )
    elif len(good.plays) == 1 < len(bad.plays):
        yield fact(
            "pile-first",
            N_("Play from your pile first: you will see its next card before you spend any other."),
        )
    elif not _reaches_pile(bad):
        text = N_(
            "It leads to the top of your pile in this turn: play {cards:acc}, and then {card:acc} from the pile."
        )
        yield fact("reaches-pile", text, cards=in_order(good.played[:-1], view), card=top)
    elif len(good.plays) < len(bad.plays) and _wilds(good.played, view) >= _wilds(bad.played, view):
        text = N_("It reaches the top of your pile, {card}, with fewer cards than “{rival}”.")
        yield fact("shorter-way", text, card=top, rival=bad.label)


def _opponents_pile(good: Line, bad: Line) -> Iterator[Fact]:
    """Only where both lines end the turn is it known what the next player will find."""
    view = good.view
    seat = ((view.seat or 0) + 1) % view.rules.players
    top = view.pile_tops[seat]
    if not (top and good.discard and bad.discard) or _wilds([top], view):
        return
    rival, card = bad.label, _name(top, view)
    if good.fitting([top]):
        return
    if bad.fitting([top]) and fitting(view, view.centre_ranks, [top]):
        text = N_("The top of your opponent’s pile, {card}, fits now. This way you take that place first.")
        yield fact("blocks", text, card=card)
    elif bad.fitting([top]):
        text = N_("“{rival}” would make a place for {card}, the top of your opponent’s pile.")
        yield fact("feeds", text, rival=rival, card=card)
    elif _is_strict(view):
        safe, risky = (lacking(line.tops, top, view.side_piles[seat]) for line in (good, bad))
        if safe is None or risky is None or safe <= risky:
            return
        if not risky:
            text = N_(
                "After “{rival}” your opponent could reach {card} on their pile with their side piles alone."
            )
            yield fact("feeds-sides", text, rival=rival, card=card)
        else:
            text = N_("“{rival}” would leave your opponent closer to playing {card:acc} from their pile.")
            yield fact("feeds-near", text, rival=rival, card=card)


def _wild_cards(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    if _wilds(_spent(good), view) < _wilds(_spent(bad), view):
        text = N_(
            "“{rival}” would spend a wild card that can fill a gap on the way to your pile’s top later."
        )
        yield fact("saves-wild", text, rival=bad.label)
    elif (
        bad.discard and _wilds([bad.discard.card], view) and _wilds(good.hand, view) > _wilds(bad.hand, view)
    ):
        yield fact("holds-wild", N_("Keep your wild card in hand: on a side pile it may get covered."))


def _refill(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    if _empties_hand(good) and not _empties_hand(bad) and (view.stock_size or view.set_aside):
        if len(good.plays) == 1:
            yield fact(
                "empties-hand", N_("It is the last card in your hand, so you draw a new hand and go on.")
            )
        else:
            text = N_("You can play out your hand ({cards}), draw a new one and go on.")
            yield fact("empties-hand", text, cards=in_order(good.played, view))


def _prospects(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    top = view.pile_tops[view.seat or 0]
    if not (top and good.discard and bad.discard and _is_strict(view)) or _wilds([top], view):
        return
    ours, other = (lacking(line.tops, top, line.sides, line.hand) for line in (good, bad))
    if ours is not None and other is not None and ours < other:
        text = N_("It leaves you closer than “{rival}” to playing {card:acc} from your pile.")
        yield fact("nearer-pile", text, rival=bad.label, card=_name(top, view))


def _discards(good: Line, bad: Line) -> Iterator[Fact]:
    if not (good.discard and bad.discard) or not good.moves[0].kind == bad.moves[0].kind == "discard":
        return
    view, rival = good.view, bad.label
    card, under, buried = good.discard.card, _covered(good), _covered(bad)
    if buried and buried.rank in _at_hand(good) and _step(bad) not in (0, 1):
        if buried.rank not in _at_hand(bad) and (not under or under.rank in _at_hand(good)):
            text = N_("“{rival}” would cover {card:acc}, the only card of that rank that you can get at.")
            yield fact("covers-only", text, rival=rival, card=_name(buried, view))
        if (_step(bad) or 0) < 0 <= (_step(good) or 0):
            text = N_(
                "“{rival}” would bury {card:acc} under a higher card, and the lower one is needed first."
            )
            yield fact("buries", text, rival=rival, card=_name(buried, view))
    if _is_spare(good) and not _is_spare(bad):
        text = N_("You hold another card of this rank, so you can spare {card:acc}.")
        yield fact("spare", text, card=_name(card, view))
    if under and _step(good) == 0 != _step(bad):
        yield fact("same-rank", N_("It goes on a card of the same rank, so no other rank is covered."))
    elif under and _step(good) == 1 != _step(bad):
        text = N_("It keeps the side pile in order: {card} can come off just before {under}.")
        yield fact("descending", text, card=_name(card, view), under=_name(under, view))
    elif buried and not under:
        yield fact("covers-nothing", N_("It goes on an empty side pile, so it covers nothing."))


def _room(good: Line, bad: Line) -> Iterator[Fact]:
    view, more = good.view, len(bad.hand) - len(good.hand)
    if (
        good.discard
        and bad.discard
        and more > 0
        and view.stock_size >= view.rules.players * view.rules.hand_size
    ):
        yield Fact(
            "draws-more",
            plural(
                "You get to play more from your hand, so next turn you draw {n} card more than after “{rival}”.",
                "You get to play more from your hand, so next turn you draw {n} cards more than after “{rival}”.",
                more,
                rival=bad.label,
            ),
        )


def _digging(good: Line, bad: Line) -> Iterator[Fact]:
    """What a play from a side pile opens up."""
    view, side = good.view, good.moves[0].side
    if not side or any(play.side == side for play in bad.plays):
        return
    if under := view.side_piles[view.seat or 0][side - 1][-2:-1]:
        yield fact("uncovers", N_("It uncovers {card:acc} on that side pile."), card=_name(under[0], view))
    else:
        yield fact("frees-side", N_("It frees a side pile, so a later discard need cover nothing."))


def _is_strict(view: View) -> bool:
    return not twists(view.rules, apart_from=["jokers"])


def _at_hand(line: Line) -> set[int]:
    """The ranks in the hand and on top of the side piles."""
    return {card.rank for card in (*line.hand, *(cards[-1] for cards in line.sides if cards))}


def _is_spare(line: Line) -> bool:
    return line.discard is not None and any(card.rank == line.discard.card.rank for card in line.hand)


def _name(card: Card, view: View) -> Phrase:
    return card_name(card, view.rules)


def _wilds(cards: Iterable[Card], view: View) -> int:
    return sum(card.rank in shape(view.rules).wild for card in cards)


def _spent(line: Line) -> list[Card]:
    return [play.card for play in line.plays if play.source != "pile"]


def _reaches_pile(line: Line) -> bool:
    return bool(line.plays) and line.plays[-1].source == "pile"


def _empties_hand(line: Line) -> bool:
    return not line.hand and not line.discard and bool(line.plays) and line.plays[-1].source == "hand"


def _covered(line: Line) -> Card | None:
    """The card that the line's discard lies on."""
    cards = line.sides[line.discard.to - 1] if line.discard else ()
    return cards[-2] if len(cards) > 1 else None


def _step(line: Line) -> int | None:
    """How far the discard is below the card that it covers, if neither is wild."""
    under = _covered(line)
    if not (under and line.discard) or _wilds([under, line.discard.card], line.view):
        return None
    return under.rank - line.discard.card.rank
