"""Hypothesis strategies for rules and deal numbers."""

from hypothesis import reject
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.engine.rules import CHOICES, RANGES, SWITCHES, variant_options

# Each option of Rules is drawn from all that it may be, but three are held in to keep the games short and varied.
_OPTIONS = {
    **{name: st.sampled_from(values) for name, values in CHOICES.items()},
    **{name: st.integers(low, high) for name, (low, high) in RANGES.items()},
    **{name: st.booleans() for name in SWITCHES},
    "decks": st.integers(1, 4),
    "jokers": st.sampled_from([0, 0, 1, 4, 32]),
    "pile_size": st.integers(1, 25),
}


def _rules_if_allowed(options):
    try:
        return hn.Rules(**options)
    except hn.RulesError:
        reject()


def any_rules(style="hatred"):
    fixed = {"style": st.just(style)} | ({"faces": st.just("cards")} if style == "hatred" else {})
    return st.fixed_dictionaries(_OPTIONS | fixed).map(_rules_if_allowed)


def _without_twists(rules):
    return _rules_if_allowed(
        {name: getattr(rules, name) for name in _OPTIONS if name not in variant_options(rules)}
    )


plain_rules = any_rules().map(_without_twists)
either_style = any_rules() | any_rules("classic")
deals = st.integers(0, 10**15 - 1)
