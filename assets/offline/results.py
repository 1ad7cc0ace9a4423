"""A version's stored offline steps, and whether each may still be shown as current."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from memcheckup import weeks
from memcheckup.assets import provenance
from memcheckup.assets.offline import must_pass
from memcheckup.assets.project import Project
from memcheckup.assets.suite.source import BUILTIN
from memcheckup.errors import InputError
from memcheckup.expectations.verdicts import verdict, withheld
from memcheckup.lang import N_
from memcheckup.metrics import offline
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.systems.spec import BUILTINS
from memcheckup.schema.card import Fault, MetricResult, PastRun, StepReport, worst
from memcheckup.settings.secrets import masked
from memcheckup.stats.records import Estimate
from memcheckup.steps import OFFLINE_STEPS, Step

UNFINISHED = N_("The last run of this step has not finished: it is still going, or was cut off.")
REJUDGED = {
    "judges": N_("The judges have changed since this step ran. `memcheckup backfill` rescores it."),
    "labels": N_("The labels have changed since this step ran. `memcheckup backfill` rescores it."),
}


@dataclass(frozen=True)
class StepResult:
    attempt: Attempt
    report: StepReport
    readings: dict[str, MetricResult]
    must_pass: Fault | None = None

    @cached_property
    def reruns(self) -> list[Attempt]:
        return self.attempt.reruns()


def read_steps(
    project: Project, version: str, steps: Collection[Step] = OFFLINE_STEPS
) -> dict[Step, StepResult]:
    attempts = {step: a for step in OFFLINE_STEPS if (a := project.store.current(step, version))}
    done = [attempt for attempt in attempts.values() if attempt.done]
    newest = max(done, key=lambda attempt: attempt.start.time, default=None)
    return {
        step: _result(project, step, attempt, why_stale(project, version, step, attempt, newest))
        for step, attempt in attempts.items()
        if step in steps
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


def alike(one: Attempt, other: Attempt) -> bool:
    """Whether two results of a step were measured on one suite, by one judge and agent."""
    a, b = one.basis, other.basis
    return a is not None and b is not None and (a.id, a.agent) == (b.id, b.agent)


def _result(project: Project, step: Step, attempt: Attempt, stale: str | None) -> StepResult:
    if not attempt.done:
        return unfinished(project, attempt)
    readings, counts = project.readings(step, attempt), offline.tally(attempt.tables)
    result = finished(project, attempt, readings, counts, stale)
    if stale or not must_pass.any_marked(step, attempt.tables):
        return result
    trusted = not project.doubts("task_success" if step == "tasks" else "recall_at_k", attempt)
    fault = must_pass.check(step, [run.tables for run in (attempt, *result.reruns)], trusted)
    update = {"verdict": worst([result.report.verdict, fault.status if fault else "pass"])}
    return replace(result, report=result.report.model_copy(update=update), must_pass=fault)


def finished(
    project: Project,
    attempt: Attempt,
    readings: dict[str, MetricResult],
    counts: offline.Tally,
    stale: str | None,
) -> StepResult:
    """`stale` is why it may not be shown as current."""
    if stale:
        return _reported(project, attempt, "stale", stale, withheld(readings, stale), counts)
    return _reported(project, attempt, "done", None, readings, counts)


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
) -> StepResult:
    report = StepReport(
        state=state,
        verdict=verdict(readings.values()),
        reason=reason,
        run_id=attempt.start.run_id,
        time=attempt.start.measured,
        cases=counts.cases,
        errors=counts.errors,
        notes=attempt.end.notes if attempt.end else (),
        rows=project.store.relative(attempt.folder),
    )
    return StepResult(attempt, report, readings)


def why_stale(
    project: Project, version: str, step: Step, attempt: Attempt, newest: Attempt | None
) -> str | None:
    basis, settings = attempt.basis, project.settings
    if basis is None or newest is None or newest.basis is None:
        return None
    changed, chosen = None, partial(provenance.chosen_for_tasks, project, version)
    if attempt.start.fingerprint != fingerprint_now(project, version, newest):
        changed = N_("The system has changed since this step ran. Run it again.")
    elif not _same_suite(project, basis.suite, basis.suite_hash):
        changed = N_("The suite has changed since this step ran. Run it again.")
    elif (basis.k, basis.token_budget) != (settings.k, settings.token_budget):
        changed = N_("K or the token budget has changed since this step ran. Run it again.")
    elif step == "tasks" and attempt.start.settings["agent"] != chosen():
        changed = N_(
            "The agent or the sample of tasks has changed since this step ran. Run it again."
        )
    elif basis.chosen != project.judges.chosen:
        return REJUDGED["judges"]
    elif basis.labels != project.judges.labels:
        return REJUDGED["labels"]
    elif basis.id != newest.basis.id:
        changed = N_("The suite or the judges have changed since this step ran. Run it again.")
    return changed


def fingerprint_now(project: Project, version: str, newest: Attempt) -> str | None:
    """A store can be read where the system's code or keys are not, as when CI hands it on."""
    entry, then = project.settings.versions.get(version), newest.start.settings["version"]
    now = masked(entry.model_dump(mode="json", exclude={"active"})) if entry else {}
    if any(then.get(key) != value for key, value in now.items() if key != "options"):
        return None
    same_options = now.get("options", then["options"]) == then["options"]
    # A release that edits a reference system does not undo what was measured before it.
    if entry and entry.system in BUILTINS and same_options:
        return newest.start.fingerprint
    try:
        return project.fingerprint(version)
    except InputError:
        return newest.start.fingerprint if same_options else None


def _same_suite(project: Project, name: str, content: str) -> bool:
    # A release that edits a bundled suite does not undo what was measured on the earlier text.
    if project.settings.suite.startswith(BUILTIN):
        return name == project.settings.suite
    try:
        return content == project.suite_source.hash
    except InputError:
        return name == project.settings.path(project.settings.suite).name
