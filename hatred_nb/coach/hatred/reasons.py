"""Why a move in the hatred style is forced, or better than another.

Each reason states a fact that tells the two moves apart. ``benchmarks/coach.py`` measures how often the
move that each favours is the one that the playouts put ahead.
"""

from collections.abc import Iterator

from hatred_nb.coach.facts import Fact, fact
from hatred_nb.coach.lines import Line, fitting, open_ranks
from hatred_nb.coach.wording import card_of, in_order, some_of
from hatred_nb.engine.cards import JOKER, KING, QUEEN, Cards
from hatred_nb.engine.moves import TAKE_PILE, TAKE_STOCK
from hatred_nb.engine.rules import twists
from hatred_nb.engine.sampling import known_cards
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, plural

AIMS = {"sheds-king"}


def why_forced(view: View) -> Fact:
    move = view.legal_moves[0]
    if move.kind == "play":
        return fact(
            "must-play", N_("When a card fits, you must play. Only {card} fits."), card=card_of(move, view)
        )
    if move == TAKE_PILE:
        return fact("only-pile", N_("Nothing fits, so you must take a card, and the stock is empty."))
    if move == TAKE_STOCK:
        return fact("only-stock", N_("Nothing fits, so you must take a card, and your pile is empty."))
    if view.has_played:
        return fact("played-out", N_("Nothing else in your hand fits, so your turn is over."))
    if view.has_taken:
        return fact("misfit", N_("The card that you took does not fit, so your turn is over."))
    return fact("pass", N_("Nothing fits and there is no card to take, so you must pass."))


def why_better(good: Line, bad: Line) -> Iterator[Fact]:
    if good.moves[0].kind == "take":
        yield from _taking(good.view, good.moves[0] == TAKE_PILE)
        return
    for reasons in (_kings, _own_cards, _stock, _progress, _opponents):
        yield from reasons(good, bad)


def _taking(view: View, from_pile: bool) -> Iterator[Fact]:
    top = view.pile_tops[view.seat or 0]
    fits = top is not None and bool(fitting(view, view.centre_ranks, [top]))
    if from_pile and fits:
        yield fact(
            "pile-fits",
            N_("The top of your pile, {card}, fits: take it, and you can play it at once."),
            card=top,
        )
    if from_pile:
        text = N_("Your pile has to go anyway, while a card from the stock would be one more to get rid of.")
        yield fact("pile-must-go", text)
    elif fits:
        text = N_(
            "The top of your pile, {card}, fits, so you would have to play it at once. It is worth more kept for later."
        )
        yield fact("pile-can-wait", text, card=top)


def _kings(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    if not _kings_are_hard(view):
        return
    if _count(good.played, KING) > _count(bad.played, KING):
        last = max(index for index, card in enumerate(good.played) if card.rank == KING)
        if good.played[0].rank == KING:
            yield fact("sheds-king", N_("A king fits only on a queen, so get rid of yours while you can."))
        else:
            text = N_("You can go on with {cards:acc}, and so get rid of a king, the hardest card to place.")
            yield fact("sheds-king", text, cards=in_order(good.played[1 : last + 1], view))
    elsewhere = 4 * view.rules.decks - _count(view.hand + view.set_aside, KING)
    if elsewhere and QUEEN in bad.tops and QUEEN not in good.tops:
        text = N_("“{rival}” would leave a queen on top, where an opponent could get rid of a king.")
        yield fact("offers-queen", text, rival=bad.label)


def _own_cards(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    if _count(good.hand, JOKER) > _count(bad.hand, JOKER):
        text = N_("“{rival}” would spend a joker, which can fill any gap later.")
        yield fact("saves-joker", text, rival=bad.label)
    stranded = [card for card in good.beyond(bad) if not bad.fitting([card])]
    may_skip = view.rules.jokers or not _kings_are_hard(view)
    if may_skip and stranded and len(good.played) > len(bad.played) > 0 and _refill(good) <= _refill(bad):
        text = N_("“{rival}” would leave no place for {cards} in this turn.")
        yield fact("strands", text, rival=bad.label, cards=some_of(stranded, view))


def _stock(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    if (more := _refill(bad) - _refill(good)) > 0:
        yield Fact(
            "refill",
            plural(
                "After “{rival}” the refill would bring you {n} more card from the stock to get rid of.",
                "After “{rival}” the refill would bring you {n} more cards from the stock to get rid of.",
                more,
                rival=bad.label,
            ),
        )
    ready = good.fitting(bad.beyond(good))
    if view.stock_size and ready and _kings_are_hard(view) and len(good.played) < len(bad.played):
        text = N_("Keep {card:acc} for a later turn: while you have a card to play, you need not take one.")
        yield fact("keeps-a-move", text, card=ready[0])


def _opponents(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    others = [seat for seat in range(view.rules.players) if seat != view.seat]
    if not _kings_are_hard(view):
        # Here a player who cannot play is glad of it, as long as there is a pile to take from.
        ours, theirs = open_ranks(view, good.tops), open_ranks(view, bad.tops)
        if any(view.pile_sizes[seat] for seat in others):
            if ours > theirs:
                text = N_(
                    "It leaves more ranks that fit, and an opponent who can play may not take from their pile."
                )
                yield fact("widens", text)
            return
        if ours < theirs:
            yield fact("narrows", N_("It leaves fewer ranks that an opponent can play."))
    hands = known_cards(view)[0]
    seen = [card for seat in others for card in hands[seat]]
    if len(bad.fitting(seen)) <= len(good.fitting(seen)):
        return
    gained = [card for card in bad.fitting(seen) if not good.fitting([card])]
    shut = fitting(view, view.centre_ranks, gained)
    if not shut:
        text = N_("“{rival}” would make a place for {cards}, which you saw an opponent take.")
        yield fact("opens", text, rival=bad.label, cards=some_of(gained, view))
    elif not _kings_are_hard(view):  # otherwise taking an opponent's place does harm more often than good
        text = N_("You saw an opponent take {cards:acc}. Use the place yourself, before they do.")
        yield fact("shuts-out", text, cards=some_of(shut, view))


def _progress(good: Line, bad: Line) -> Iterator[Fact]:
    view = good.view
    if len(good.played) <= len(bad.played):
        return
    if not view.stock_size:
        yield fact(
            "no-refill", N_("The stock is empty, so every card that you play is one fewer to get rid of.")
        )
    if _kings_are_hard(view) and _count(good.hand, KING):
        yield fact(
            "king-waits",
            N_("You hold a king, which can go only at the end of a run, so keep the runs moving."),
        )
    fewer = len(bad.hand) + _refill(bad) - len(good.hand) - _refill(good)
    if fewer > 0 and not _kings_are_hard(view):
        yield Fact(
            "sheds-more",
            plural(
                "You can end the turn with {n} card fewer than after “{rival}”.",
                "You can end the turn with {n} cards fewer than after “{rival}”.",
                fewer,
                rival=bad.label,
            ),
        )


def _count(cards: Cards, rank: int) -> int:
    return sum(card.rank == rank for card in cards)


def _refill(line: Line) -> int:
    return max(0, min(line.view.stock_size, line.view.rules.hand_size - len(line.hand)))


def _kings_are_hard(view: View) -> bool:
    return not (twists(view.rules, apart_from=["jokers"]) or view.blocked)
