"""The faces of number cards: 1 to 12, and a wild card. The colour warms as a run goes up."""

from hatred_nb.draw import art

_COLOURS = ("#0b7285", "#5f7a12", "#b4540a", "#a61e4d")  # for three ranks each
_DIGITS = {
    1: "M3.5 5L10 0V28",
    **{rank: art.LETTERS[str(rank)] for rank in range(2, 11)},
    11: "M-1 3L3 0V28M11 3L15 0V28",
    12: "M-2.5 3L.5 0V28M8.5 6C9-2 20.5-2 20.5 7C20.5 14 10 19 8.5 28H21",
}


def number_face(rank: int) -> str:
    """The name of the picture of a rank from 1 to 12, or of the wild card for 0."""
    return f"n{rank}"


NUMBER_FACES = {number_face(rank): rank for rank in range(13)}


def number_art(rank: int) -> str:
    """What is printed on the blank card."""
    if rank == 0:
        return _wild()
    colour = _COLOURS[(rank - 1) // 3]
    # Twelve steps show how far up a run the card stands.
    steps = "".join(
        f'<rect x="{11.5 + 6.5 * step:g}" y="{127 - 2 * step}" width="5" height="{3 + 2 * step}" rx="1.2" '
        f'fill="{colour if step < rank else "#e4dfd1"}"/>'
        for step in range(12)
    )
    disc = f'<circle cx="50" cy="70" r="30" fill="{colour}"/>'
    corner = _digits(rank, colour, "translate(9 9) scale(.88)")
    return steps + disc + _digits(rank, art.PAPER, "translate(39.2 53.2) scale(1.2)") + corner


def _digits(rank: int, colour: str, place: str) -> str:
    return (
        f'<path d="{_DIGITS[rank]}" fill="none" stroke="{colour}" stroke-width="4.8" stroke-linecap="round" '
        f'stroke-linejoin="round" transform="{place}"/>'
    )


def _wild() -> str:
    def star(x: int, y: int, scale: float, colour: str) -> str:
        return f'<path d="{art.SUITS["X"]}" fill="{colour}" transform="translate({x} {y}) scale({scale:g})"/>'

    panel = f'<rect x="5" y="5" width="90" height="130" rx="6" fill="{art.PURPLE}"/>'
    ring = f'<circle cx="50" cy="72" r="31" fill="{art.PAPER}"/>'
    return (
        panel
        + ring
        + star(50, 73, 2.2, art.GOLD)
        + star(19, 20, 1.1, art.PAPER)
        + star(81, 121, 1.1, art.PAPER)
    )
