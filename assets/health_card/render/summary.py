"""What each format says about a verdict and a comparison. Text here is not escaped."""

from dataclasses import dataclass
from functools import reduce

from memcheckup.assets.health_card.render import expectations
from memcheckup.display import layout, wording
from memcheckup.display.wording import MARKS, Mark
from memcheckup.lang import N_, _, commas, sentences, series, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.own import with_own_metrics
from memcheckup.schema.card import (
    Card,
    CaseTurn,
    Change,
    Comparison,
    FailingCase,
    Fault,
    MetricResult,
    PassLine,
    VersionCard,
)
from memcheckup.steps import STEPS, Step

_TALLIES = {
    "fail": N_("{n:,} failed"),
    "inconclusive": N_("{n:,} undecided"),
    "pass": N_("{n:,} passed"),
    "warning": N_("{n:,} with a warning"),
}


@dataclass(frozen=True)
class Finding:
    """Something that counts and did not pass."""

    mark: Mark
    label: str
    text: str
    reason: str = ""
    metric: Metric | None = None
    """That of a pass line."""
    gloss: str = ""

    @property
    def words(self) -> str:
        """The text as a sentence, and then the reason."""
        return sentences((_("{text}.", text=self.text), self.reason))


@dataclass(frozen=True)
class Summary:
    name: str
    system: str
    mark: Mark
    benefit: str
    tally: str
    scope: tuple[str, ...]
    simulated: str
    reasons: tuple[str, ...]
    findings: tuple[Finding, ...]
    fix: str
    """The layer."""
    advice: str
    """Why that layer, and its remedies."""
    cases: tuple[FailingCase, ...]
    remarks: tuple[str, ...]

    @property
    def order(self) -> str:
        return _("Fix {layer}.", layer=self.fix) if self.fix else ""


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str
    change: str
    n: str
    mark: Mark


@dataclass(frozen=True)
class FlippedCase:
    label: str
    case: str
    asked: str
    change: str
    turns: tuple[CaseTurn, ...]


@dataclass(frozen=True)
class ComparisonSummary:
    """A comparison with an older version."""

    name: str
    other: str
    mark: Mark
    notes: tuple[str, ...]
    differences: tuple[Difference, ...]
    flipped: tuple[FlippedCase, ...]
    """Those that got worse come first."""

    @property
    def title(self) -> str:
        return _("{name} against {other}", name=self.name, other=self.other)


def summaries(card: Card) -> list[Summary]:
    mixed = len({version.basis.id for version in card.versions.values() if version.basis}) > 1
    return [_summary(name, version, mixed) for name, version in card.versions.items()]


@with_own_metrics
def problems(card: Card, version: str) -> tuple[str, ...]:
    """One plain sentence for each thing that keeps a version from passing."""
    summary = next(each for each in summaries(card) if each.name == version)
    found = (wording.headed(each.label, each.words) for each in summary.findings)
    return tuple(map(wording.plain, (*found, *summary.reasons)))


def step_notes(card: Card) -> list[str]:
    """The notes of every step, each once, under the versions that it is about."""
    owners: dict[tuple[Step, str], list[str]] = {}
    for name, version in card.versions.items():
        notes = [(step, note) for step, report in version.steps.items() for note in report.notes]
        if week := version.weeks.get(version.week or ""):
            notes += [("online", note) for note in week.notes]
        for each in dict.fromkeys(notes):
            owners.setdefault(each, []).append(name)
    return [
        wording.headed(wording.noted(wording.title(step), series(names)), translate(note))
        for (step, note), names in owners.items()
    ]


def _summary(name: str, version: VersionCard, mixed: bool) -> Summary:
    judged = [
        (metric, reading, wording.mark(reading).kind)
        for metric, reading in layout.declared(version.metrics)
        if layout.counts(metric, version)
    ]
    findings = [
        finding(metric, reading, version)
        for wanted in ("fail", "inconclusive", "warning")
        for metric, reading, kind in judged
        if kind == wanted
    ]
    diagnosis = version.diagnosis
    flags = [
        Finding(MARKS["flag"], _("{head}:", head=translate(flag.label)), translate(flag.text))
        for flag in diagnosis.flags
    ]
    return Summary(
        name=name,
        system=version.system or "",
        mark=MARKS[version.verdict],
        benefit=_benefit(version),
        tally=_tally([kind for _metric, _reading, kind in judged], version),
        scope=_scope(version, mixed),
        simulated=simulated(version),
        reasons=tuple(map(wording.sentence, version.reasons)),
        findings=(
            *map(_fault, version.must_pass),
            *_regressions(version),
            *findings,
            *_unmet_expectations(version),
            *_unsettled_steps(version),
            *flags,
        ),
        fix=translate(wording.LAYERS[diagnosis.layer]) if diagnosis.layer else "",
        advice=sentences((diagnosis.reason, *diagnosis.remedies)),
        cases=tuple(map(wording.case, diagnosis.cases)),
        remarks=tuple(map(translate, diagnosis.remarks)),
    )


