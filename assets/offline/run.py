"""One version's offline steps, from the calls to its system to their rows."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from memcheckup.assets.offline.plan import Plan
from memcheckup.assets.offline.recording.collect import Collector
from memcheckup.assets.offline.scoring import own, retrieval, tasks, write
from memcheckup.assets.offline.trial import Trial
from memcheckup.assets.project import Project
from memcheckup.schema.rows import StepRows
from memcheckup.steps import Step

_JUDGES: dict[Step, Callable[[Trial], StepRows]] = {
    "write": write.run,
    "retrieval": retrieval.run,
    "tasks": tasks.run,
}


def score(trial: Trial, step: Step) -> StepRows:
    return own.with_own_values(trial, step, _JUDGES[step](trial))


class OfflineRun:
    def __init__(
        self, project: Project, version: str, plan: Plan, workers: int | None, stepwise: bool
    ) -> None:
        """Unless it is `stepwise`, the first step makes the calls of them all. A user is then
        finished in one go, and the system is let go before the slow work of judging begins."""
        self._plan, self._stepwise, self._stack = plan, stepwise, ExitStack()
        records = {record.id: record for record in (plan.record, *plan.records.values())}
        self._trials = {
            name: self._stack.enter_context(closing(Trial(project, version, record, workers, True)))
            for name, record in records.items()
        }
        self._collector = self._stack.enter_context(
            closing(Collector(self._trials[plan.record.id]))
        )
        self._waiting = list(plan.live)

    def rows(self, step: Step) -> StepRows:
        if step in self._waiting:
            now = [step] if self._stepwise else self._waiting
            self._collector.gather(now)
            self._waiting = [later for later in self._waiting if later not in now]
            if not self._waiting:
                self.clean_up()
        record = self._plan.records[step]
        rows = score(self._trials[record.id], step)
        return StepRows(rows.tables, (*rows.notes, *record.head.notes.get(step, ())))

    def clean_up(self) -> None:
        """A run that is cut off does not get here, so that it can go on with the same users."""
        self._collector.clean_up()

    def close(self) -> None:
        self._stack.close()
