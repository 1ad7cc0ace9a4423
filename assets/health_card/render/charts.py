"""The weekly charts of a version, as drawings."""

from dataclasses import dataclass
from datetime import date, timedelta

from memcheckup.assets.health_card.render import drawing
from memcheckup.assets.health_card.render.drawing import (
    BOTTOM,
    HEIGHT,
    LEFT,
    RIGHT,
    Dot,
    Drawing,
    Label,
    Trace,
    ValueAxis,
    finite,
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
class _Sample:
    week: date
    estimate: Estimate
    kind: str = "info"
    tags: tuple[str, ...] = ()
    source: str = ""
    """Neighbouring weeks are joined only where this is the same."""


def online(version: VersionCard) -> list[Drawing]:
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


def task_gain(version: VersionCard) -> Drawing | None:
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

    def x(self, week: date) -> float:
        return round(LEFT + ((week - self.first).days / 7 + 0.5) * self.slot, 1)


def _chart(
    metric: Metric, version: VersionCard, weeks: list[date], arms: dict[str, list[_Sample]]
) -> Drawing:
    arms = {role: kept for role, arm in arms.items() if (kept := list(filter(_drawable, arm)))}
    current = version.metrics.get(metric.id)
    line = current.line if current and current.line and not current.line.relative else None
    ends = finite(line.min, line.max) if line else []
    axis = ValueAxis(metric, (sample.estimate for arm in arms.values() for sample in arm), ends)
    count = (weeks[-1] - weeks[0]).days // 7 + 1
    grid = _Grid(weeks[0], (RIGHT - LEFT) / count)
    # The arms stand a little apart, so that neither interval hides the other.
    shift = min(3.5, grid.slot / 5) if len(arms) > 1 else 0
    fake = [sample.week for sample in arms["version"] if layout.SIMULATED in sample.tags]
    dated = [weeks[0] + timedelta(weeks=at) for at in range(0, count, -(-count // _DATES))]
    caption = [
        translate(_BETTER[metric.better]),
        _("pass line {line}", line=wording.line(metric, line)) if line else "",
        (_("simulated") if len(fake) == len(arms["version"]) else _("part simulated")) * bool(fake),
    ]
    ticks = [(drawing.rule_at(y), Label(LEFT - 6, y, text, "end", True)) for y, text in axis.ticks]
    for x, week in zip(map(grid.x, dated), dated, strict=True):
        ticks.append((drawing.tick_at(x), Label(x, BOTTOM + 18, wording.day(week), "middle")))
    return Drawing(
        title=layout.label(metric, version),
        caption=commas(caption),
        height=HEIGHT,
        traces=tuple(
            _trace(metric, role, arm, grid, axis, -shift if role == "control" else shift)
            for role, arm in arms.items()
        ),
        ticks=tuple(ticks),
        limits=tuple(map(axis.y, ends)),
        shaded=_shaded(fake, grid),
        radius=round(min(3.6, max(2.0, grid.slot / 3)), 1),
    )


def _trace(
    metric: Metric, role: str, arm: list[_Sample], grid: _Grid, axis: ValueAxis, shift: float
) -> Trace:
    dots: list[Dot | None] = []
    for last, sample in zip((None, *arm), arm, strict=False):
        if last and ((sample.week - last.week).days != 7 or sample.source != last.source):
            dots.append(None)
        found = sample.estimate
        line = found.line if isinstance(found, MetricResult) else None
        facts = (wording.figure(metric, found.value, line), axis.interval(found), f"n={found.n:,}")
        title = commas((*facts, *map(translate, sample.tags), wording.MARKS[sample.kind].word))
        title = _("Week of {week}: {facts}", week=sample.week, facts=title)
        dots.append(axis.dot(grid.x(sample.week) + shift, found, title, sample.kind))
    return drawing.trace(role, role, dots)


def _shaded(weeks: list[date], grid: _Grid) -> tuple[tuple[float, float], ...]:
    step = timedelta(weeks=1)
    firsts = [grid.x(week) for week in weeks if week - step not in weeks]
    lasts = [grid.x(week) for week in weeks if week + step not in weeks]
    return tuple(
        (round(first - grid.slot / 2, 1), round(last - first + grid.slot, 1))
        for first, last in zip(firsts, lasts, strict=True)
    )
