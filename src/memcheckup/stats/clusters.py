"""Design effects: how much less a sample shows when its cases come in clusters, such as users."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from memcheckup.stats import special

Numbers = NDArray[np.float64]
NORMAL = 1.959963984540054

# A sample with few failures cannot show how alike a user's cases are: the user who fails them all
# may be the one that it lacks. This correlation is then assumed.
_ASSUMED_CORRELATION = 0.3
# With clusters of hundreds, an uncapped guess would drown what the sample does show.
_MOST_ASSUMED_EFFECT = 10.0


@dataclass(frozen=True)
class DesignEffect:
    """A sample's design effect: its variance, as a multiple of that of independent cases."""

    observed: float | None
    """The sample's own effect. None where it has one cluster, or no variation."""
    assumed: float
    """The effect that clusters of this size would have at an assumed correlation."""
    freedom: float
    """Degrees of freedom. Infinite where every case is its own cluster."""

    @property
    def critical(self) -> float:
        """The multiplier for a two-sided 95% interval."""
        return NORMAL if math.isinf(self.freedom) else float(special.stdtrit(self.freedom, 0.975))

    @property
    def effect(self) -> float:
        return self.assumed if self.observed is None else self.observed

    @property
    def stretch(self) -> float:
        """The squared multiplier of an independent sample's standard error. Clustering never
        makes an interval narrower."""
        return max(NORMAL**2, self.critical**2 * self.effect)


def design_effect(residuals: Numbers, weights: Numbers, clusters: ArrayLike) -> DesignEffect:
    """Estimate the design effect of a ratio, from the bias-reduced (CR2) cluster variance."""
    cases, total = len(residuals), float(weights.sum())
    _, member = np.unique(np.asarray(clusters), return_inverse=True)
    leverage = np.bincount(member, weights) / total
    if len(leverage) == cases:
        return DesignEffect(1.0, 1.0, math.inf)
    concentration = float(leverage @ leverage)
    typical_size = max(1.0, total * concentration)
    assumed = min(_MOST_ASSUMED_EFFECT, 1 + _ASSUMED_CORRELATION * (typical_size - 1))
    if leverage.max() > 1 - 1e-9:
        return DesignEffect(None, assumed, cases - 1.0)
    # Unequal clusters count as fewer equal ones.
    freedom = max(1.0, 1 / concentration - 1)
    spread = float(residuals @ residuals)
    if spread < 1e-18:
        return DesignEffect(None, assumed, freedom)
    between = float((np.bincount(member, residuals) ** 2 / (1 - leverage)).sum())
    return DesignEffect(between / (spread * cases / (cases - 1)), assumed, freedom)
