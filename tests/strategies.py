"""What the property tests draw: rules and deal numbers."""

from hypothesis import assume
from hypothesis import strategies as st

import hatred_nb as hn


@st.composite
def any_rules(draw, style="hatred"):
    options = {
        "style": style,
        "faces": draw(st.sampled_from(["cards", "numbers"])) if style == "classic" else "cards",
        "players": draw(st.integers(2, 8)),
        "decks": draw(st.integers(1, 4)),
        "jokers": draw(st.sampled_from([0, 0, 1, 4, 32])),
        "pile_size": draw(st.integers(1, 25)),
        "hand_size": draw(st.integers(1, 13)),
        "centre_piles": draw(st.integers(1, 12)),
        "any_start": draw(st.booleans()),
        "any_higher": draw(st.booleans()),
    }
    assume(
        options["players"] * (options["pile_size"] + options["hand_size"])
        <= 52 * options["decks"] + options["jokers"]
    )
    return hn.Rules(**options)


either_style = any_rules() | any_rules("classic")
deals = st.integers(0, 10**15 - 1)
