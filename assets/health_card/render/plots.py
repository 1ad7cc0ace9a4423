"""The plots and radars of the card's panels, as drawings."""

import math
from collections.abc import Callable, Sequence

from memcheckup.assets.health_card.render import drawing
from memcheckup.assets.health_card.render.drawing import (
    BOTTOM,
    LEFT,
    RIGHT,
    Dot,
    Drawing,
    Label,
    Trace,
    ValueAxis,
    finite,
    round_ticks,
    scale,
)
from memcheckup.display import wording
from memcheckup.display.panel import MOST_CURVES, Plot, Radar
from memcheckup.stats.records import Estimate

_INSET = 12
_CENTRE, _RADIUS = (165, 112), 84
_RINGS = (0.25, 0.5, 0.75, 1.0)


def draw(picture: Plot | Radar) -> Drawing:
    return _plot(picture) if isinstance(picture, Plot) else _radar(picture)


def _plot(plot: Plot) -> Drawing:
    curves = [
        [(x, e) for x, e in sorted(curve.points, key=lambda point: point[0]) if _placed(plot, x)]
        for curve in plot.curves
    ]
    points = [(x, e) for curve in curves for x, e in curve if finite(e.value)]
    bounded = plot.metric.unit in ("share", "score")
    axis = ValueAxis(plot.metric, (found for _, found in points), stop_at_one=bounded)
    places = [x for x, _ in points] or [1.0]
    ticks = [tick for tick in plot.x_ticks or _x_ticks(plot, places) if _placed(plot, tick[0])]
    warp: Callable[[float], float] = math.log if plot.log_x else float
    reach = [warp(x) for x in (*places, *(x for x, _ in ticks))]
    along = scale(min(reach), max(reach), LEFT + _INSET, RIGHT - _INSET)
    names = dict(ticks)

    def dot(at: int, x: float, found: Estimate) -> Dot:
        # Joined curves stand a little apart, so that no interval hides another.
        shift = (at - (len(curves) - 1) / 2) * min(3, 10 / len(curves)) * plot.joined
        spread = axis.interval(found)
        facts = (wording.figure(plot.metric, found.value), spread, f"n={found.n:,}" * bool(found.n))
        where = f"{plot.curves[at].name}, {plot.x_label} {names.get(x, f'{x:,.5g}')}"
        title = f"{where}: {', '.join(filter(None, facts))}"
        return axis.dot(along(warp(x)) + shift, found, title)

    traces = []
    for at, curve in enumerate(curves):
        dots = [dot(at, x, found) if finite(found.value) else None for x, found in curve]
        traces.append(drawing.trace(plot.curves[at].name, _style(at), dots, plot.joined))
    labels = [Label(LEFT - 6, y + 4, text, "end") for y, text in axis.ticks]
    labels += [Label(along(warp(x)), BOTTOM + 17, text, "middle") for x, text in ticks]
    labels.append(Label((LEFT + RIGHT) / 2, BOTTOM + 34, plot.x_label, "middle"))
    grid = [drawing.rule_at(y) for y, _ in axis.ticks]
    grid += [drawing.tick_at(along(warp(x))) for x, _ in ticks]
    return Drawing(
        title=plot.title,
        caption=plot.caption,
        height=BOTTOM + 40,
        traces=tuple(traces),
        grid="".join(grid),
        labels=tuple(labels),
    )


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
    traces: list[Trace] = []
    for name, scores in radar.shapes:
        dots = [
            None
            if score is None or not finite(score)
            else Dot(*at(axis, min(1, max(0, score))), f"{name}, {radar.axes[axis]}: {score:.2f}")
            for axis, score in enumerate(scores)
        ]
        outline = drawing.line_through([*dots, *dots[:1]])
        traces.append(Trace(name, _style(len(traces)), outline, tuple(filter(None, dots))))
    return Drawing(
        title=radar.title,
        caption=radar.caption,
        height=2 * _CENTRE[1],
        traces=tuple(traces),
        grid="".join(rings + spokes),
        labels=tuple(labels),
    )


def _style(at: int) -> str:
    return f"curve-{at % MOST_CURVES}"


def _placed(plot: Plot, x: float) -> bool:
    return math.isfinite(x) and (x > 0 or not plot.log_x)
