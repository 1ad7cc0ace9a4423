"""The card's section on the audit: its rates, the worst findings and users, and the drift."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table
from memcheckup.display.panel import Curve, Panel, Part, Plot
from memcheckup.lang import _, commas, sentences, series, translate
from memcheckup.metrics.audit import BY_KIND, METRICS, AuditMetric
from memcheckup.schema.audit import Audit, Finding, WorstUser
from memcheckup.schema.card import Card, VersionCard

ID = "audit"
_WEEKS_IN_A_TABLE, _MOST_TICKS = 12, 5


def panel(card: Card, columns: int) -> Panel:
    """Each version has its own parts, since each store has other users."""
    parts: list[Part] = []
    for name, version in card.versions.items():
        if (report := version.steps.get("audit")) and report.state != "done":
            head = wording.noted(name, _(report.state))
            parts.append(Part(notes=(wording.headed(head, translate(report.reason)),)))
        if version.audit:
            parts += _parts(name, version, version.audit, columns)
    return Panel(
        id=ID,
        title=wording.title("audit"),
        intro=_("What is wrong in the real store. A memory has at most one finding."),
        parts=tuple(parts),
        empty=_("Not run. `memcheckup audit EXPORT` finds what is wrong in a real store."),
    )


def size(audit: Audit) -> str:
    return _(
        "Memories: {memories:,}. Users: {users:,}. Findings: {n:,}.",
        memories=audit.memories,
        users=audit.users,
        n=sum(audit.counts.values()),
    )


def whose(finding: Finding) -> str:
    user = _("user {user}", user=wording.clip(finding.user, 60))
    unsure = _("unsure") if finding.unsure else ""
    return commas((wording.clip(finding.id or "", 60), user, unsure))


def evidence(finding: Finding, longest: int = 280) -> str:
    """Empty where the memory alone shows the fault."""
    if not (shown := finding.evidence):
        return ""
    turn = _("Nearest turn") if finding.kind == "unsupported" else _("Later turn")
    head = wording.noted(
        turn if shown.of == "turn" else _("Other memory"), wording.clip(shown.id or "", 40)
    )
    return wording.headed(head, wording.clip(shown.text, longest))


def findings_of(user: WorstUser) -> str:
    return _("{some:,} of {n:,} memories", some=sum(user.findings.values()), n=user.memories)


def lines(version: VersionCard) -> Iterator[str]:
    """The section as plain sentences, for a format that has no tables."""
    if audit := version.audit:
        notes = sentences((size(audit), *version.steps["audit"].notes))
        yield wording.headed(wording.title("audit"), notes)
        for each in audit.worst_findings:
            head = wording.noted(wording.label(BY_KIND[each.kind], None), whose(each))
            yield wording.headed(head, sentences((each.text, evidence(each), each.remedy)))


def _parts(name: str, version: VersionCard, audit: Audit, columns: int) -> Iterator[Part]:
    notes = [size(audit), *map(translate, version.steps["audit"].notes)]
    if any(audit.counts.values()) and not audit.worst_findings:
        notes.append(
            _(
                "This card quotes no real text. To see each finding beside its evidence, run "
                "`memcheckup audit --stored --version {name}`, or set `audit.card_text`.",
                name=name,
            )
        )
    rates = tuple(_rate(metric, version, audit) for metric in METRICS)
    yield Part(
        title=commas((name, layout.week_of(audit.week))),
        notes=tuple(notes),
        tables=(Table("", (name,), (Section("", rates),)),),
    )
    if audit.worst_findings:
        yield Part(title=_("The worst findings"), tables=(_findings(audit),))
    if audit.worst_users:
        rows = tuple(Row(user.user, (_user(user),)) for user in audit.worst_users)
        table = Table("", (_("Findings"),), (Section("", rows),), _("User"), lines=False)
        yield Part(title=_("The worst users"), tables=(table,))
    if len(audit.weeks) > 1:
        plots = (_plot(name, metric, audit) for metric in METRICS)
        yield Part(title=_("Drift by week"), pictures=tuple(filter(None, plots)))
        yield Part(title=_("Each week's rates"), tables=_weeks(audit, columns), folded=True)


def _rate(metric: AuditMetric, version: VersionCard, audit: Audit) -> Row:
    cell, line = layout.version_cell(metric, version), version.metrics[metric.id].line
    if cell.measured:
        cell = replace(cell, aside=_("{n:,} found", n=audit.counts[metric.kind]))
    shown = wording.line(metric, line) if line else ""
    return Row(wording.label(metric, None), (cell,), metric, shown)


def _findings(audit: Audit) -> Table:
    sections = []
    for kind, metric in BY_KIND.items():
        rows = tuple(
            Row(
                wording.clip(each.text, 600),
                (Cell(each.remedy, details=(whose(each),), reason=evidence(each)),),
            )
            for each in audit.worst_findings
            if each.kind == kind
        )
        if rows:
            some = wording.showing(len(rows), audit.counts[kind])
            sections.append(Section(commas((wording.label(metric, None), some)), rows))
    return Table("", (_("Remedy and evidence"),), tuple(sections), _("Memory"), lines=False)


def _user(user: WorstUser) -> Cell:
    kinds = (
        wording.noted(wording.label(BY_KIND[kind], None), f"{count:,}")
        for kind, count in user.findings.items()
    )
    return Cell(findings_of(user), details=(series(kinds),))


def _plot(name: str, metric: AuditMetric, audit: Audit) -> Plot | None:
    weeks = {date.fromisoformat(week): rates for week, rates in audit.weeks.items()}
    points = tuple((week.toordinal(), rates[metric.id]) for week, rates in weeks.items())
    if all(found.value is None for _day, found in points):
        return None
    ticked = [*weeks][:: -(-len(points) // _MOST_TICKS)]
    return Plot(
        title=wording.label(metric, None),
        metric=metric,
        x_label=_("Week"),
        curves=(Curve(name, points),),
        x_ticks=tuple((week.toordinal(), wording.day(week)) for week in ticked),
    )


def _weeks(audit: Audit, columns: int) -> tuple[Table, ...]:
    latest = dict([*audit.weeks.items()][-_WEEKS_IN_A_TABLE:])

    def table(weeks: list[str]) -> Table:
        rows = tuple(
            Row(
                wording.label(metric, None),
                tuple(layout.estimate_cell(metric, latest[week][metric.id]) for week in weeks),
            )
            for metric in METRICS
        )
        return Table("", tuple(weeks), (Section("", rows),), lines=False)

    return tuple(map(table, layout.chunks([*latest], columns)))
