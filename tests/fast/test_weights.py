"""The files of weights, and the trainers that write them."""

import numpy as np
import pytest

import hatred_nb as hn
from hatred_nb.fast.classic import networks as classic_networks
from hatred_nb.fast.hatred import networks as hatred_networks
from hatred_nb.fast.hatred import search
from hatred_nb.fast.weights import read_weights
from tests.bots.test_search import chances_against_greedy
from tools.training import classic as classic_training
from tools.training import hatred as hatred_training

ONLY_IN_VARIANTS = {
    *("is_joker", "jokers_held", "jokers_unseen", "ranks_skipped", "blocked", "any_start", "pile_lead"),
    *("takes_last", "takes_last_after", "aces_held", "aces_left", "open_piles_after"),
}


@pytest.mark.parametrize(
    ("networks", "file", "feature"),
    [
        *(
            (hatred_networks, hatred_networks.file_of(name), "holds_king")
            for name in hatred_networks.FAMILIES
        ),
        *(
            (classic_networks, classic_networks.file_of(name), "players")
            for name in classic_networks.FAMILIES
        ),
    ],
)
@pytest.mark.parametrize("change", ["dropped", "added", "resized"])
def test_weights_for_other_features_are_refused_by_name(tmp_path, networks, file, feature, change):
    networks.network(file)
    with np.load(file) as archive:
        parts = dict(archive)
    if change == "dropped":
        del parts[feature]
    elif change == "added":
        parts[f"{feature} twice"] = parts[feature]
    else:
        parts[feature] = parts[feature][:1]  # which numpy would spread over the whole part
    np.savez(tmp_path / "other.npz", **parts)
    with pytest.raises(
        ValueError, match=rf"other\.npz was trained for other features.*\['{feature}[a-z ]*'\]"
    ):
        networks.network(tmp_path / "other.npz")


def test_weights_follow_their_features_into_another_order(tmp_path):
    np.savez(tmp_path / "some.npz", **{"a": np.array([1.0]), "b": np.array([2.0, 3.0])})
    weights = np.zeros(3)
    read_weights(tmp_path / "some.npz", {"b": weights[:2], "a": weights[2:]})
    assert weights.tolist() == [2, 3, 1]


@pytest.mark.slow
def test_a_short_training_of_the_hatred_policy_moves_every_weight_and_plays_better(tmp_path, monkeypatch):
    hatred_training.main(["plain", "30", "--to", str(tmp_path / "new.npz")])
    before, after = hatred_training.train("plain", 0), hatred_networks.network(tmp_path / "new.npz")
    parts = [hatred_networks.named_parts(weights) for weights in (before, after)]
    assert {name for name in parts[0] if np.allclose(parts[0][name], parts[1][name])} <= ONLY_IN_VARIANTS
    chances = []
    for weights in (before, after):
        monkeypatch.setattr(search, "network_for", lambda rules, weights=weights: weights)
        chances.append(chances_against_greedy("hatred", True))
    assert chances[1] > chances[0] + 0.1


@pytest.mark.parametrize(
    ("options", "family"),
    [
        ({"decks": 1, "pile_size": 10}, "plain"),
        ({"jokers": 1}, "jokers"),
        ({"jokers": 1, "any_start": True}, "any_start"),
        ({"any_higher": True}, "any_higher"),
        ({"players": 3}, None),
    ],
)
def test_rules_get_the_narrowest_hatred_network_that_takes_them_in(options, family):
    assert hatred_networks.family_of(hn.Rules(**options)) == family


@pytest.mark.slow
def test_a_short_training_of_the_classic_network_learns_that_a_short_path_is_good(tmp_path):
    classic_training.main(["strict", "20", "--to", str(tmp_path / "new.npz")])
    before = classic_networks.named_parts(classic_training.train("strict", 0))
    after = classic_networks.named_parts(classic_networks.network(tmp_path / "new.npz")["rows"][0])
    assert [name for name in after if not np.abs(after[name] - before[name]).max() > 0] == []
    name = "own path length, by rival path length"
    gain = (after[name] - before[name])[:, :, 0] @ after["output"][0]
    assert gain[:3].sum() > gain[3:12].sum()
