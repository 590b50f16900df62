"""The action space."""

from typing import Any

import numpy as np
from gymnasium import spaces


class Actions(spaces.Discrete):
    """`Discrete`, but quick to sample with a mask, which otherwise takes three times as long as a step.

    It draws the very actions that `Discrete` would, so a copy goes on as its original does.
    """

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        fits = isinstance(mask, np.ndarray) and mask.dtype == np.int8 and mask.shape == (self.n,)
        if fits and probability is None and len(allowed := mask.view(bool).nonzero()[0]):
            action: np.int64 = allowed[self.np_random.integers(len(allowed))]
            return action
        return super().sample(mask, probability)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as a plain `Discrete`, so that a model saved with its spaces loads without Gourdian."""
        return spaces.Discrete, (self.n,), vars(self)
