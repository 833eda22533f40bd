"""A view as a still picture."""

from hatred_nb.draw.table import CentrePicture, SeatPicture, TablePicture, table_svg
from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.view import View
from hatred_nb.i18n import language_or_default, msg, plural, say
from hatred_nb.i18n.ranks import rank_letter


def _waiting_for(view: View, top: int, lang: str) -> str:
    """The ranks that a centre pile takes, as on the cards: "needs 8", or "needs 8–K"."""
    ranks = fitting_ranks(view.rules, view.blocked, top)
    if not ranks:
        return say(msg("complete"), lang)
    if len(ranks) == KING:
        return say(msg("any card"), lang)
    letters = rank_letter(ranks[0], lang) + (f"–{rank_letter(KING, lang)}" if len(ranks) > 1 else "")
    return say(msg("needs {ranks}", ranks=letters), lang)


def centre_picture(view: View, lang: str) -> tuple[CentrePicture, ...]:
    return tuple(
        CentrePicture(
            top=str(run[-1]) if run else None,
            stands_for=rank_letter(rank, lang) if run and run[-1].rank == JOKER else "",
            size=len(run),
            wants=_waiting_for(view, rank, lang),
        )
        for run, rank in zip(view.centre, view.centre_ranks, strict=True)
    )


def cards_left(view: View, seat: int, lang: str) -> str:
    return say(plural("{n} card left", "{n} cards left", view.hand_sizes[seat] + view.pile_sizes[seat]), lang)


def view_svg(view: View, lang: str | None = None, names: list[str] | None = None, caption: str = "") -> str:
    lang = language_or_default(lang)
    names = names or [say(msg("Seat {seat}", seat=seat), lang) for seat in range(view.rules.players)]
    if view.winner is not None:
        status = msg("{name} wins on turn {turn}.", name=names[view.winner], turn=view.turns)
    else:
        status = msg("Turn {turn}. To move: {name}.", name=names[view.to_move or 0], turn=view.turns)
    hand = tuple(str(card) for card in sorted(view.hand, key=lambda card: card.rank or KING + 1))
    seats = tuple(
        SeatPicture(
            name=names[seat],
            left=cards_left(view, seat, lang),
            to_move=seat == view.to_move,
            pile_top=None if top is None else str(top),
            pile_size=view.pile_sizes[seat],
            hand=hand if seat == view.seat else (None,) * view.hand_sizes[seat],
        )
        for seat, top in enumerate(view.pile_tops)
    )
    centre = centre_picture(view, lang)
    picture = TablePicture(seats, view.seat or 0, centre, view.stock_size, caption or say(status, lang))
    return table_svg(picture, lang)
