import hashlib
import random
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import hatred_nb as hn
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.rl.policies import forced_move
from tests.strategies import deals, either_style


def views_of(game, seed, most=150):
    """The view of the seat to move, at each move of a random game."""
    rng = random.Random(seed)
    while not game.over and most:
        yield game.view(game.to_move)
        game.play(rng.choice(game.legal_moves))
        most -= 1


def counts(view):
    code = hn.rl.encoding(view.rules)
    numbers = (hn.rl.observe(view)["observation"] * code.divisors).round().astype(int)
    return {name: numbers[span] for name, span in code.fields.items()}


def ones(flags, size):
    """Where the 1 is in each part of a field, or None."""
    return [int(part.argmax()) if part.any() else None for part in flags.reshape(-1, size)]


@settings(max_examples=25)
@given(either_style, deals)
def test_the_mask_lists_the_legal_moves_in_their_order_and_the_numbers_lie_from_0_to_1(rules, deal):
    code = hn.rl.encoding(rules)
    for view in views_of(hn.Game(rules, deal=deal), deal, most=80):
        seen = hn.rl.observe(view)
        assert [code.moves[action] for action in np.flatnonzero(seen["action_mask"])] == list(
            view.legal_moves
        )
        assert seen["observation"].shape == (code.size,)
        assert 0 <= seen["observation"].min() <= seen["observation"].max() <= 1
        assert (forced_move(view) is None) == (len(distinct_moves(view)) > 1)


@pytest.mark.parametrize("rules", ["quick", "classic"])
def test_an_observation_is_the_same_however_the_hidden_cards_lie(rules):
    for view in list(views_of(hn.Game(rules, deal=3), 3))[::10]:
        guess = view.sample(random.Random(1)).view(view.seat)
        np.testing.assert_equal(hn.rl.observe(guess), hn.rl.observe(view))


def test_the_fields_of_a_hatred_position():
    game = hn.position(
        hand="9S 9D KC",
        pile="6C 2D",
        centre="2 Q - -",
        other_hands="5H",
        other_piles="JD 4S 3H",
    )
    for move in ("K to 2", "end", "take pile", "end"):
        game.play(move)
    mine, theirs = counts(game.view(0)), counts(game.view(1))
    assert (mine["hand"][9], mine["hand"].sum(), mine["holds"][9]) == (2, 5, 1)
    assert (ones(mine["centre"], 13), list(np.flatnonzero(mine["fits"]))) == ([2, 0, 0, 0], [0, 1, 3])
    assert list(mine["played"]) == [0, 2, 2, *[1] * 11]
    assert (ones(mine["pile_tops"], 14), ones(theirs["pile_tops"], 14)) == ([6, 4], [4, 6])
    assert (list(mine["hand_sizes"]), list(theirs["hand_sizes"])) == ([5, 2], [2, 5])
    assert (list(mine["to_move"]), list(theirs["to_move"])) == ([1, 0], [0, 1])
    assert (ones(mine["shown"], 14), ones(mine["shows"], 14), ones(theirs["shown"], 14)) == (
        [11],
        [11],
        [None],
    )
    assert not hn.rl.observe(game.view(1))["action_mask"].any()


def test_side_piles_are_read_from_the_top_down():
    game = hn.position("classic", hand="9S", sides=["2S 3S 4S 5S", "", "KD", ""])
    mine, theirs = counts(game.view(0)), counts(game.view(1))
    assert list(mine["side_sizes"]) == [4, 0, 1, 0, 0, 0, 0, 0]
    assert ones(mine["sides"], 14)[:7] == ones(theirs["sides"], 14)[12:19] == [5, 4, 3, None, None, None, 13]


@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        (hn.Rules(), "99e442176651"),
        (hn.Rules(players=3, jokers=2, any_higher=True), "f44a6381fd62"),
        (hn.Rules.preset("classic"), "9bc4237ee554"),
        (hn.Rules.preset("skipbo", any_start=True), "028ee67b10be"),
    ],
    ids=repr,
)
def test_version_1_never_changes(rules, digest):
    """People's trained weights depend on it. To change the encoding, raise its version and say so in the docs."""
    code = hn.rl.encoding(rules)
    found = hashlib.sha256(" ".join(map(str, code.moves)).encode())
    game = hn.Game(rules, deal=7)
    while not game.over and game.turns < 60:
        found.update(hn.rl.observe(game.view(1))["observation"].astype("<f4").tobytes())
        game.play(game.legal_moves[game.turns % 3 % len(game.legal_moves)])
    assert (code.version, found.hexdigest()[:12]) == (1, digest)


@pytest.mark.parametrize("style", ["hatred", "classic"])
def test_the_docs_list_the_fields_in_order_with_their_sizes(style):
    page = (Path(__file__).parents[2] / "docs" / "reinforcement-learning.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d*) ?\| (\d*) ?\|", page, re.MULTILINE)
    listed = [(row[0], int(size)) for row in rows if (size := row[1 if style == "hatred" else 2])]
    assert listed == [(name, span.stop - span.start) for name, span in hn.rl.encoding(style).fields.items()]


@pytest.mark.parametrize(
    ("given", "words"), [(hn.Game().view(None), "onlooker"), (hn.Game(), "View, not Game")]
)
def test_only_a_seats_view_is_observed(given, words):
    with pytest.raises(ValueError, match=words):
        hn.rl.observe(given)
