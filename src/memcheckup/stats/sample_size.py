"""Estimates how many more cases, from new users, would take an interval clear of a pass line.

The value will move as cases are added. The usual power formula treats it as the true value, and so
promises too much. Here the true value is as uncertain as the interval says, and ending on either
side of the line counts as clear.
"""

import math
from collections.abc import Callable, Sequence

from memcheckup.stats import special
from memcheckup.stats.clusters import NORMAL
from memcheckup.stats.records import Estimate

_CHANCE = 0.7
# Even a value on its line is settled with that chance by 26 times the cases, and so by this many.
_MOST_GROWTH = 100


def to_clear(estimate: Estimate, edges: Sequence[float], bounded: bool) -> int | None:
    """How many more cases until the interval holds none of `edges`. None if it cannot be said.

    A `bounded` figure lies between 0 and 1.
    """
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return None
    gaps = []
    for edge in edges:
        end = low if edge < value else high
        reach = abs(end - value)
        if bounded and 0 < end < 1:
            # A score interval tests the edge with the variance that the edge would have.
            reach *= math.sqrt(edge * (1 - edge) / (end * (1 - end)))
        if reach > 0:
            gaps.append(abs(edge - value) / reach)

    def straddling(shrunk: float) -> float:
        return sum(_between(gap - shrunk, gap + shrunk, shrunk) for gap in gaps)

    return _fewest(estimate.n, straddling)


def to_clear_zero(estimate: Estimate, least: float | None) -> int | None:
    """How many more cases until a gain is under `least`, or its interval is clear of zero."""
    value, low = estimate.value, estimate.low
    if value is None or low is None or value <= max(low, 0):
        return None
    reach = value - low
    start = -math.inf if least is None else (least - value) / reach
    return _fewest(estimate.n, lambda shrunk: _between(start, shrunk - value / reach, shrunk))


def _between(start: float, end: float, shrunk: float) -> float:
    """The chance that the value moves by an amount in this range, in units of today's reach,
    while the reach shrinks to `shrunk`."""
    deviation = math.sqrt(1 - shrunk**2) / NORMAL
    return max(0.0, float(special.ndtr(end / deviation) - special.ndtr(start / deviation)))


def _fewest(cases: int, still_open: Callable[[float], float]) -> int | None:
    """The first number with two significant digits that is enough."""
    more = 1
    while 0 < more <= _MOST_GROWTH * cases:
        if still_open(math.sqrt(cases / (cases + more))) <= 1 - _CHANCE:
            return more
        more += 10 ** max(0, len(str(more)) - 2)
    return None
