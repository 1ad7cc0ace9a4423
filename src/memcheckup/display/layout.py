"""The rows and columns of the card's tables, shared by all formats. Text here is not escaped."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from memcheckup.display import wording
from memcheckup.display.wording import MARKS, Mark
from memcheckup.lang import N_, _, commas, series, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.declaration import Metric
from memcheckup.schema.card import Basis, Card, MetricResult, VersionCard
from memcheckup.stats.records import Estimate
from memcheckup.steps import OFFLINE_STEPS, STEPS, Step

Key = TypeVar("Key")

SIMULATED = N_("simulated")
NOT_COUNTED = N_("does not count")
_ABSENT = (wording.NOT_MEASURED, wording.NOT_SEEN)
_SCRIPTED: tuple[Step, ...] = ("soak",)
"""Their dialogues are always generated."""
KEY = N_(
    "Under each value are its 95% interval, where the true value probably lies, and n, the cases "
    "scored. Errors are not part of n."
)
MOST_LISTED = 60
"""The longest list of cases on a card. Each case in it has its turns."""


@dataclass(frozen=True)
class Cell:
    """Its text is in the current language. Its value may come as a message, and a tag as an id."""

    value: str
    mark: Mark = MARKS["info"]
    interval: str = ""
    n: str = ""
    tags: tuple[str, ...] = ()
    """Words that change how the value must be read."""
    details: tuple[str, ...] = ()
    reason: str = ""
    counts: bool = True
    """False where the mark must not look like a current result."""
    aside: str = ""
    """Stands right after the value."""
    bar: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "tags", tuple(dict.fromkeys(map(_, self.tags))))
        object.__setattr__(self, "value", translate(self.value))

    @property
    def measured(self) -> bool:
        return self.value not in map(translate, _ABSENT)


@dataclass(frozen=True)
class Row:
    label: str
    cells: tuple[Cell, ...]
    metric: Metric | None = None
    line: str = ""
    references: tuple[Cell, ...] = ()
    """The no-memory column. It has several cells where the versions' own runs differ."""


@dataclass(frozen=True)
class Section:
    title: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Table:
    caption: str
    versions: tuple[str, ...]
    sections: tuple[Section, ...]
    heading: str = field(default_factory=lambda: _("Metric"))
    lines: bool = True
    """It has a column of pass lines."""

    @property
    def reference(self) -> str:
        """The heading of the no-memory column, or nothing where that column is empty."""
        rows = [row for part in self.sections for row in part.rows if row.references]
        steps = {row.metric.step for row in rows if row.metric}
        if not steps:
            return ""
        return _("Control") if steps == {"online"} else _("No memory")


Versions = Mapping[str, VersionCard]


def first_tables(card: Card, columns: int) -> list[Table]:
    """The headline metrics and any that did not pass, with at most `columns` versions a table."""

    def wanted(metric: Metric, versions: list[VersionCard]) -> bool:
        kinds = {wording.mark(version.metrics[metric.id]).kind for version in versions}
        if metric.step == "soak":
            # Its own section has the rest, and keeps soaks of unlike lengths apart.
            bases = {version.soak.basis if version.soak else None for version in versions}
            return "fail" in kinds and len(bases) == 1
        if metric.step == "audit":
            return any("audit" in version.covers for version in versions)
        if kinds & {"fail", "inconclusive", "warning"}:
            return True
        return metric.headline

    return _tables(_without_advice(card), columns, wanted)


def step_tables(card: Card, step: Step, columns: int) -> list[Table]:
    """Every metric of one step, with at most `columns` versions a table."""
    return _tables(card, columns, lambda metric, versions: metric.step == step)


def pooled_table(name: str, version: VersionCard) -> Table:
    """The online figures over all full weeks."""
    tags = (SIMULATED,) if any(week.simulated for week in version.weeks.values()) else ()
    rows = []
    for metric, reading in declared(version.pooled):
        control = _control(metric, reading)
        rows.append(
            Row(
                label(metric, version),
                (cell(metric, reading, tags),),
                metric,
                line=wording.line(metric, reading.line) if reading.line else "",
                references=(replace(control, tags=tags),) if control else (),
            )
        )
    return Table("", (name,), (Section("", tuple(rows)),))


