"""Gymnasium's spaces for an encoding. An action space knows the present mask, so that its samples are legal."""

from typing import Any

import numpy as np
from gymnasium import spaces

from hatred_nb.fast.layout import Array
from hatred_nb.rl.observations import Encoding


def observation_space(code: Encoding) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (code.size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(code.moves),), np.int8),
    )


class LegalActions(spaces.Discrete):
    """An action space whose ``sample()`` returns a legal action when it is given no mask."""

    mask: Array | None = None
    _sampled: Any = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        self._sampled = super().sample(self.mask)
        return self._sampled

    def up_to_date(self, action: Any) -> Any:
        """Replaces the latest sample with a legal action if a reset made it illegal: Gymnasium's tools sample
        before they reset.

        The sample is recognised by identity, so an equal number that an agent chose is never changed.
        """
        if action is None or action is not self._sampled or self.mask is None or self.mask[action]:
            return action
        legal = np.flatnonzero(self.mask)
        return legal[action % len(legal)]


class LegalBatches(spaces.MultiDiscrete):
    """With no mask, ``sample()`` gives a legal action for each game."""

    masks: Array | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is not None or probability is not None or self.masks is None:
            return super().sample(mask, probability)
        return ((1 + self.np_random.random(self.masks.shape)) * self.masks).argmax(axis=1)
