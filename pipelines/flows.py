"""What each command and the schedule do: which partitions are materialized, and in what order."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import TypeVar

from memcheckup import weeks
from memcheckup.assets import provenance
from memcheckup.assets.health_card.alerts import Notifier
from memcheckup.assets.health_card.build import Scope, version_card
from memcheckup.assets.offline.gate import rerun
from memcheckup.assets.online.events.intake import IngestReport
from memcheckup.assets.project import Project
from memcheckup.assets.workbench import PLAIN, RunOptions
from memcheckup.errors import CheckupError, InputError
from memcheckup.pipelines.launcher import Launcher
from memcheckup.progress import track
from memcheckup.steps import OFFLINE_STEPS, Step

Result = TypeVar("Result")
_WEEK = timedelta(days=7)


@dataclass
class Work:
    """What one version is due, with the reason for each part."""

    version: str
    steps: dict[Step, str] = field(default_factory=dict)
    rescored: list[Step] = field(default_factory=list)
    """Those of `steps` that are judged again from their record, with no call to the system."""
    weeks: dict[date, str] = field(default_factory=dict)
    error: str | None = None


def run(launcher: Launcher, version: str, scope: Scope, options: RunOptions = PLAIN) -> None:
    """The offline steps and the card. The older version runs only where it has to."""
    steps = scope.steps or OFFLINE_STEPS
    old = scope.against
    if old and (
        due := [step for step in steps if provenance.step_due(launcher.project, old, step)]
    ):
        if not options.resume:
            _mark_as_begun(launcher.project, version, steps)
        try:
            launcher.offline(old, due, options=replace(options, fail_fast=False), backfill=True)
        except CheckupError as error:
            if not isinstance(error, InputError):
                Notifier(launcher.project).crash(version)
            raise
        launcher.card(old, backfill=True)
    launcher.offline(version, steps, scope, options)
    stopped = options.fail_fast and version_card(launcher.project, version, scope).verdict == "fail"
    if old and "regression" in scope.gate and not stopped:
        rerun.settle(launcher.project, version, old, steps, options.workers)
    launcher.card(version, scope)


def _mark_as_begun(project: Project, version: str, steps: Iterable[Step]) -> None:
    """So that if the older version is cut off, no earlier pass of this one is shown or resumed."""
    start = provenance.start(project, version, True, "", False)
    for step in steps:
        project.store.begin(start, step, version)


def ingest(launcher: Launcher, files: Sequence[Path]) -> IngestReport:
    """Log files, every week that they bear on, and the cards."""
    report = launcher.logs(files)
    for version in _measure_weeks(launcher, _with_neighbours(report.weeks), None):
        launcher.card(version)
    Notifier(launcher.project).logs(weekly=False)
    return report


def unattended(launcher: Launcher, files: Sequence[Path], weekly: bool) -> list[str]:
    """The sensor's work or, with `weekly`, the schedule's. One fault stops no other part."""
    project, errors = launcher.project, list[str]()
    touched = {weeks.last_ended(project.settings.online.timezone)} if weekly else set()
    # Together if they can be, since a trace may span files. If not, the sound ones still go in.
    reports = [_attempt(partial(launcher.logs, files), errors)] if files else []
    if errors and len(files) > 1:
        reports = [_attempt(partial(launcher.logs, [file]), []) for file in files]
    touched.update(week for report in reports if report for week in report.weeks)
    versions = _measure_weeks(launcher, _with_neighbours(touched), errors)
    for version in project.settings.active_versions if weekly else ():
        _attempt(partial(launcher.offline, version, OFFLINE_STEPS), errors)
        versions.append(version)
    for version in dict.fromkeys(versions):
        _attempt(partial(launcher.card, version), errors)
    Notifier(project).logs(weekly)
    return errors


def plan_backfill(
    project: Project, versions: Iterable[str], span: tuple[date, date] | None
) -> list[Work]:
    plan, logged = [], project.log_weeks()
    for version in versions:
        work = Work(version)
        for week in sorted(logged.get(version, ())):
            if in_span(week, span) and (why := provenance.week_due(project, version, week)):
                work.weeks[week] = why
        try:
            if version in project.settings.versions:
                project.fingerprint(version)
                reasons = {
                    step: provenance.step_due(project, version, step) for step in OFFLINE_STEPS
                }
                work.steps = {step: why for step, why in reasons.items() if why}
                work.rescored = [
                    s for s in work.steps if provenance.rescorable(project, version, s)
                ]
        except CheckupError as error:
            work.error = str(error)
        plan.append(work)
    return plan


def backfill(launcher: Launcher, plan: Sequence[Work]) -> None:
    """Carry out a plan. A version that fails gets its `error`, and the next one goes on."""
    for work in plan:
        errors = [work.error] if work.error else []
        if work.steps:
            _attempt(partial(launcher.offline, work.version, work.steps, backfill=True), errors)
        for week in track(work.weeks, f"{work.version}: weeks of logs"):
            _attempt(partial(launcher.week, work.version, week, backfill=True), errors)
        # Always, as an earlier backfill may have been cut off just before its card.
        _attempt(partial(launcher.card, work.version, backfill=True), errors)
        work.error = next(iter(errors), None)


def rescore(launcher: Launcher) -> list[Work]:
    """Judge stored results again where the judges or the labels changed. It calls no system."""
    project = launcher.project
    plan = plan_backfill(project, sorted(project.store.versions()), None)
    for work in plan:
        done = [
            s for s in work.rescored if (a := project.store.current(s, work.version)) and a.done
        ]
        work.steps = {step: work.steps[step] for step in done}
        measured = project.store.weeks(work.version)
        work.weeks = {week: why for week, why in work.weeks.items() if week in measured}
    backfill(launcher, [work for work in plan if work.steps or work.weeks])
    return plan


def in_span(week: date, span: tuple[date, date] | None) -> bool:
    return span is None or span[0] <= week <= span[1]


def _with_neighbours(mondays: Iterable[date]) -> set[date]:
    """Rows reach into the next week's look-back, and can end a session of the week before."""
    return {monday + shift * _WEEK for monday in mondays for shift in (-1, 0, 1)}


def _measure_weeks(
    launcher: Launcher, among: Collection[date], errors: list[str] | None
) -> list[str]:
    """Measure those of these weeks that are due. Returns the versions that have rows in any."""
    project = launcher.project
    logged = [
        (version, week)
        for version, found in sorted(project.log_weeks().items())
        for week in sorted(found)
        if week in among
    ]
    due = [pair for pair in logged if provenance.week_due(project, *pair)]
    for version, week in track(due, "weeks of logs"):
        _attempt(partial(launcher.week, version, week), errors)
    return list(dict.fromkeys(version for version, _ in logged))


def _attempt(job: Callable[[], Result], errors: list[str] | None) -> Result | None:
    """With a list, a failure is added to it and not raised."""
    try:
        return job()
    except Exception as error:
        if errors is None:
            raise
        known = isinstance(error, CheckupError)
        errors.append(str(error) if known else f"{type(error).__name__}: {error}")
        return None