def declared(readings: Mapping[str, MetricResult]) -> list[tuple[Metric, MetricResult]]:
    """Each result with its metric, in the order in which the metrics are declared."""
    return [(metric, readings[metric.id]) for metric in in_order(readings)]


def in_order(ids: Iterable[str]) -> list[Metric]:
    return [METRICS[each] for each in sorted(set(ids), key=list(METRICS).index)]


def label(metric: Metric, version: VersionCard) -> str:
    return wording.label(metric, version.basis.k if version.basis else None)


def counts(metric: Metric, version: VersionCard) -> bool:
    """Whether the metric counts towards the version's verdict."""
    return metric.step in version.covers and "lines" in version.gate


def simulated(version: VersionCard) -> bool:
    """Whether the online figures in `version.metrics` are simulated."""
    week = version.weeks.get(version.week or "")
    return week.simulated if week else any(each.simulated for each in version.weeks.values())


def caveats(metric: Metric, version: VersionCard) -> tuple[str, ...]:
    """The tags that are always shown with this figure, such as "stale" and "simulated"."""
    state = unsettled(metric.step, version)
    return (*state, translate(SIMULATED)) if is_simulated(metric.step, version) else state


def unsettled(step: Step, version: VersionCard) -> tuple[str, ...]:
    """The step's state as a tag, where it is stale or unfinished."""
    report = version.steps.get(step)
    return (_(report.state),) if report and report.state != "done" else ()


def is_simulated(step: Step, version: VersionCard) -> bool:
    return step in _SCRIPTED or (step == "online" and simulated(version))


def injected(version: VersionCard) -> bool:
    """Whether memory was put in the agent's prompt, so that the agent made no look-ups."""
    return version.agent_use is not None and version.agent_use.access == "prompt"


def estimate_cell(metric: Metric, found: Estimate) -> Cell:
    """For a figure that has no status."""
    return Cell(
        wording.figure(metric, found.value),
        interval=wording.interval(metric, found.low, found.high),
        n="" if found.value is None else f"n={found.n:,}",
    )


def side_by_side(columns: Sequence[Mapping[Key, Cell]]) -> dict[Key, tuple[Cell, ...]]:
    """Each row's cells, in the order of the fullest column. A gap is "not measured"."""
    absent = Cell(wording.NOT_MEASURED)
    keys = (key for column in sorted(columns, key=len, reverse=True) for key in column)
    return {key: tuple(column.get(key, absent) for column in columns) for key in keys}


def cell(metric: Metric, reading: MetricResult, tags: tuple[str, ...] = ()) -> Cell:
    """A result with its interval, status and reason."""
    measured = reading.value is not None
    against = wording.against_control(reading)
    worse = reading.worsening.value if against and reading.worsening else None
    told = None if worse is None else "better" if worse < 0 else "worse"
    own = [
        None if reading.outcome == told else reading.outcome,
        _("marginal") if reading.marginal else None,
    ]
    ceiling = wording.figure(metric, reading.ceiling)
    details = [
        wording.count(reading.errors, "error") if reading.errors else "",
        _unsure(metric, reading),
        "" if reading.ceiling is None else _("ceiling {value}", value=ceiling),
        against,
    ]
    return Cell(
        value=wording.value(metric, reading),
        mark=wording.mark(reading),
        interval=wording.interval(metric, reading.low, reading.high) if measured else "",
        n=f"n={reading.n:,}" if measured else "",
        tags=tuple(filter(None, (*own, *tags))),
        details=tuple(filter(None, details)),
        reason=wording.why(reading),
    )


