"""The frame and the scales that the weekly charts and the panels' plots share."""

import math
from collections.abc import Callable

WIDTH, HEIGHT = 330, 176
LEFT, RIGHT, TOP, BOTTOM = 52, 318, 10, 150

Scale = Callable[[float], float]


def scale(low: float, high: float, start: float, end: float) -> Scale:
    """Places `low` at `start` and `high` at `end`. A value beyond them stays at the edge."""

    def place(value: float) -> float:
        share = (min(max(value, low), high) - low) / (high - low) if high > low else 0.5
        return round(start + share * (end - start), 1)

    return place


def finite(*values: float | None) -> list[float]:
    """Those that can be drawn."""
    return [value for value in values if value is not None and math.isfinite(value)]


def round_ticks(low: float, high: float) -> list[float]:
    """Round values that reach from `low` to `high` in a few steps."""
    high = high if high - low > 1e-9 else low + 1
    power = math.floor(math.log10((high - low) / 4))
    steps = (size * 10.0**power for size in (1, 2, 2.5, 5, 10))
    step = next(step for step in steps if 4 * step >= (high - low) * 0.999)
    first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
    return [round(at * step, 1 - power) for at in range(first, last + 1)]
