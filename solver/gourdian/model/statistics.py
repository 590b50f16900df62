"""Means over deals, with their errors."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]


def mean_and_error(by_deal: Numbers | None) -> tuple[float | None, float | None]:
    if by_deal is None or len(by_deal) == 0:
        return None, None
    error = float(by_deal.std(ddof=1) / np.sqrt(len(by_deal))) if len(by_deal) > 1 else None
    return float(by_deal.mean()), error