def finding(metric: Metric, reading: MetricResult, version: VersionCard) -> Finding:
    text = wording.value(metric, reading)
    if reading.line and reading.line.relative and reading.control is not None:
        control = wording.figure(metric, reading.control)
        text = _("{value} against control's {control}", value=text, control=control)
    elif reading.line:
        text = _("{value}, needs {line}", value=text, line=wording.line(metric, reading.line))
    tags = [*([_("marginal")] if reading.marginal else []), *layout.caveats(metric, version)]
    text = wording.noted(text, commas(tags))
    return Finding(
        wording.mark(reading),
        layout.label(metric, version),
        text,
        wording.why(reading),
        metric,
        translate(metric.gloss),
    )


def simulated(version: VersionCard) -> str:
    weeks = sum(week.simulated for week in version.weeks.values())
    if not weeks:
        return ""
    if weeks == len(version.weeks):
        return _("The online figures are simulated, and say nothing of real users.")
    return _(
        "The online figures of {some} of {total} weeks are simulated.",
        some=weeks,
        total=len(version.weeks),
    )


def contrast(name: str, version: VersionCard) -> ComparisonSummary | None:
    """The version's comparison with an older one, if it has one."""
    against = version.against
    if against is None:
        return None
    notes = [wording.sentence(against.reason)] if against.reason else []
    notes += [wording.sentence(fault.text) for fault in against.faults]
    if (runs := max(against.runs.values(), default=1)) > 1:
        notes.append(_("Each figure is the mean of up to {n:,} runs of each version.", n=runs))
    if "regression" not in version.gate:
        notes.append(_("This comparison does not count towards the verdict."))
    flipped = [
        FlippedCase(
            layout.label(metric := METRICS[flip.metric], version),
            f"{flip.id} ({flip.user})",
            flip.asked,
            wording.headed(
                _("worse") if flip.worse else _("better"),
                f"{wording.figure(metric, flip.before)} → {wording.figure(metric, flip.after)}",
            ),
            flip.turns,
        )
        for flip in sorted(against.flipped, key=lambda flip: not flip.worse)
    ]
    return ComparisonSummary(
        name,
        against.version,
        MARKS[against.verdict],
        tuple(notes),
        tuple(difference(metric, change, version) for metric, change in changes(against)),
        tuple(flipped),
    )


def changes(against: Comparison) -> list[tuple[Metric, Change]]:
    return [(metric, against.metrics[metric.id]) for metric in layout.in_order(against.metrics)]


def difference(metric: Metric, change: Change, version: VersionCard) -> Difference:
    p = change.p_value
    chance = "" if p is None else "p<0.001" if p < 0.001 else f"p={p:.3f}"
    unsure = _("{n:,} unsure", n=change.unsure) if change.unsure else ""
    loss = version.against.loss if version.against else None
    line = PassLine(min=-loss, max=loss) if loss else None
    return Difference(
        layout.label(metric, version),
        wording.figure(metric, change.before),
        wording.figure(metric, change.after),
        wording.change(metric, change.value, change.low, change.high, line),
        commas((f"n={change.n:,}", chance, unsure)),
        MARKS[change.status],
    )


def _benefit(version: VersionCard) -> str:
    """Whether the memory helps, which is what a reader asks first."""
    arms = [version.metrics.get(each) for each in ("task_success", "baseline_success")]
    values = [arm.value for arm in arms if arm and arm.value is not None]
    if len(values) < 2 or "tasks" not in version.covers:
        return ""
    metric = METRICS["task_success"]
    done, without = (wording.figure(metric, value) for value in values)
    doubted = (_("inconclusive"),) if any(arm and arm.doubts for arm in arms) else ()
    text = _("Tasks done: {done} with this memory, {without} with none", done=done, without=without)
    return wording.sentence(
        reduce(wording.noted, (*layout.caveats(metric, version), *doubted), text)
    )


