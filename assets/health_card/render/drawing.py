"""The chart engine: what a picture is made of, and how estimates are placed in its frame.

`charts.py` makes a `Drawing` from a version's weeks, and `plots.py` from a panel's picture.
templates/chart.html turns any `Drawing` into inline SVG.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from memcheckup.display import wording
from memcheckup.metrics.declaration import Metric
from memcheckup.stats.records import Estimate

WIDTH, HEIGHT = 330, 176
LEFT, RIGHT, TOP, BOTTOM = 52, 318, 10, 150

Scale = Callable[[float], float]


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    title: str
    span: tuple[float, float] | None = None
    """The heights of its interval's ends."""
    kind: str = "info"
    """Its status, which gives a week's dot its shape."""


@dataclass(frozen=True)
class Trace:
    name: str
    style: str
    """Its CSS class."""
    path: str
    dots: tuple[Dot, ...]


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    anchor: str
    lowered: bool = False
    """Its middle is at `y`, and not its foot."""


@dataclass(frozen=True, kw_only=True)
class Drawing:
    title: str
    caption: str
    height: int
    traces: tuple[Trace, ...]
    grid: str = ""
    labels: tuple[Label, ...] = ()
    ticks: tuple[tuple[str, Label], ...] = ()
    """Lines of the grid that have their own label."""
    limits: tuple[float, ...] = ()
    """The heights of a pass line's ends."""
    shaded: tuple[tuple[float, float], ...] = ()
    """The left edge and the width of each shaded band."""
    radius: float | None = None
    """Of dots whose shape shows their status. With None, each trace has a shape of its own."""


class ValueAxis:
    """The vertical axis of a metric. It reaches from 0 to every estimate and to `also`."""

    def __init__(
        self,
        metric: Metric,
        estimates: Iterable[Estimate],
        also: Sequence[float] = (),
        stop_at_one: bool = False,
    ) -> None:
        values = finite(0, *also, *(v for e in estimates for v in (e.value, e.low, e.high)))
        ticks = round_ticks(min(values), max(values))
        if stop_at_one and ticks[-1] > 1 >= max(values):
            ticks = round_ticks(min(values), 1)
        self._metric, self.y = metric, scale(ticks[0], ticks[-1], BOTTOM, TOP)
        self.ticks = [(self.y(tick), wording.exact(metric, tick)) for tick in ticks]

    def interval(self, found: Estimate) -> str:
        return wording.interval(self._metric, found.low, found.high)

    def dot(self, x: float, found: Estimate, title: str, kind: str = "info") -> Dot:
        span = (self.y(found.low or 0), self.y(found.high or 0)) if self.interval(found) else None
        return Dot(round(x, 1), self.y(found.value or 0), title, span, kind)


def trace(name: str, style: str, dots: Sequence[Dot | None], joined: bool = True) -> Trace:
    """A line through the dots, which breaks at each None."""
    return Trace(name, style, line_through(dots) if joined else "", tuple(filter(None, dots)))


def line_through(dots: Sequence[Dot | None]) -> str:
    pairs = zip((None, *dots), dots, strict=False)
    return "".join(f"{'L' if last else 'M'}{dot.x} {dot.y}" for last, dot in pairs if dot)


def rule_at(y: float) -> str:
    return f"M{LEFT} {y}H{RIGHT}"


def tick_at(x: float) -> str:
    return f"M{x} {BOTTOM}v5"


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
