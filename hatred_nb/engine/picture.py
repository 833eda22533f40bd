"""Turns a view into a still SVG picture."""

from functools import lru_cache

from hatred_nb.draw.table import CentrePicture, SeatPicture, TablePicture, table_svg
from hatred_nb.engine.cards import KING, Card
from hatred_nb.engine.naming import face, rank_label
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.rules import Rules, traits_of
from hatred_nb.engine.view import View
from hatred_nb.i18n import language_or_default, msg, plural, say


def _waiting_for(top_rank: int, blocked: bool, rules: Rules, lang: str) -> str:
    """Returns the label of the ranks that a centre pile takes, such as "needs 8" or "needs 8–K"."""
    ranks = fitting_ranks(rules, blocked, top_rank)
    if not ranks:
        return say(msg("complete"), lang)
    if len(ranks) == traits_of(rules).last_rank:
        return say(msg("any card"), lang)
    # Word joiners keep a range on one line.
    letters = "\u2060–\u2060".join(rank_label(rank, rules, lang) for rank in sorted({ranks[0], ranks[-1]}))
    return say(msg("needs {ranks}", ranks=letters), lang)


def centre_picture(view: View, lang: str) -> tuple[CentrePicture, ...]:
    return tuple(
        _centre_pile(run[-1] if run else None, len(run), rank, view.blocked, view.rules, lang)
        for run, rank in zip(view.centre, view.centre_ranks, strict=True)
    )


@lru_cache(maxsize=4096)  # a table draws every pile for every frame
def _centre_pile(
    top: Card | None, size: int, rank: int, blocked: bool, rules: Rules, lang: str
) -> CentrePicture:
    return CentrePicture(
        top=face(top, rules) if top else None,
        stands_for=rank_label(rank, rules, lang) if top and top.rank != rank else "",
        size=size,
        wants=_waiting_for(rank, blocked, rules, lang),
    )


def cards_left(view: View, seat: int, lang: str) -> str:
    return say(plural("{n} card left", "{n} cards left", view.cards_left[seat]), lang)


def view_svg(view: View, lang: str | None = None, names: list[str] | None = None, caption: str = "") -> str:
    lang = language_or_default(lang)
    names = names or [say(msg("Seat {seat}", seat=seat), lang) for seat in range(view.rules.players)]
    if view.winner is not None:
        status = msg("{name} wins on turn {turn}.", name=names[view.winner], turn=view.turns)
    elif view.over:
        status = msg("A draw on turn {turn}.", turn=view.turns)
    else:
        status = msg("Turn {turn}. To move: {name}.", name=names[view.to_move or 0], turn=view.turns)
    hand = tuple(face(card, view.rules) for card in sorted(view.hand, key=lambda card: card.rank or KING + 1))
    seats = tuple(
        SeatPicture(
            name=names[seat],
            left=cards_left(view, seat, lang),
            to_move=seat == view.to_move,
            pile_top=None if top is None else face(top, view.rules),
            pile_size=view.pile_sizes[seat],
            hand=hand if seat == view.seat else (None,) * view.hand_sizes[seat],
            sides=tuple(tuple(face(card, view.rules) for card in side) for side in view.side_piles[seat]),
        )
        for seat, top in enumerate(view.pile_tops)
    )
    centre = centre_picture(view, lang)
    picture = TablePicture(seats, view.seat or 0, centre, view.stock_size, caption or say(status, lang))
    return table_svg(picture, lang)