def _unsure(metric: Metric, reading: MetricResult) -> str:
    if not (reading.unsure and reading.bounds):
        return ""
    span = wording.interval(metric, *reading.bounds)
    return _("{n:,} unsure, so {span}", n=reading.unsure, span=span)


def _without_advice(card: Card) -> Card:
    """How many more cases would settle a marginal line is said in the verdict and by its step."""

    def bare(it: MetricResult) -> MetricResult:
        decided = it.marginal and it.status in ("pass", "fail")
        return it.model_copy(update={"reason": None}) if decided else it

    versions = {
        name: each.model_copy(update={"metrics": {n: bare(it) for n, it in each.metrics.items()}})
        for name, each in card.versions.items()
    }
    return card.model_copy(update={"versions": versions})


def _describe(basis: Basis) -> str:
    return _(
        "suite {suite} ({hash}), K = {k}, judge {judge}, agent {agent}",
        suite=basis.suite,
        hash=basis.suite_hash[:8],
        k=basis.k,
        judge=basis.judge,
        agent=basis.agent_name or basis.agent or _("not run"),
    )


def _tables(
    card: Card, columns: int, wanted: Callable[[Metric, list[VersionCard]], bool]
) -> list[Table]:
    tables = []
    for caption, group in alike(card):
        metrics = [
            metric
            for metric in in_order(each for version in group.values() for each in version.metrics)
            if wanted(metric, having := [v for v in group.values() if metric.id in v.metrics])
            if any(_applies(version.metrics[metric.id]) for version in having)
        ]
        names = [name for name in group if any(m.id in group[name].metrics for m in metrics)]
        for chunk in chunks(names, columns):
            versions = {name: group[name] for name in chunk}
            tables.append(Table(caption, tuple(chunk), _sections(metrics, versions)))
    return tables


def _applies(reading: MetricResult) -> bool:
    """A figure with no value, no line and no errors tells a reader nothing."""
    return reading.value is not None or reading.line is not None or reading.errors > 0


