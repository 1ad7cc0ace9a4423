"""Simulated suites whose true figures are known, for interval_coverage.py and the tests.

Each user has a rate of their own, drawn around the true one. Every function returns the truth and
then its estimator's columns, each with one row for each simulated run and one column for each case.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

Table = NDArray[np.float64]
Sample = tuple[float, *tuple[Table, ...]]

UNEQUAL = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 12, 15, 20)
SUITES = {f"22 × {each}": (each,) * 22 for each in (2, 3, 6, 10)} | {"unequal": UNEQUAL}
_GAINS = 1 / np.log2(np.arange(2, 6) + 1)
_GUESS = 0.25


@dataclass(frozen=True)
class World:
    draw: np.random.Generator
    sizes: tuple[int, ...]
    """Each user's number of cases."""
    rate: float
    correlation: float
    runs: int

    @property
    def users(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def uniform(self) -> Table:
        return self.draw.random((self.runs, sum(self.sizes)))

    def rates(self, mean: float) -> Table:
        """For each case, its user's rate."""
        means = np.full((self.runs, len(self.sizes)), mean)
        return self.around(means, self.correlation)[:, self.users]

    def around(self, means: Table, correlation: float) -> Table:
        """Rates under which two yes-or-no outcomes have this correlation."""
        if not correlation:
            return means
        weight, inside = 1 / correlation - 1, np.clip(means, 1e-9, 1 - 1e-9)
        return self.draw.beta(inside * weight, (1 - inside) * weight)

    def normal(self) -> Table:
        shared = self.draw.normal(size=(self.runs, len(self.sizes)))[:, self.users]
        own = self.draw.normal(size=shared.shape)
        return self.correlation**0.5 * shared + (1 - self.correlation) ** 0.5 * own


Scorer = Callable[[World, Table, Table], Table]
"""Scores with the given means. The second table is the cases' luck, which two arms may share."""


def once(world: World, rates: Table, luck: Table) -> Table:
    return (luck < rates).astype(float)


def thrice(world: World, rates: Table, luck: Table) -> Table:
    """The mean of three tries, each of which comes out afresh three times in ten."""
    tries = [np.where(world.uniform() < 0.3, world.uniform(), luck) < rates for _ in range(3)]
    return np.sum(tries, axis=0) / 3


def ndcg(world: World, rates: Table, luck: Table) -> Table:
    """The gain of one gold item, which comes first, at ranks 2 to 5, or not at all."""
    lower = rates * (1 - rates)
    first = rates - _GAINS.mean() * lower
    rank = np.clip((luck - first) / np.maximum(lower, 1e-12) * 4, -1, 4)
    return np.array([1, *_GAINS, 0])[np.floor(rank).astype(int) + 1]


def share(world: World, score: Scorer) -> Sample:
    scores = score(world, world.rates(world.rate), world.uniform())
    return world.rate, scores, np.ones_like(scores)


def pooled(world: World) -> Sample:
    """Useful results ÷ results, where a query returns one to five."""
    returned = np.ceil(5 * world.uniform())
    useful = world.draw.binomial(returned.astype(int), world.around(world.rates(world.rate), 0.2))
    return world.rate, useful.astype(float), returned


def ratio(world: World) -> Sample:
    """Memories ÷ turns, where one to three turns state a fact and `rate` of the repeats stay."""
    repeats = np.floor(3 * world.uniform())
    kept = world.draw.binomial(repeats.astype(int), world.rates(world.rate))
    return (1 + world.rate) / 2, 1.0 + kept, 1 + repeats


def tokens(world: World) -> Sample:
    sizes = 100 * np.exp(0.5 * world.normal())
    return 100 * np.exp(0.125), sizes, np.ones_like(sizes)


def latency(world: World, level: float) -> Sample:
    return 50 * np.exp(0.6 * ndtri(level)), 50 * np.exp(0.6 * world.normal())


def gain(world: World, score: Scorer) -> Sample:
    """One arm at `rate` and one that guesses among four options. Half the cases share luck."""
    luck = world.uniform()
    other = np.where(world.uniform() < 0.5, luck, world.uniform())
    arms = score(world, world.rates(world.rate), luck), score(world, world.rates(_GUESS), other)
    return world.rate - _GUESS, *arms


def loss(world: World, score: Scorer) -> Sample:
    """A version that loses `rate` of what an older one at 0.8 had, and wins nothing."""
    old, luck = world.rates(0.8), world.uniform()
    new = old * (1 - world.rates(world.rate))
    return -0.8 * world.rate, score(world, new, luck), score(world, old, luck)


def alike(world: World, score: Scorer) -> Sample:
    """Two versions that are as good as each other, though not for every user."""
    common, luck = world.rates(world.rate), world.uniform()
    other = np.where(world.uniform() < 0.7, luck, world.uniform())
    first, second = (0.6 * common + 0.4 * world.rates(world.rate) for _ in range(2))
    return 0.0, score(world, first, luck), score(world, second, other)
