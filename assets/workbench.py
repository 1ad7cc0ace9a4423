"""The Dagster resource. It keeps one live system for all the offline steps of a run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import dagster as dg

from memcheckup.assets import provenance
from memcheckup.assets.health_card.build import GATES, Scope, version_card
from memcheckup.assets.health_card.publish import publish
from memcheckup.assets.instance import alive
from memcheckup.assets.offline import plan
from memcheckup.assets.offline.run import OfflineRun
from memcheckup.assets.online.cases import Canary
from memcheckup.assets.online.measure import measure_week
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.lang import N_, error_text
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.store.attempts import Attempt, End
from memcheckup.schema.rows import StepRows
from memcheckup.settings.deploy_check import check_cluster
from memcheckup.steps import Step

BACKFILL_TAG = "memcheckup/backfill"
_STOPPED_BY = {
    "write": N_("Not run, because write quality failed first."),
    "retrieval": N_("Not run, because retrieval quality failed first."),
}


@dataclass(frozen=True)
class RunOptions:
    """How the offline steps are run. None of it changes a quality metric."""

    fail_fast: bool = False
    resume: bool = False
    workers: int | None = None


PLAIN = RunOptions()


def is_backfill(run: dg.DagsterRun) -> bool:
    return BACKFILL_TAG in run.tags or "dagster/backfill" in run.tags


class Checkup(dg.ConfigurableResource["Workbench"]):
    settings_file: str
    fail_fast: bool = False
    resume: bool = False
    workers: int | None = None
    against: str | None = None
    gate: list[str] = ["lines"]

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator["Workbench"]:
        assert context.run is not None
        project = Project.open(Path(self.settings_file))
        check_cluster(project.settings)
        scope = Scope(against=self.against, gate=tuple(g for g in GATES if g in self.gate))
        with ExitStack() as stack:
            stack.enter_context(alive(project, context.run.run_id))
            stack.enter_context(project.store.at_work())
            options = RunOptions(self.fail_fast, self.resume, self.workers)
            yield Workbench(project, context.run, stack, options, scope)


class Workbench:
    def __init__(
        self,
        project: Project,
        run: dg.DagsterRun,
        stack: ExitStack,
        options: RunOptions,
        scope: Scope,
    ) -> None:
        self.project, self.scope = project, scope
        self.backfill = is_backfill(run)
        self._run_id, self._stack, self.options = run.run_id, stack, options
        self._planned: dict[Step, Attempt] | None = None
        self._offline: OfflineRun | None = None
        self._stopped = False

    def offline_step(self, version: str, step: Step, run_steps: Sequence[Step]) -> Attempt | None:
        """Run one of this run's steps. None where an earlier one failed and the run stops there."""
        if self._stopped:
            return None
        with self._recording_failure():
            if self._planned is None:
                self._begin(version, run_steps)
            assert self._planned is not None and self._offline is not None
            if step not in self._planned:
                return self.project.store.current(step, version)
            basis = provenance.basis(self.project, step, version)
            rows = self._offline.rows(step)
            attempt = self._planned[step].finish(rows, End(basis=basis))
        scope = Scope((step,), against=self.scope.against, gate=self.scope.gate)
        if self.options.fail_fast and version_card(self.project, version, scope).verdict == "fail":
            self._stopped = True
            self._abandon(_STOPPED_BY.get(step, ""))
            self._offline.clean_up()
        return attempt

    def online_week(self, version: str, week: date) -> Attempt:
        project, rules = self.project, self.project.settings.online
        current = project.store.current("online", version, week)
        if self.backfill and current and not provenance.week_due(project, version, week):
            return current
        start = provenance.start(project, version, False, self._run_id, self.backfill)
        self._planned = {"online": project.store.begin(start, "online", version, week)}
        with self._recording_failure():
            attempt = measure_week(project, Canary(version, week, rules), self._planned["online"])
        project.store.prune(version, week)
        return attempt

    def study(
        self,
        step: Step,
        version: str,
        asked: Mapping[str, object],
        job: Callable[[], tuple[StepRows, End]],
    ) -> Attempt:
        """Run a soak or the experiments. `asked` is stamped on the result under `step`."""
        start = provenance.start(self.project, version, True, self._run_id, self.backfill)
        start = start.model_copy(update={"settings": start.settings | {step: dict(asked)}})
        attempt = self.project.store.begin(start, step, version)
        self._planned = {step: attempt}
        with self._recording_failure():
            publish(self.project)
            attempt = attempt.finish(*job())
        publish(self.project)
        return attempt

    def _begin(self, version: str, steps: Sequence[Step]) -> None:
        """Mark every step as begun, so that no earlier pass stays on show if this run dies."""
        project, options = self.project, self.options
        chosen = plan.plan(project, version, steps, self.backfill, options.resume)
        start = provenance.start(project, version, True, self._run_id, self.backfill)
        self._planned = {}
        for step, record in chosen.records.items():
            record.save_head()
            source = start.model_copy(update={"record": record.id, "observed": record.head.time})
            self._planned[step] = project.store.begin(source, step, version)
        plan.prune(project, version)
        publish(project)
        run = OfflineRun(project, version, chosen, options.workers, options.fail_fast)
        self._offline = self._stack.enter_context(closing(run))

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            # Dagster logs the whole chain of causes, and the system's own may hold a secret.
            known = isinstance(error, CheckupError)
            if known:
                error.__cause__ = error.__context__ = None
            if isinstance(error, Outage) and self._offline:
                error.args = (
                    N_(
                        "{error} What had finished is kept: go on with `run --resume`.", error=error
                    ),
                )
            with suppress(CheckupError):
                self._abandon(
                    error_text(error)
                    if known
                    else N_("The run ended in {error}.", error=type(error).__name__)
                )
                publish(self.project)
            raise

    def _abandon(self, reason: str) -> None:
        for attempt in (self._planned or {}).values():
            attempt.fail(reason)
