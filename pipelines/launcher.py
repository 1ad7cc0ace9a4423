"""Materializing the assets in this process, one Dagster run at a time. It needs no daemon."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

import dagster as dg

from memcheckup.assets import partitions
from memcheckup.assets.health_card.alerts import Notifier
from memcheckup.assets.health_card.build import EVERYTHING, Scope
from memcheckup.assets.instance import bury_killed_runs
from memcheckup.assets.online.events.intake import IngestReport
from memcheckup.assets.project import Project
from memcheckup.assets.workbench import BACKFILL_TAG, PLAIN, RunOptions
from memcheckup.errors import CheckupError, InputError
from memcheckup.pipelines.graph import LOGS_JOB, OFFLINE_JOB, ONLINE_JOB, STUDIES_JOB, asset_graph
from memcheckup.steps import ASSET_NAMES, Step

LAUNCHER_TAG = "memcheckup/launcher"
"""Marks a run whose launcher announces its crash, so that the sensor need not."""


class Launcher:
    def __init__(self, project: Project, instance: dg.DagsterInstance, attended: bool) -> None:
        """`attended` says that someone sees bad input being refused, which is then no crash."""
        self.project = project
        self._instance, self._attended = instance, attended
        self._definitions = asset_graph(project.settings.file, project.lines)
        bury_killed_runs(project, instance)

    def offline(
        self,
        version: str,
        steps: Iterable[Step],
        scope: Scope = EVERYTHING,
        options: RunOptions = PLAIN,
        backfill: bool = False,
    ) -> None:
        assets = ["suite", *(ASSET_NAMES[step] for step in steps)]
        self._run(OFFLINE_JOB.name, version, None, assets, backfill, scope, options)

    def study(
        self, step: Step, version: str, config: dict[str, Any], options: RunOptions = PLAIN
    ) -> None:
        """The soak or the experiments. `config` is the asset's own."""
        name = ASSET_NAMES[step]
        ops = {name: {"config": config}}
        self._run(STUDIES_JOB.name, version, None, [name], options=options, ops=ops)

    def week(self, version: str, week: date, backfill: bool = False) -> None:
        self._run(ONLINE_JOB.name, version, week, None, backfill)

    def card(self, version: str, scope: Scope = EVERYTHING, backfill: bool = False) -> None:
        self._run(OFFLINE_JOB.name, version, None, ["breakdowns", "health_card"], backfill, scope)

    def logs(self, files: Sequence[Path]) -> IngestReport:
        ops = {"log_files": {"config": {"paths": [str(file) for file in files]}}}
        report: IngestReport = self._run(LOGS_JOB.name, None, ops=ops).output_for_node("log_files")
        return report

    def _run(
        self,
        job: str,
        version: str | None,
        week: date | None = None,
        assets: Sequence[str] | None = None,
        backfill: bool = False,
        scope: Scope = EVERYTHING,
        options: RunOptions = PLAIN,
        ops: dict[str, Any] | None = None,
    ) -> dg.ExecuteInProcessResult:
        partitions.register(self._instance, [version] if version else [], [week] if week else [])
        checkup = {
            "settings_file": str(self.project.settings.file),
            **asdict(options),
            "against": scope.against,
            "gate": list(scope.gate),
        }
        try:
            return self._definitions.resolve_job_def(job).execute_in_process(
                run_config={
                    "resources": {"checkup": {"config": checkup}},
                    "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
                    "ops": ops or {},
                },
                instance=self._instance,
                partition_key=partitions.week_key(version, week) if version and week else version,
                asset_selection=[dg.AssetKey(name) for name in assets] if assets else None,
                tags={LAUNCHER_TAG: "true"} | ({BACKFILL_TAG: "true"} if backfill else {}),
            )
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
        except Exception as raised:
            error = _own_error(raised)
            if not backfill and not (self._attended and isinstance(error, InputError)):
                Notifier(self.project).crash(version)
            raise error from error.__cause__


def _own_error(error: BaseException) -> BaseException:
    """Dagster wraps what a resource raises."""
    cause = error.__cause__
    return (
        cause if isinstance(error, dg.DagsterError) and isinstance(cause, CheckupError) else error
    )
