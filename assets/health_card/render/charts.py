"""The geometry of the weekly charts. templates/chart.html draws them as inline SVG."""

from dataclasses import dataclass
from datetime import date, timedelta

from memcheckup.assets.health_card.render.axes import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Scale,
    finite,
    round_ticks,
    scale,
)
from memcheckup.display import layout, wording
from memcheckup.lang import N_, _, commas, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.declaration import Metric
from memcheckup.schema.card import MetricResult, VersionCard
from memcheckup.stats.records import Estimate

_DATES = 4
_BETTER = {"higher": N_("higher is better"), "lower": N_("lower is better"), "neither": ""}


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    span: tuple[float, float] | None
    kind: str
    title: str


@dataclass(frozen=True)
class Series:
    role: str
    path: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    series: tuple[Series, ...]
    values: tuple[tuple[float, str], ...]
    dates: tuple[tuple[float, str], ...]
    lines: tuple[float, ...]
    """The heights of the pass line's ends."""
    shaded: tuple[tuple[float, float], ...]
    """The left edge and width of each run of simulated weeks."""
    radius: float


@dataclass(frozen=True)
class _Sample:
    week: date
    estimate: Estimate
    kind: str = "info"
    tags: tuple[str, ...] = ()
    source: str = ""
    """Neighbouring weeks are joined only where this is the same."""


def online(version: VersionCard) -> list[Chart]:
    """The version against control. Counts have no chart, since the arms differ in size."""
    weeks = {date.fromisoformat(key): week for key, week in sorted(version.weeks.items())}
    charts = []
    for metric in layout.in_order(each for week in weeks.values() for each in week.metrics):
        own, control = [], []
        for day, week in weeks.items():
            if (found := week.metrics.get(metric.id)) is None:
                continue
            tags = (layout.SIMULATED,) if week.simulated else ()
            # A figure with no line of its own is still doubtful in, say, a week that is not full.
            kind = wording.mark(found).kind
            kind = "inconclusive" if kind == "info" and found.doubts else kind
            own.append(_Sample(day, found, kind, tags))
            arm = Estimate(
                value=found.control,
                low=found.control_low,
                high=found.control_high,
                n=found.control_n or 0,
            )
            control.append(_Sample(day, arm, tags=(N_("control"), *tags)))
        if metric.unit != "count" and any(map(_drawable, own)):
            arms = {"control": control, "version": own}
            charts.append(_chart(metric, version, list(weeks), arms))
    return charts


def task_gain(version: VersionCard) -> Chart | None:
    """The last A/B of each week. The line breaks where the system changed."""
    runs = {run.week: run for run in sorted(version.history, key=lambda run: run.time)}
    samples = [
        _Sample(week, run.task_gain, source=run.fingerprint) for week, run in sorted(runs.items())
    ]
    if not any(map(_drawable, samples)):
        return None
    return _chart(METRICS["task_gain"], version, sorted(runs), {"version": samples})


def _drawable(sample: _Sample) -> bool:
    return bool(finite(sample.estimate.value))


@dataclass(frozen=True)
class _Grid:
    first: date
    slot: float
    """The width of a week."""
    y: Scale

    def x(self, week: date) -> float:
        return round(LEFT + ((week - self.first).days / 7 + 0.5) * self.slot, 1)


def _chart(
    metric: Metric, version: VersionCard, weeks: list[date], arms: dict[str, list[_Sample]]
) -> Chart:
    arms = {role: kept for role, arm in arms.items() if (kept := list(filter(_drawable, arm)))}
    current = version.metrics.get(metric.id)
    line = current.line if current and current.line and not current.line.relative else None
    ends = finite(line.min, line.max) if line else []
    estimates = [sample.estimate for arm in arms.values() for sample in arm]
    values = finite(0, *ends, *(each for e in estimates for each in (e.value, e.low, e.high)))
    ticks = round_ticks(min(values), max(values))
    count = (weeks[-1] - weeks[0]).days // 7 + 1
    grid = _Grid(weeks[0], (RIGHT - LEFT) / count, scale(ticks[0], ticks[-1], BOTTOM, TOP))
    # The arms stand a little apart, so that neither interval hides the other.
    shift = min(3.5, grid.slot / 5) if len(arms) > 1 else 0
    fake = [sample.week for sample in arms["version"] if layout.SIMULATED in sample.tags]
    dated = [weeks[0] + timedelta(weeks=at) for at in range(0, count, -(-count // _DATES))]
    caption = [
        translate(_BETTER[metric.better]),
        _("pass line {line}", line=wording.line(metric, line)) if line else "",
        (_("simulated") if len(fake) == len(arms["version"]) else _("part simulated")) * bool(fake),
    ]
    return Chart(
        title=layout.label(metric, version),
        caption=commas(caption),
        series=tuple(
            _series(metric, role, arm, grid, -shift if role == "control" else shift)
            for role, arm in arms.items()
        ),
        values=tuple((grid.y(tick), wording.exact(metric, tick)) for tick in ticks),
        dates=tuple((grid.x(week), wording.day(week)) for week in dated),
        lines=tuple(map(grid.y, ends)),
        shaded=_shaded(fake, grid),
        radius=round(min(3.6, max(2.0, grid.slot / 3)), 1),
    )


def _series(metric: Metric, role: str, arm: list[_Sample], grid: _Grid, shift: float) -> Series:
    points, path = [], []
    last: _Sample | None = None
    for sample in arm:
        found = sample.estimate
        x, y = round(grid.x(sample.week) + shift, 1), grid.y(found.value or 0)
        joined = last and (sample.week - last.week).days == 7 and sample.source == last.source
        path.append(f"{'L' if joined else 'M'}{x} {y}")
        spread = wording.interval(metric, found.low, found.high)
        span = (grid.y(found.low or 0), grid.y(found.high or 0)) if spread else None
        line = found.line if isinstance(found, MetricResult) else None
        facts = (wording.figure(metric, found.value, line), spread, f"n={found.n:,}")
        title = commas((*facts, *map(translate, sample.tags), wording.MARKS[sample.kind].word))
        title = _("Week of {week}: {facts}", week=sample.week, facts=title)
        points.append(Point(x, y, span, sample.kind, title))
        last = sample
    return Series(role, "".join(path), tuple(points))


def _shaded(weeks: list[date], grid: _Grid) -> tuple[tuple[float, float], ...]:
    step = timedelta(weeks=1)
    firsts = [grid.x(week) for week in weeks if week - step not in weeks]
    lasts = [grid.x(week) for week in weeks if week + step not in weeks]
    return tuple(
        (round(first - grid.slot / 2, 1), round(last - first + grid.slot, 1))
        for first, last in zip(firsts, lasts, strict=True)
    )
