"""The weekly schedule and the sensors. Each reads the settings afresh, so edits need no reload."""

import json
import time
from collections.abc import Iterator
from pathlib import Path

import dagster as dg

from memcheckup.assets import partitions
from memcheckup.assets.health_card.alerts import Notifier
from memcheckup.assets.instance import bury_killed_runs
from memcheckup.assets.online.watched import unread_files, watched_files
from memcheckup.assets.project import Project
from memcheckup.assets.workbench import Workbench, is_backfill
from memcheckup.files import digest
from memcheckup.pipelines import flows
from memcheckup.pipelines.graph import OFFLINE_JOB
from memcheckup.pipelines.launcher import LAUNCHER_TAG, Launcher
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.settings.model import is_version_name
from memcheckup.steps import OFFLINE_STEPS

_RUNNING = dg.DefaultSensorStatus.RUNNING
_SECONDS_BETWEEN_LOOKS = 15
_SECONDS_BETWEEN_RETRIES = 300
# A file that changed more recently than this may still be being written.
_SECONDS_TO_SETTLE = 5


class Files(dg.Config):
    paths: list[str]


def _drive(
    context: dg.OpExecutionContext, project: Project, files: list[Path], weekly: bool
) -> None:
    """Both jobs launch the asset runs, as the command line does: one run cannot span the version
    partitions and the week partitions, and the card must come after both."""
    errors = flows.unattended(Launcher(project, context.instance, attended=False), files, weekly)
    if errors:
        context.instance.add_run_tags(context.run.run_id, {LAUNCHER_TAG: "true"})
        raise dg.Failure("Parts of the work could not finish:\n" + "\n".join(errors))


@dg.op
def check_active_versions(
    context: dg.OpExecutionContext, checkup: dg.ResourceParam[Workbench]
) -> None:
    _drive(context, checkup.project, unread_files(checkup.project), True)


@dg.op
def ingest_files(
    context: dg.OpExecutionContext, config: Files, checkup: dg.ResourceParam[Workbench]
) -> None:
    _drive(context, checkup.project, list(map(Path, config.paths)), False)


@dg.job(description="The week just ended, the A/B of each active version, and the cards.")
def weekly_checkup() -> None:
    check_active_versions()


@dg.job(description="Log files, the weeks that they bear on, and the cards.")
def ingest_logs() -> None:
    ingest_files()


def automation(settings: Settings) -> dg.Definitions:
    config = settings.file

    @dg.sensor(
        job=OFFLINE_JOB, minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS, default_status=_RUNNING
    )
    def new_versions(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
        """Checks an active version that has never been run."""
        project = Project.open(config)
        bury_killed_runs(project, context.instance)
        register_partitions(project, context.instance)
        for version in project.settings.active_versions:
            if not any(project.store.current(step, version) for step in OFFLINE_STEPS):
                entry = project.settings.version(version).model_dump(exclude={"options"})
                yield dg.RunRequest(f"{version} {digest(entry)}", partition_key=version)

    @dg.sensor(
        job=ingest_logs, minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS, default_status=_RUNNING
    )
    def new_logs(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Ingests the files under `logs.paths` that are new or have changed."""
        current = Project.open(config).settings
        seen, settled = set(json.loads(context.cursor or "[]")), {}
        how = (
            current.logs.model_dump(exclude={"paths"}),
            current.online.model_dump(exclude={"control_sample"}),
        )
        for file in watched_files(current):
            stat = file.stat()
            if not 0 <= time.time() - stat.st_mtime < _SECONDS_TO_SETTLE:
                settled[digest(file, stat.st_size, stat.st_mtime_ns, how)] = str(file)
        context.update_cursor(json.dumps(sorted(settled)))
        if new := [file for mark, file in settled.items() if mark not in seen]:
            return dg.RunRequest(run_config=dg.RunConfig(ops={"ingest_files": Files(paths=new)}))
        return dg.SkipReason("No new log files.")

    @dg.run_failure_sensor(minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS, default_status=_RUNNING)
    def crashed_runs(context: dg.RunFailureSensorContext) -> None:
        """Announces a run that could not finish."""
        run = context.dagster_run
        if LAUNCHER_TAG not in run.tags and not is_backfill(run):
            version = run.tags.get("dagster/partition", "").partition("|")[0]
            Notifier(Project.open(config)).crash(
                version if is_version_name(version) else None, run.run_id
            )

    @dg.sensor(minimum_interval_seconds=_SECONDS_BETWEEN_RETRIES, default_status=_RUNNING)
    def undelivered_alerts() -> dg.SkipReason:
        """Tries again the alerts that could not be delivered."""
        return dg.SkipReason(f"{Notifier(Project.open(config)).retry()} alerts are waiting.")

    try:
        weekly = dg.ScheduleDefinition(
            name="weekly",
            job=weekly_checkup,
            cron_schedule=settings.schedule.cron,
            execution_timezone=settings.online.timezone,
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    except dg.DagsterInvalidDefinitionError:
        message = 'this is not a cron line. Write five fields, as in "0 6 * * 1" for Mondays.'
        raise fault(settings, ("schedule", "cron"), message) from None
    return dg.Definitions(
        jobs=[weekly_checkup, ingest_logs],
        schedules=[weekly],
        sensors=[new_versions, new_logs, crashed_runs, undelivered_alerts],
    )


def register_partitions(project: Project, instance: dg.DagsterInstance) -> None:
    partitions.register(instance, project.versions(), project.logs.weeks())
