"""The files of weights, and the trainers that write them."""

import numpy as np
import pytest

from hatred_nb.fast.classic import networks as classic_networks
from hatred_nb.fast.classic import training as classic_training
from hatred_nb.fast.hatred import networks as hatred_networks
from hatred_nb.fast.hatred import training as hatred_training
from hatred_nb.fast.weights import read_weights, write_weights


@pytest.mark.parametrize(
    ("networks", "file", "feature"),
    [
        (hatred_networks, hatred_networks.FILE, "play holds_king"),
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
    write_weights(tmp_path / "other.npz", parts)
    with pytest.raises(
        ValueError, match=rf"other\.npz was trained for other features.*\['{feature}[a-z ]*'\]"
    ):
        networks.network(tmp_path / "other.npz")


def test_weights_follow_their_features_into_another_order(tmp_path):
    write_weights(tmp_path / "some.npz", {"a": np.array([1.0]), "b": np.array([2.0, 3.0])})
    weights = np.zeros(3)
    read_weights(tmp_path / "some.npz", {"b": weights[:2], "a": weights[2:]})
    assert weights.tolist() == [2, 3, 1]


@pytest.mark.slow
def test_a_short_training_of_the_hatred_policy_learns_to_take_from_the_pile(tmp_path):
    hatred_training.main(["6", "--to", str(tmp_path / "new.npz")])
    before = hatred_networks.named_parts(hatred_training.train(0))
    after = hatred_networks.named_parts(hatred_networks.network(tmp_path / "new.npz"))
    assert after["take bias"] > before["take bias"]
    unmoved = [name for name in after if not np.abs(after[name] - before[name]).max() > 0]
    assert unmoved == ["take hand_is_short"]  # which no dealt game brings about


@pytest.mark.slow
def test_a_short_training_of_the_classic_network_learns_that_a_short_path_is_good(tmp_path):
    classic_training.main(["strict", "20", "--to", str(tmp_path / "new.npz")])
    before = classic_networks.named_parts(classic_training.train("strict", 0))
    after = classic_networks.named_parts(classic_networks.network(tmp_path / "new.npz")["rows"][0])
    assert [name for name in after if not np.abs(after[name] - before[name]).max() > 0] == []
    name = "own path length, by rival path length"
    gain = (after[name] - before[name])[:, :, 0] @ after["output"][0]
    assert gain[:3].sum() > gain[3:12].sum()
