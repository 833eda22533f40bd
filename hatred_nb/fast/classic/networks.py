"""The planner's trained networks: one for each way in which cards may fit."""

from functools import cache
from pathlib import Path

import numpy as np

from hatred_nb.engine.rules import Rules
from hatred_nb.fast.classic.kernels.planner import NETWORK
from hatred_nb.fast.layout import Array, aligned

FAMILIES = ("strict", "any_start", "any_higher")


def family_of(rules: Rules) -> str:
    return "any_higher" if rules.any_higher else "any_start" if rules.any_start else "strict"


def file_of(family: str) -> Path:
    return Path(__file__).with_name(f"weights_{family}.npy")


@cache
def network(family: str) -> Array:
    """An array of one NETWORK."""
    networks = aligned(NETWORK)
    networks["rows"][0] = np.load(file_of(family))
    return networks