def chunks(names: list[str], columns: int) -> list[list[str]]:
    """The fewest groups of at most `columns` names, as equal in size as they can be."""
    parts = -(-len(names) // columns)
    return [names[at * len(names) // parts : (at + 1) * len(names) // parts] for at in range(parts)]


def alike(card: Card) -> list[tuple[str, Versions]]:
    """The groups of versions that can be compared, each with a caption if there are several."""
    groups: dict[str | None, dict[str, VersionCard]] = {}
    ids = {version.basis.id for version in card.versions.values() if version.basis}
    for name, version in card.versions.items():
        # A version with only online or soak figures has no basis to differ in.
        offline = any(METRICS[each].step in OFFLINE_STEPS for each in version.metrics)
        fallback = next(iter(ids)) if len(ids) == 1 and not offline else None
        groups.setdefault(version.basis.id if version.basis else fallback, {})[name] = version
    if len(groups) == 1:
        return [("", group) for group in groups.values()]
    return [(_caption(next(iter(group.values())).basis), group) for group in groups.values()]


def _caption(basis: Basis | None) -> str:
    if basis is None:
        return _("With no recorded basis.")
    return _(
        "Basis {id}: {parts}. Not comparable with another basis.",
        id=basis.id,
        parts=_describe(basis),
    )


def _sections(metrics: list[Metric], versions: Versions) -> tuple[Section, ...]:
    weeks = {version.week for version in versions.values() if version.week}
    sections = []
    for step in STEPS:
        rows = tuple(
            _row(metric, versions, name_week=step == "online" and len(weeks) > 1)
            for metric in metrics
            if metric.step == step and any(metric.id in v.metrics for v in versions.values())
        )
        week = week_of(min(weeks)) if step == "online" and len(weeks) == 1 else ""
        if rows:
            sections.append(Section(commas((wording.title(step), week)), rows))
    return tuple(sections)


def week_of(monday: object) -> str:
    return _("week of {week}", week=monday)


def _row(metric: Metric, versions: Versions, name_week: bool) -> Row:
    having = {name: v for name, v in versions.items() if metric.id in v.metrics}
    lines = {
        name: wording.line(metric, line) if (line := version.metrics[metric.id].line) else ""
        for name, version in having.items()
    }
    distinct = set(lines.values()) - {""}
    cells = []
    for name, version in versions.items():
        if name not in having:
            ran = metric.step in version.steps or (metric.step == "online" and version.week)
            absent = _("No logs.") if metric.step == "online" else _("This step was not run.")
            cells.append(Cell(wording.NOT_MEASURED, reason=_("Not reported.") if ran else absent))
            continue
        shown = version_cell(metric, version)
        extra = [week_of(version.week)] if name_week and version.week else []
        if len(distinct) > 1 and lines[name]:
            extra.append(_("line {line}", line=lines[name]))
        cells.append(replace(shown, details=(*shown.details, *extra)))
    return Row(
        label(metric, max(having.values(), key=lambda version: version.basis is not None)),
        tuple(cells),
        metric,
        line=_("differs by version") if len(distinct) > 1 else next(iter(distinct), ""),
        references=_references(metric, having),
    )


def version_cell(metric: Metric, version: VersionCard) -> Cell:
    """As `cell`, with what the rest of the version's card says about that metric."""
    shown = cell(metric, version.metrics[metric.id], caveats(metric, version))
    oracle = version.metrics.get("oracle_success") if metric.id == "task_success" else None
    if oracle and oracle.value is not None:
        given = _("with a perfect memory {value}", value=wording.figure(metric, oracle.value))
        shown = replace(shown, details=(*shown.details, given))
    if (fair := version.trust.corrected.get(metric.id)) and fair.value is not None:
        span = wording.interval(metric, fair.low, fair.high)
        value = wording.figure(metric, fair.value)
        corrected = _("corrected for the judge {value} ({span})", value=value, span=span)
        shown = replace(shown, details=(*shown.details, corrected))
    if metric.id == "strict_success" and injected(version) and shown.measured:
        left_out = _('"consulted" is left out, since memory is injected')
        shown = replace(shown, details=(*shown.details, left_out))
    if shown.mark.word and not counts(metric, version):
        shown = replace(shown, tags=(*shown.tags, NOT_COUNTED), counts=False)
    if shown.mark.kind == "pass" and metric.step in version.steps:
        shown = replace(shown, counts=shown.counts and version.steps[metric.step].state == "done")
    return shown


def _references(metric: Metric, versions: Versions) -> tuple[Cell, ...]:
    owners: dict[Cell, list[str]] = {}
    for name, version in versions.items():
        tags = caveats(metric, version)
        if metric.id == "task_success" and "baseline_success" in version.metrics:
            baseline = cell(metric, version.metrics["baseline_success"], tags)
            owners.setdefault(replace(baseline, mark=MARKS["info"]), []).append(name)
        elif control := _control(metric, version.metrics[metric.id]):
            owners.setdefault(replace(control, tags=(_("control"), *tags)), []).append(name)
    if len(owners) == 1:
        return tuple(owners)
    if len(owners) > 2 and metric.id == "task_success":
        # A team's own agent is asked anew for each version, so the no-memory arms seldom agree.
        each = (
            _("{value} for {names}", value=shown.value, names=series(names))
            for shown, names in owners.items()
        )
        tags = tuple(dict.fromkeys(tag for shown in owners for tag in shown.tags))
        return (Cell(_("varies"), tags=tags, details=tuple(each)),)
    return tuple(
        replace(shown, details=(*shown.details, _("for {names}", names=series(names))))
        for shown, names in owners.items()
    )


def _control(metric: Metric, reading: MetricResult) -> Cell | None:
    if reading.control is None:
        return None
    return Cell(
        wording.figure(metric, reading.control),
        interval=wording.interval(metric, reading.control_low, reading.control_high),
        n="" if reading.control_n is None else f"n={reading.control_n:,}",
    )
