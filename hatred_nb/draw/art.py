"""The SVG shapes on playing cards and on number cards. Letters are drawn as strokes, so that no font is needed."""

RED, BLACK, PURPLE = "#c4202d", "#1d2433", "#6a3294"
PAPER, GOLD, BLUE, SKIN = "#fffdf7", "#dca92f", "#2a5a9c", "#f6d9b8"

# Each is centred on the origin, and about 20 high.
SUITS = {
    "S": "M0-10.5C3-5.5 9.3-2.5 9.3 2.5C9.3 7.3 3.5 8 1.1 4.6Q1.4 8.3 3.8 10.3H-3.8"
    "Q-1.4 8.3-1.1 4.6C-3.5 8-9.3 7.3-9.3 2.5C-9.3-2.5-3-5.5 0-10.5Z",
    "H": "M0 10C-3 4.8-9.7 1-9.7-4.4C-9.7-10.5-1.7-11.3 0-5.2C1.7-11.3 9.7-10.5 9.7-4.4C9.7 1 3 4.8 0 10Z",
    "D": "M0-10.8Q3.7-4.8 8.5 0Q3.7 4.8 0 10.8Q-3.7 4.8-8.5 0Q-3.7-4.8 0-10.8Z",
    "C": "M-2.9-1.9A4.7 4.7 0 1 1 2.9-1.9A4.7 4.7 0 1 1 1.1 4.2Q1.3 8.2 3.8 10.3H-3.8"
    "Q-1.3 8.2-1.1 4.2A4.7 4.7 0 1 1-2.9-1.9Z",
    "X": "M0-11L3-3.8 10.7-3.2 4.8 1.9 6.6 9.4 0 5.4-6.6 9.4-4.8 1.9-10.7-3.2-3-3.8Z",
}

# Each fills a box 18 wide and 28 high.
_LETTER_K = "M2 0V28M16 0L2 17M7.2 11.5L17 28"
LETTERS = {
    "A": "M0 28L9 0L18 28M3.5 20H14.5",
    "2": "M1.5 6C2-2 16.5-2 16.5 7C16.5 14 3 19 1.5 28H17",
    "3": "M2 0H16L7.5 11C20 9.5 20 28 8.5 28C5 28 2.5 26.5 1 24",
    "4": "M13 28V0L.5 20H18",
    "5": "M15.5 0H3.5L2.3 12.5C8 8 17 10.5 17 19C17 29 5 31 1.2 24",
    "6": "M14 .3C6 0 1 7 1 19.8A8 8.3 0 0 0 17 19.8A8 8.3 0 0 0 1 19.8",
    "7": "M1 0H17C11 9 7.5 17 7 28",
    "8": "M9 12.5A6.5 6.3 0 0 1 9 0A6.5 6.3 0 0 1 9 12.5A8 7.8 0 0 0 9 28A8 7.8 0 0 0 9 12.5",
    "9": "M4 27.7C12 28 17 21 17 8.2A8 8.3 0 0 0 1 8.2A8 8.3 0 0 0 17 8.2",
    "10": "M-2.5 3L.5 0V28M8 8C8-2.6 21 -2.6 21 8V20C21 30.6 8 30.6 8 20Z",
    "J": "M7 0H15V20C15 30.5 1 30.5 1 21",
    "Q": "M.5 10C.5-3.3 17.5-3.3 17.5 10V18C17.5 31.3 .5 31.3 .5 18ZM10 20L19 30",
    "K": _LETTER_K,
    "Т": "M0 0H18M9 0V28",
    "В": "M2 0V28H9C20 28 20 13 9 13H2H8C18 13 18 0 8 0Z",
    "Д": "M-.5 30V24H19V30M15.5 24V0H5.5C5.5 12 5 19 2 24",
    "К": _LETTER_K,
}


def _columns(*heights: float) -> list[tuple[float, float]]:
    return [(x, y) for y in heights for x in (38, 62)]


PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(50, 36), (50, 104)],
    "3": [(50, 34), (50, 70), (50, 106)],
    "4": _columns(42, 98),
    "5": [*_columns(42, 98), (50, 70)],
    "6": _columns(42, 70, 98),
    "7": [*_columns(40, 72, 100), (50, 56)],
    "8": [*_columns(38, 70, 102), (50, 54), (50, 86)],
    "9": [*_columns(33, 56, 84, 107), (50, 70)],
    "10": [*_columns(45, 62, 78, 95), (50, 28), (50, 112)],
}

# The upper half of each court figure, relative to the middle of the card. The lower half is the same, rotated.
_ROBE = (
    '<path d="M-22 0V-9Q-21-20-8-22H8Q21-20 22-9V0Z" fill="currentColor"/>'
    f'<path d="M-8-22L0-9 8-22 13-20.5 4 0H-4L-13-20.5Z" fill="{GOLD}"/>'
    f'<path d="M-8-22L0-9 8-22Z" fill="{PAPER}"/>'
)
_FACE = (
    f'<rect x="-8.5" y="-43" width="17" height="23" rx="8.5" fill="{SKIN}"/>'
    f'<path d="M-3.7-34v.9M3.7-34v.9" stroke="{BLACK}" stroke-width="2" stroke-linecap="round"/>'
)
_SMILE = (
    f'<path d="M-2.8-27Q0-24.6 2.8-27" fill="none" stroke="{RED}" stroke-width="1.4" stroke-linecap="round"/>'
)
COURTS = {
    "J": _ROBE
    + '<path d="M-12-42H12V-29Q12-24 7-25H-7Q-12-24-12-29Z" fill="#8a5526"/>'
    + _FACE
    + _SMILE
    + f'<path d="M5-45Q8-57 19-56Q18-46 5-43Z" fill="{GOLD}"/>'
    + f'<path d="M-14-39Q-17-51-1-51Q13-51 13-42Q2-38-14-39Z" fill="{BLUE}"/>',
    "Q": _ROBE
    + '<path d="M-10-43H10Q14-36 13-29Q19-19 9-17L0-30-9-17Q-19-19-13-29Q-14-36-10-43Z" fill="#a8511f"/>'
    + _FACE
    + _SMILE
    + f'<path d="M-10-40L-12-50-5.5-45.5 0-53 5.5-45.5 12-50 10-40Q0-43-10-40Z" fill="{GOLD}"/>'
    + '<path d="M-12-51v0M0-54v0M12-51v0" stroke="currentColor" stroke-width="3.6" stroke-linecap="round"/>',
    "K": _ROBE
    + '<path d="M-12-41H12V-27Q12-23 7-24H-7Q-12-23-12-27Z" fill="#8d96a5"/>'
    + _FACE
    + '<path d="M-8.5-31Q-5-27.5 0-30Q5-27.5 8.5-31Q10-19 0-13Q-10-19-8.5-31Z" fill="#8d96a5"/>'
    + f'<path d="M-2.2-25.5H2.2" stroke="{PAPER}" stroke-width="1.4" stroke-linecap="round"/>'
    + f'<path d="M-12-39L-15-54-7-47 0-56 7-47 15-54 12-39Z" fill="{GOLD}"/>'
    + '<path d="M-7-42.5v0M0-42.5v0M7-42.5v0" stroke="currentColor" stroke-width="3" stroke-linecap="round"/>',
}

JESTER = (
    '<g transform="translate(50 122) scale(1.45)">'
    f'<path d="M-8-23L-19-13-9-14-8-5 0-12 8-5 9-14 19-13 8-23Z" fill="{PURPLE}"/>{_FACE}'
    f'<path d="M-4.5-28.5Q0-21.5 4.5-28.5Z" fill="{RED}"/>'
    f'<path d="M-7-40Q-7-54 0-62Q7-54 7-40Z" fill="{RED}"/>'
    f'<path d="M-10-38Q-12-47-19-41Q-16-59 0-43Q16-59 19-41Q12-47 10-38Q0-41-10-38Z" fill="{PURPLE}"/>'
    f'<path d="M-19-39v0M0-62v0M19-39v0M-8-5v0M8-5v0" stroke="{GOLD}" stroke-width="4.6" stroke-linecap="round"/>'
    "</g>"
)

