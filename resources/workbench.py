"""The Dagster resource. It keeps one live system for all the offline steps of a run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path

import dagster as dg

from memcheckup import weeks
from memcheckup.errors import CheckupError
from memcheckup.resources import online, stamps
from memcheckup.resources.cards.build import GATES, Scope, version_card
from memcheckup.resources.cards.publish import publish
from memcheckup.resources.instance import alive
from memcheckup.resources.offline import retrieval, tasks, write
from memcheckup.resources.offline.trial import Trial
from memcheckup.resources.project import Project
from memcheckup.resources.store import Attempt, End
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.rows import StepRows
from memcheckup.steps import TITLES, Step

BACKFILL_TAG = "memcheckup/backfill"
_RUNNERS: dict[Step, Callable[[Trial], StepRows]] = {
    "write": write.run,
    "retrieval": retrieval.run,
    "tasks": tasks.run,
}


def is_backfill(run: dg.DagsterRun) -> bool:
    return BACKFILL_TAG in run.tags or "dagster/backfill" in run.tags


class Checkup(dg.ConfigurableResource["Workbench"]):
    settings_file: str
    fail_fast: bool = False
    against: str | None = None
    gate: list[str] = ["lines"]

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator["Workbench"]:
        assert context.run is not None
        project = Project.open(Path(self.settings_file))
        scope = Scope(against=self.against, gate=tuple(g for g in GATES if g in self.gate))
        with ExitStack() as stack:
            stack.enter_context(alive(project, context.run.run_id))
            stack.enter_context(project.store.at_work())
            yield Workbench(project, context.run, stack, self.fail_fast, scope)


class Workbench:
    def __init__(
        self, project: Project, run: dg.DagsterRun, stack: ExitStack, fail_fast: bool, scope: Scope
    ) -> None:
        self.project, self.scope = project, scope
        self.backfill = is_backfill(run)
        self._run_id, self._stack, self._fail_fast = run.run_id, stack, fail_fast
        self._planned: dict[Step, Attempt] | None = None
        self._trial: Trial | None = None
        self._stopped = False

    def offline_step(self, version: str, step: Step, run_steps: Sequence[Step]) -> Attempt | None:
        """Run one of this run's steps. None where an earlier one failed and the run stops there."""
        if self._stopped:
            return None
        with self._recording_failure():
            if self._planned is None:
                self._begin(version, run_steps)
            assert self._planned is not None
            if step not in self._planned:
                return self.project.store.current(step, version)
            basis = stamps.basis(self.project, step)
            rows = _RUNNERS[step](self._live(version))
            attempt = self._planned[step].finish(rows, End(basis=basis))
        scope = Scope((step,), against=self.scope.against, gate=self.scope.gate)
        if self._fail_fast and version_card(self.project, version, scope).verdict == "fail":
            self._stopped = True
            self._abandon(f"Not run, because {TITLES[step].lower()} failed first.")
        return attempt

    def online_week(self, version: str, week: date) -> Attempt:
        project, rules = self.project, self.project.settings.online
        current = project.store.current("online", version, week)
        if self.backfill and current and not stamps.week_due(project, version, week):
            return current
        start = stamps.start(project, version, False, self._run_id, self.backfill)
        self._planned = {"online": project.store.begin(start, "online", version, week)}
        with self._recording_failure():
            end = stamps.week_end(project, week)
            events = project.logs.events(*weeks.window(week, rules.timezone))
            lost = project.logs.losses(*weeks.bounds(week, rules.timezone))
            tables = online.label_week(
                events, week, version, rules, project.models, start.time, lost
            )
            attempt = self._planned["online"].finish(StepRows(tables), end)
        project.store.prune(version, week)
        return attempt

    def _begin(self, version: str, steps: Sequence[Step]) -> None:
        """Mark every step as begun, so that no earlier pass stays on show if this run dies."""
        if self.backfill:
            steps = [step for step in steps if stamps.step_due(self.project, version, step)]
        start = stamps.start(self.project, version, True, self._run_id, self.backfill)
        self._planned = {step: self.project.store.begin(start, step, version) for step in steps}
        publish(self.project)

    def _live(self, version: str) -> Trial:
        if self._trial is None:
            project = self.project
            suite, driver = project.suite, Driver(SystemSpec.of(project.settings, version))
            self._trial = Trial(version, suite, project.settings, project.models, driver)
            self._stack.callback(self._trial.close)
            self._trial.load()
        return self._trial

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            # Dagster logs the whole chain of causes, and the system's own may hold a secret.
            known = isinstance(error, CheckupError)
            if known:
                error.__cause__ = error.__context__ = None
            with suppress(CheckupError):
                self._abandon(str(error) if known else f"The run ended in {type(error).__name__}.")
                publish(self.project)
            raise

    def _abandon(self, reason: str) -> None:
        for attempt in (self._planned or {}).values():
            attempt.fail(reason)
