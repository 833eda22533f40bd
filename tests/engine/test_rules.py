import dataclasses
import pickle

import pytest

import hatred_nb as hn
from hatred_nb import Rules
from hatred_nb.engine.rules import all_cards


def test_the_defaults():
    assert dataclasses.astuple(Rules()) == ("hatred", 2, 2, 0, 20, 5, 4, False, False, "cards", ())


def test_there_is_a_deck_for_each_player_unless_said():
    assert (Rules(players=5).decks, Rules(players=5, decks=3).decks) == (5, 3)


def test_jokers_are_counted_in_total():
    assert len(all_cards(Rules(decks=3, jokers=4))) == 3 * 52 + 4


def test_the_presets():
    assert Rules.preset("hatred") == Rules() == hn.Game().rules
    assert Rules.preset("easy") == Rules(any_start=True, any_higher=True)
    assert Rules.preset(" Quick ", jokers=2) == Rules(decks=1, pile_size=10, jokers=2)


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("players", 2, 8),
        ("decks", 1, 16),
        ("jokers", 0, 32),
        ("pile_size", 1, 100),
        ("hand_size", 1, 13),
        ("centre_piles", 1, 12),
    ],
)
def test_each_option_has_its_range(name, low, high):
    for value in (low, high):
        assert getattr(Rules(**{"decks": 16, name: value}), name) == value
    for value in (low - 1, high + 1, 2.5, "3", True, 10**5000):
        with pytest.raises(hn.RulesError, match=f"{name} must be a whole number from {low} to {high}"):
            Rules(**{name: value})


@pytest.mark.parametrize(
    "options", [{"any_start": "no"}, {"style": "poker"}, {"faces": "runes"}, {"joker": 2}]
)
def test_other_bad_options_are_refused_by_name(options):
    with pytest.raises(hn.RulesError, match=next(iter(options))):
        Rules(**options)


def test_an_unknown_preset_lists_the_known_ones():
    with pytest.raises(hn.RulesError, match="hatred, quick"):
        hn.Game("fast")


def test_rules_that_cannot_cover_the_deal_name_the_decks_and_the_pile_size_that_would():
    with pytest.raises(
        hn.RulesError, match=r"needs 75 and there are 52.*decks to 2 or lower the pile size to 12"
    ):
        Rules(players=3, decks=1)
    assert Rules(players=3, decks=1, pile_size=12).pile_size == 12


def test_errors_are_value_errors_that_survive_pickling():
    for make, cause, fields in (
        (lambda: Rules(players=1), "players must be", {}),
        (lambda: hn.Game().play("?"), "not a move", {"code": "not-a-move"}),
        (lambda: hn.Game.from_text("\n?"), "not a saved game", {"line": 2}),
    ):
        with pytest.raises(ValueError, match=cause) as caught:
            make()
        copy = pickle.loads(pickle.dumps(caught.value))
        assert (type(copy), str(copy)) == (type(caught.value), str(caught.value))
        assert {name: getattr(copy, name) for name in fields} == fields