def _tally(kinds: list[str], version: VersionCard) -> str:
    if all(reading.value is None for reading in version.metrics.values()):
        return _("Nothing was measured.")
    parts = [_(words, n=kinds.count(kind)) for kind, words in _TALLIES.items() if kind in kinds]
    unmeasured = sum(
        wording.mark(reading).kind == "not_measured" and reading.line is not None
        for metric, reading in layout.declared(version.metrics)
        if layout.counts(metric, version)
    )
    parts += [_("{n:,} not measured", n=unmeasured)] if unmeasured else []
    lines = _("Pass lines: {tally}.", tally=commas(parts)) if parts else ""
    own = [expectations.mark(result).kind for result in expectations.counted(version)]
    parts = [_(words, n=own.count(kind)) for kind, words in _TALLIES.items() if kind in own]
    expected = _("Expectations: {tally}.", tally=commas(parts)) if parts else ""
    flags = len(version.diagnosis.flags)
    flagged = wording.sentence(wording.count(flags, "flag")) if flags else ""
    return sentences((lines, expected, flagged))


def _scope(version: VersionCard, mixed: bool) -> tuple[str, ...]:
    shown = {*version.steps, *(METRICS[each].step for each in version.metrics)}
    names = {step: wording.title(step).lower() for step in STEPS}
    names["soak"] = wording.noted(names["soak"], translate(layout.SIMULATED))
    if version.week:
        names["online"] = wording.noted(names["online"], layout.week_of(version.week))
    covered = [names[step] for step in STEPS if step in version.covers]
    others = [names[step] for step in STEPS if step in shown and step not in version.covers]
    scope = [_("Covers {steps}.", steps=series(covered)) if covered else _("Covers no step.")]
    if others:
        scope.append(_("Shown, but not counting: {steps}.", steps=series(others)))
    if "lines" not in version.gate:
        scope.append(_("Only regressions count, and the pass lines do not."))
    elif version.against and "regression" in version.gate:
        scope.append(_("Regressions against {other} count too.", other=version.against.version))
    if mixed and version.basis:
        basis = version.basis
        scope.append(
            _(
                "Measured on {suite}, basis {id}, unlike some versions here.",
                suite=basis.suite,
                id=basis.id,
            )
        )
    return tuple(scope)


def _regressions(version: VersionCard) -> list[Finding]:
    against = version.against
    if against is None or "regression" not in version.gate:
        return []
    found = []
    for metric, change in changes(against):
        if change.status in ("fail", "inconclusive"):
            row = difference(metric, change, version)
            verb = (
                N_("regressed from {other}")
                if change.status == "fail"
                else N_("undecided against {other}")
            )
            text = wording.headed(_(verb, other=against.version), f"{row.before} → {row.after}")
            found.append(Finding(row.mark, row.label, text, gloss=translate(metric.gloss)))
    found += map(_fault, against.faults)
    if against.verdict != "pass" and not found:
        reason = wording.sentence(against.reason) if against.reason else ""
        found.append(
            Finding(
                MARKS[against.verdict],
                _("Comparison"),
                _("with {other}", other=against.version),
                reason,
            )
        )
    return found


def _fault(fault: Fault) -> Finding:
    label = _("{head}:", head=wording.title(fault.step))
    return Finding(MARKS[fault.status], label, translate(fault.text).removesuffix(".").rstrip("。"))


def _unmet_expectations(version: VersionCard) -> list[Finding]:
    return [
        Finding(
            expectations.mark(result),
            _("{head}:", head=expectations.label(result)),
            expectations.figure(result),
            expectations.details(result),
        )
        for result in expectations.counted(version)
        if result.status != "pass"
    ]


def _unsettled_steps(version: VersionCard) -> list[Finding]:
    told = " ".join(version.reasons)
    return [
        Finding(
            MARKS["inconclusive"],
            wording.title(step),
            _("is stale") if report.state == "stale" else _("is unfinished"),
            wording.sentence(report.reason) if report.reason and report.reason not in told else "",
        )
        for step, report in version.steps.items()
        if step in version.covers and report.state != "done"
    ]
