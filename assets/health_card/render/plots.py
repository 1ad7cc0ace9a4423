"""The geometry of a panel's pictures. templates/panel.html draws them as inline SVG."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from memcheckup.assets.health_card.render.axes import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    finite,
    round_ticks,
    scale,
)
from memcheckup.display import wording
from memcheckup.display.panel import Plot, Radar
from memcheckup.stats.records import Estimate

_INSET = 12
_CENTRE, _RADIUS = (165, 112), 84
_RINGS = (0.25, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    title: str
    span: tuple[float, float] | None = None


@dataclass(frozen=True)
class Trace:
    name: str
    path: str
    dots: tuple[Dot, ...]


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    anchor: str


@dataclass(frozen=True)
class Drawing:
    height: int
    grid: str
    labels: tuple[Label, ...]
    traces: tuple[Trace, ...]


def draw(picture: Plot | Radar) -> Drawing:
    return _plot(picture) if isinstance(picture, Plot) else _radar(picture)


def _plot(plot: Plot) -> Drawing:
    curves = [
        [(x, e) for x, e in sorted(curve.points, key=lambda point: point[0]) if _placed(plot, x)]
        for curve in plot.curves
    ]
    points = [(x, e) for curve in curves for x, e in curve if finite(e.value)]
    values = [0.0, *(v for _, e in points for v in finite(e.value, e.low, e.high))]
    heights = round_ticks(min(values), max(values))
    if plot.metric.unit in ("share", "score"):
        heights = round_ticks(min(values), 1) if heights[-1] > 1 >= max(values) else heights
    places = [x for x, _ in points] or [1.0]
    ticks = [tick for tick in plot.x_ticks or _x_ticks(plot, places) if _placed(plot, tick[0])]
    warp: Callable[[float], float] = math.log if plot.log_x else float
    reach = [warp(x) for x in (*places, *(x for x, _ in ticks))]
    along = scale(min(reach), max(reach), LEFT + _INSET, RIGHT - _INSET)
    y = scale(heights[0], heights[-1], BOTTOM, TOP)
    names = dict(ticks)

    def dot(at: int, x: float, found: Estimate) -> Dot:
        # Joined curves stand a little apart, so that no interval hides another.
        shift = (at - (len(curves) - 1) / 2) * min(3, 10 / len(curves)) * plot.joined
        spread = wording.interval(plot.metric, found.low, found.high)
        facts = (wording.figure(plot.metric, found.value), spread, f"n={found.n:,}" * bool(found.n))
        where = f"{plot.curves[at].name}, {plot.x_label} {names.get(x, f'{x:,.5g}')}"
        span = (y(found.low or 0), y(found.high or 0)) if spread else None
        title = f"{where}: {', '.join(filter(None, facts))}"
        return Dot(round(along(warp(x)) + shift, 1), y(found.value or 0), title, span)

    traces = []
    for at, curve in enumerate(curves):
        dots = [dot(at, x, found) if finite(found.value) else None for x, found in curve]
        path = _path(dots) if plot.joined else ""
        traces.append(Trace(plot.curves[at].name, path, tuple(filter(None, dots))))
    labels = [Label(LEFT - 6, y(h) + 4, wording.exact(plot.metric, h), "end") for h in heights]
    labels += [Label(along(warp(x)), BOTTOM + 17, text, "middle") for x, text in ticks]
    labels.append(Label((LEFT + RIGHT) / 2, BOTTOM + 34, plot.x_label, "middle"))
    grid = [f"M{LEFT} {y(height)}H{RIGHT}" for height in heights]
    grid += [f"M{along(warp(x))} {BOTTOM}v5" for x, _ in ticks]
    return Drawing(BOTTOM + 40, "".join(grid), tuple(labels), tuple(traces))


def _x_ticks(plot: Plot, places: Sequence[float]) -> list[tuple[float, str]]:
    if plot.log_x:
        first, last = math.floor(math.log10(min(places))), math.ceil(math.log10(max(places)))
        ticks = [10.0**power for power in range(first, last + 1)]
    else:
        ticks = round_ticks(min(0, *places), max(places))
    return [(tick, f"{tick:,.10g}") for tick in ticks]


def _radar(radar: Radar) -> Drawing:
    def at(axis: int, share: float) -> tuple[float, float]:
        angle, far = math.tau * axis / len(radar.axes), _RADIUS * share
        x, y = _CENTRE[0] + far * math.sin(angle), _CENTRE[1] - far * math.cos(angle)
        return round(x, 1), round(y, 1)

    axes = range(len(radar.axes))
    rings = ["M" + "L".join("{} {}".format(*at(a, ring)) for a in axes) + "Z" for ring in _RINGS]
    spokes = ["M{} {}L{} {}".format(*_CENTRE, *at(axis, 1)) for axis in axes]
    labels = []
    for axis, text in enumerate(radar.axes):
        x, y = at(axis, 1.1)
        side = x - _CENTRE[0]
        anchor = "middle" if abs(side) < 10 else "start" if side > 0 else "end"
        labels.append(Label(x, round(y + 4 + (y - _CENTRE[1]) / 20, 1), text, anchor))
    traces = []
    for name, scores in radar.shapes:
        dots = [
            None
            if score is None or not finite(score)
            else Dot(*at(axis, min(1, max(0, score))), f"{name}, {radar.axes[axis]}: {score:.2f}")
            for axis, score in enumerate(scores)
        ]
        traces.append(Trace(name, _path([*dots, *dots[:1]]), tuple(filter(None, dots))))
    return Drawing(2 * _CENTRE[1], "".join(rings + spokes), tuple(labels), tuple(traces))


def _path(dots: Sequence[Dot | None]) -> str:
    """The line breaks where there is no value."""
    pairs = zip((None, *dots), dots, strict=False)
    return "".join(f"{'L' if last else 'M'}{dot.x} {dot.y}" for last, dot in pairs if dot)


def _placed(plot: Plot, x: float) -> bool:
    return math.isfinite(x) and (x > 0 or not plot.log_x)
