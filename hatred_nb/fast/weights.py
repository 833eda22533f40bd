"""Weights on disk. A file holds each feature's weights under its name, so it cannot serve other features."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from hatred_nb.fast.layout import Array


def read_weights(file: Path, parts: Mapping[str, Array]) -> None:
    """Fill each part from the file, which must have just these names and shapes."""
    with np.load(file) as archive:
        stored = dict(archive)
    found, wanted = ({(name, part.shape) for name, part in some.items()} for some in (stored, parts))
    if differing := sorted({name for name, _ in found ^ wanted}):
        raise ValueError(
            f"{file.name} was trained for other features, so train it again. These differ: {differing}"
        )
    for name, part in parts.items():
        part[...] = stored[name]
