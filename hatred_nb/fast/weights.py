"""Reads a network's weights. A file stores them by feature name, so weights for other features are refused."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from hatred_nb.fast.layout import Array


def read_weights(file: Path, parts: Mapping[str, Array]) -> None:
    """Fills each array of ``parts`` from the file, which must have exactly these names and shapes."""
    with np.load(file) as archive:
        stored = dict(archive)
    found, wanted = ({(name, part.shape) for name, part in some.items()} for some in (stored, parts))
    if differing := sorted({name for name, _ in found ^ wanted}):
        raise ValueError(
            f"{file.name} was trained for other features, so train it again. These differ: {differing}"
        )
    for name, part in parts.items():
        part[...] = stored[name]
