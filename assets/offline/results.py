"""A version's stored offline steps, and whether each may still be shown as current."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from memcheckup import weeks
from memcheckup.assets.offline import must_pass
from memcheckup.assets.project import Project
from memcheckup.assets.staleness import Change, alike, step_stale
from memcheckup.expectations.verdicts import verdict, withheld
from memcheckup.lang import N_
from memcheckup.metrics import offline
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.card import Fault, MetricResult, PastRun, StepReport, worst
from memcheckup.schema.expectations import Expectations
from memcheckup.stats.records import Estimate
from memcheckup.steps import OFFLINE_STEPS, Step

UNFINISHED = N_("The last run of this step has not finished: it is still going, or was cut off.")
WHY_STALE = {
    Change.SYSTEM: N_("The system has changed since this step ran. Run it again."),
    Change.SUITE: N_("The suite has changed since this step ran. Run it again."),
    Change.CONTEXT: N_("K or the token budget has changed since this step ran. Run it again."),
    Change.AGENT: N_(
        "The agent or the sample of tasks has changed since this step ran. Run it again."
    ),
    Change.JUDGES: N_(
        "The judges have changed since this step ran. `memcheckup backfill` rescores it."
    ),
    Change.LABELS: N_(
        "The labels have changed since this step ran. `memcheckup backfill` rescores it."
    ),
    Change.BASIS: N_("The suite or the judges have changed since this step ran. Run it again."),
}


@dataclass(frozen=True)
class StepResult:
    attempt: Attempt
    report: StepReport
    readings: dict[str, MetricResult]
    must_pass: Fault | None = None
    expectations: Expectations = ()

    @cached_property
    def reruns(self) -> list[Attempt]:
        return self.attempt.reruns()


def read_steps(
    project: Project, version: str, steps: Collection[Step] = OFFLINE_STEPS
) -> dict[Step, StepResult]:
    attempts = {step: project.store.current(step, version) for step in OFFLINE_STEPS}
    return {
        step: _result(project, version, step, attempt)
        for step, attempt in attempts.items()
        if attempt and step in steps
    }


def history(project: Project, version: str, current: Attempt) -> tuple[PastRun, ...]:
    """Each week's last sound A/B that is comparable with the current one."""
    runs: dict[object, PastRun] = {}
    for attempt in project.store.attempts("tasks", version):
        week = weeks.week_of(attempt.start.measured, project.settings.online.timezone)
        if week in runs or not attempt.done or not alike(attempt, current):
            continue
        gain = offline.figures("tasks", attempt.tables)["task_gain"]
        if gain.value is not None and not offline.tally(attempt.tables).doubts:
            runs[week] = PastRun(
                week=week,
                time=attempt.start.measured,
                fingerprint=attempt.start.fingerprint or "",
                task_gain=Estimate(value=gain.value, low=gain.low, high=gain.high, n=gain.n),
            )
    return tuple(sorted(runs.values(), key=lambda run: run.week))


def _result(project: Project, version: str, step: Step, attempt: Attempt) -> StepResult:
    if not attempt.done:
        return unfinished(project, attempt)
    change = step_stale(project, version, step, attempt)
    stale = WHY_STALE[change] if change else None
    readings, counts = project.readings(step, attempt), offline.tally(attempt.tables)
    result = finished(project, step, attempt, readings, counts, stale)
    if stale or not must_pass.any_marked(step, attempt.tables):
        return result
    trusted = not project.doubts("task_success" if step == "tasks" else "recall_at_k", attempt)
    fault = must_pass.check(step, [run.tables for run in (attempt, *result.reruns)], trusted)
    update = {"verdict": worst([result.report.verdict, fault.status if fault else "pass"])}
    return replace(result, report=result.report.model_copy(update=update), must_pass=fault)


def finished(
    project: Project,
    step: Step,
    attempt: Attempt,
    readings: dict[str, MetricResult],
    counts: offline.Tally,
    stale: str | None,
) -> StepResult:
    """`stale` is why it may not be shown as current."""
    expected = project.expectations(step, attempt, bool(stale))
    if stale:
        readings = withheld(readings, stale)
    state: Literal["done", "stale"] = "stale" if stale else "done"
    return _reported(project, attempt, state, stale, readings, counts, expected)


def unfinished(project: Project, attempt: Attempt) -> StepResult:
    reason = attempt.end.error if attempt.end else UNFINISHED
    return _reported(project, attempt, "unfinished", reason, {}, offline.Tally(0, 0))


def _reported(
    project: Project,
    attempt: Attempt,
    state: Literal["done", "stale", "unfinished"],
    reason: str | None,
    readings: dict[str, MetricResult],
    counts: offline.Tally,
    expectations: Expectations = (),
) -> StepResult:
    report = StepReport(
        state=state,
        verdict=verdict(readings.values(), expectations),
        reason=reason,
        run_id=attempt.start.run_id,
        time=attempt.start.measured,
        cases=counts.cases,
        errors=counts.errors,
        notes=attempt.end.notes if attempt.end else (),
        rows=project.store.relative(attempt.folder),
    )
    return StepResult(attempt, report, readings, expectations=expectations)