BLANK = f'<rect x=".6" y=".6" width="98.8" height="138.8" rx="9" fill="{PAPER}" stroke="#a9a498" stroke-width="1.2"/>'

_LATTICE = "".join(
    f"M{x} {y - 8}l6 8-6 8-6-8z"
    for row, y in enumerate(range(22, 119, 12))
    for x in range(23 + row % 2 * 9, 78, 18)
)
BACK = (
    f'{BLANK}<rect x="6" y="6" width="88" height="128" rx="5" fill="#7b1c2b"/>'
    f'<rect x="10.5" y="10.5" width="79" height="119" rx="2.5" fill="none" stroke="{GOLD}"/>'
    f'<path d="{_LATTICE}" fill="#9c2d3e"/>'
    f'<path d="M50 42L73 70 50 98 27 70Z" fill="#5c1220" stroke="{GOLD}" stroke-width="1.6"/>'
    f'<path d="M39 77L37 63 44.5 69 50 59 55.5 69 63 63 61 77Z" fill="{GOLD}"/>'
)


_NUMBER_COLOURS = ("#0b7285", "#5f7a12", "#b4540a", "#a61e4d")  # each for three ranks, warmer as they go up
_DIGITS = {
    1: "M3.5 5L10 0V28",
    **{rank: LETTERS[str(rank)] for rank in range(2, 11)},
    11: "M-1 3L3 0V28M11 3L15 0V28",
    12: "M-2.5 3L.5 0V28M8.5 6C9-2 20.5-2 20.5 7C20.5 14 10 19 8.5 28H21",
}


def number_face(rank: int) -> str:
    """Returns the name of a number card's picture, for a rank from 1 to 12, or 0 for the wild card."""
    return f"n{rank}"


NUMBER_FACES = {number_face(rank): rank for rank in range(13)}


def number_art(rank: int) -> str:
    """Returns the SVG that is drawn on a blank card to make a number card."""
    if rank == 0:
        return _wild_card_art()
    colour = _NUMBER_COLOURS[(rank - 1) // 3]
    # Twelve steps show how far up a run the card stands.
    steps = "".join(
        f'<rect x="{11.5 + 6.5 * step:g}" y="{127 - 2 * step}" width="5" height="{3 + 2 * step}" rx="1.2" '
        f'fill="{colour if step < rank else "#e4dfd1"}"/>'
        for step in range(12)
    )
    disc = f'<circle cx="50" cy="70" r="30" fill="{colour}"/>'
    corner = _digits(rank, colour, "translate(9 9) scale(.88)")
    return steps + disc + _digits(rank, PAPER, "translate(39.2 53.2) scale(1.2)") + corner


def _digits(rank: int, colour: str, place: str) -> str:
    return (
        f'<path d="{_DIGITS[rank]}" fill="none" stroke="{colour}" stroke-width="4.8" stroke-linecap="round" '
        f'stroke-linejoin="round" transform="{place}"/>'
    )


def _wild_card_art() -> str:
    def star(x: int, y: int, scale: float, colour: str) -> str:
        return f'<path d="{SUITS["X"]}" fill="{colour}" transform="translate({x} {y}) scale({scale:g})"/>'

    panel = f'<rect x="5" y="5" width="90" height="130" rx="6" fill="{PURPLE}"/>'
    ring = f'<circle cx="50" cy="72" r="31" fill="{PAPER}"/>'
    return panel + ring + star(50, 73, 2.2, GOLD) + star(19, 20, 1.1, PAPER) + star(81, 121, 1.1, PAPER)
