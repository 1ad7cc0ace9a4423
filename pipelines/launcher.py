"""Materializing the assets in a command's own process, which needs no daemon."""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import dagster as dg

from memcheckup.assets import inputs
from memcheckup.assets.alerts import Notifier
from memcheckup.assets.execution import BACKFILL_TAG, RunOptions
from memcheckup.assets.names import Names, partition_key
from memcheckup.assets.online.events.intake import IngestReport
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError, InputError
from memcheckup.pipelines.definitions import build_definitions
from memcheckup.pipelines.instance import COMMAND_TAG, bury_killed_runs, open_instance
from memcheckup.pipelines.jobs import CARD
from memcheckup.resources.store.trouble import explained
from memcheckup.schema.card import Card
from memcheckup.schema.scope import Scope
from memcheckup.settings.audit import AuditSource
from memcheckup.steps import ASSET_NAMES, OFFLINE_STEPS, Step
from memcheckup.weeks import week_of

_PLAIN = RunOptions()


class Launcher:
    """Each method is one Dagster run."""

    def __init__(self, project: Project, instance: dg.DagsterInstance) -> None:
        self.project, self._instance, self._names = project, instance, Names()
        self._definitions = build_definitions(project.settings.file)
        bury_killed_runs(project, instance)

    def measure(
        self,
        version: str,
        steps: Sequence[Step],
        options: RunOptions = _PLAIN,
        config: dict[str, Any] | None = None,
        backfill: bool = False,
    ) -> Card:
        """These steps of a version, or none, and then its card as `options.scope` covers it.

        `config` is that of the soak or the experiments.
        """
        assets = [ASSET_NAMES[step] for step in steps]
        job = "offline_checkup" if set(steps) <= set(OFFLINE_STEPS) else "studies"
        ops = {assets[0]: {"config": config}} if config else {}
        selected = [*(["suite"] if set(steps) - {"soak"} else []), *assets, *CARD]
        done = self._run(job, version, None, selected, backfill, options, ops)
        if not done.asset_materializations_for_node("health_card"):
            # --fail-fast left steps out, and Dagster skips all that is downstream of those.
            return self.measure(version, (), options, backfill=backfill)
        card: Card = done.output_for_node("health_card")
        return card

    def week(self, version: str, week: date, backfill: bool = False) -> None:
        self._run("online_checkup", version, week, backfill=backfill)

    def audit(self, version: str, source: AuditSource) -> None:
        """This week's audit. The card follows in a run of its own, as it is not by week."""
        week = week_of(datetime.now(UTC), self.project.settings.online.timezone)
        ops = {"audit": {"config": source.model_dump(mode="json")}}
        self._run("store_audit", version, week, ops=ops)
        self.measure(version, (), RunOptions(scope=Scope(("audit",))))

    def logs(
        self, files: Sequence[Path], weeks: Sequence[date] = (), backfill: bool = False
    ) -> IngestReport:
        """Read these files, or these weeks of the database."""
        config = {"paths": [*map(str, files)], "weeks": [*map(str, weeks)], "all_or_none": True}
        done = self._run(
            "read_logs", None, backfill=backfill, ops={"log_files": {"config": config}}
        )
        report: IngestReport = done.output_for_node("log_files")
        return report

    def _run(
        self,
        job: str,
        version: str | None,
        week: date | None = None,
        assets: Sequence[str] | None = None,
        backfill: bool = False,
        options: RunOptions = _PLAIN,
        ops: dict[str, Any] | None = None,
    ) -> dg.ExecuteInProcessResult:
        if version:
            self._names.register(self._instance, [version], [week] if week else [])
            if assets != [*CARD] and job != "store_audit":
                inputs.observe(self.project, self._names, self._instance, [(version, week)])
        run = {
            "fail_fast": options.fail_fast,
            "resume": options.resume,
            "workers": options.workers,
            "against": options.scope.against,
            "gate": list(options.scope.gate),
            "steps": list(options.scope.steps) if options.scope.steps else None,
        }
        try:
            return self._definitions.resolve_job_def(job).execute_in_process(
                run_config={
                    "resources": {"run": {"config": run}},
                    "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
                    "ops": ops or {},
                },
                instance=self._instance,
                partition_key=partition_key(version, week) if version else None,
                asset_selection=[dg.AssetKey(name) for name in assets] if assets else None,
                tags={COMMAND_TAG: "true"} | ({BACKFILL_TAG: "true"} if backfill else {}),
            )
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
        except Exception as raised:
            error = _own_error(raised)
            # Whoever ran the command sees bad input being refused, so that is no crash.
            if not backfill and not isinstance(error, InputError):
                Notifier(self.project).crash(version)
            raise error from error.__cause__


@contextmanager
def launching(project: Project, alerts: bool = True) -> Iterator[Launcher]:
    """Hold the store, and open its Dagster instance. With `alerts`, unsent ones are tried first."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    with (
        warnings.catch_warnings(),
        explained(project.store.local),
        project.store.at_work(),
        open_instance(project) as instance,
    ):
        warnings.filterwarnings("ignore", module="dagster|great_expectations|memcheckup")
        if alerts:
            project.notifier.retry()
        yield Launcher(project, instance)


def _own_error(error: BaseException) -> BaseException:
    """Dagster wraps what a resource raises."""
    cause = error.__cause__
    return (
        cause if isinstance(error, dg.DagsterError) and isinstance(cause, CheckupError) else error
    )
