"""Finding what is missing or stale, and measuring only that."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from memcheckup.assets import staleness
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.pipelines.launcher import Launcher
from memcheckup.progress import track
from memcheckup.steps import OFFLINE_STEPS, Step


@dataclass
class Work:
    """What one version is due, with the reason for each part."""

    version: str
    steps: dict[Step, str] = field(default_factory=dict)
    rescored: list[Step] = field(default_factory=list)
    """Those of `steps` that are judged again from their record, with no call to the system."""
    weeks: dict[date, str] = field(default_factory=dict)
    error: str | None = None


def plan_backfill(
    project: Project, versions: Iterable[str], span: tuple[date, date] | None
) -> list[Work]:
    plan, logged = [], project.log_weeks()
    for version in versions:
        work = Work(version)
        for week in sorted(logged.get(version, ())):
            if in_span(week, span) and (why := staleness.week_due(project, version, week)):
                work.weeks[week] = why
        try:
            if version in project.settings.versions:
                project.fingerprint(version)
                reasons = {
                    step: staleness.step_due(project, version, step) for step in OFFLINE_STEPS
                }
                work.steps = {step: why for step, why in reasons.items() if why}
                work.rescored = [s for s in work.steps if staleness.rescorable(project, version, s)]
        except CheckupError as error:
            work.error = str(error)
        plan.append(work)
    return plan


def backfill(launcher: Launcher, plan: Sequence[Work]) -> None:
    """Carry out a plan. A version that fails gets its `error`, and the next one goes on."""
    for work in plan:
        errors = [work.error] if work.error else []
        for week in track(work.weeks, f"{work.version}: weeks of logs"):
            _attempt(partial(launcher.week, work.version, week, backfill=True), errors)
        measure = partial(launcher.measure, work.version, backfill=True)
        # The card is always made, as an earlier backfill may have been cut off just before it.
        if not (work.steps and _attempt(partial(measure, [*work.steps]), errors)):
            _attempt(partial(measure, ()), errors)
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
    # Labels bear on the trust that the card shows, even where no row changes.
    backfill(
        launcher, [work for work in plan if work.steps or work.weeks] or [Work(plan[0].version)]
    )
    return plan


def in_span(week: date, span: tuple[date, date] | None) -> bool:
    return span is None or span[0] <= week <= span[1]


def _attempt(job: Callable[[], object], errors: list[str]) -> bool:
    """Whether it finished. A failure is added to `errors`."""
    try:
        job()
    except Exception as error:
        known = isinstance(error, CheckupError)
        errors.append(str(error) if known else f"{type(error).__name__}: {error}")
        return False
    return True
