"""How much less a sample says when its cases come in clusters, such as one user's queries."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, stdtrit

Numbers = NDArray[np.float64]

# Where a sample has almost no variation it cannot show how alike a cluster's cases are. The
# estimate then leans on this correlation, which weighs as much as two informative cases.
_ASSUMED_CORRELATION = 0.2
_ASSUMED_WEIGHT = 2.0
# With clusters of hundreds, an uncapped guess would drown what the sample does show.
_MOST_ASSUMED_EFFECT = 10.0


@dataclass(frozen=True)
class Design:
    effect: float
    """The variance of a ratio, as a multiple of what independent cases would give."""
    freedom: float
    """Degrees of freedom. Infinite where every case is its own cluster."""

    @property
    def critical(self) -> float:
        """The multiplier for a two-sided 95% interval."""
        return float(ndtri(0.975) if np.isinf(self.freedom) else stdtrit(self.freedom, 0.975))


def design(residuals: Numbers, weights: Numbers, clusters: ArrayLike) -> Design:
    """The design effect from the bias-reduced (CR2) cluster variance, never below 1."""
    cases = len(residuals)
    _, member = np.unique(np.asarray(clusters), return_inverse=True)
    sizes = np.bincount(member)
    if len(sizes) == cases:
        return Design(1.0, float("inf"))
    typical_size = float(sizes @ sizes) / cases
    assumed = min(_MOST_ASSUMED_EFFECT, 1 + _ASSUMED_CORRELATION * (typical_size - 1))
    spread = float(residuals @ residuals)
    leverage = np.bincount(member, weights) / weights.sum()
    # Unequal clusters count as fewer equal ones.
    freedom = max(1.0, 1 / float(leverage @ leverage) - 1)
    if leverage.max() > 1 - 1e-9:
        return Design(assumed, cases - 1.0)
    if spread < 1e-18:
        return Design(assumed, freedom)
    between = float((np.bincount(member, residuals) ** 2 / (1 - leverage)).sum())
    observed = between / (spread * cases / (cases - 1))
    informative = min(spread**2 / float((residuals**4).sum()), len(sizes) - 1.0)
    blended = (informative * observed + _ASSUMED_WEIGHT * assumed) / (informative + _ASSUMED_WEIGHT)
    return Design(max(1.0, blended, observed), freedom)
