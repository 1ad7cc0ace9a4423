"""The weekly schedules. They request runs, and the `next_steps` sensor follows them to the card."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from memcheckup.assets import inputs
from memcheckup.assets.names import Names, partition_key
from memcheckup.assets.online.asset import LogFiles
from memcheckup.pipelines.jobs import OFFLINE
from memcheckup.pipelines.resources import OpenProject
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.weeks import week_of


def schedules(
    names: Names, settings: Settings, jobs: Mapping[str, Any], opened: OpenProject
) -> list[dg.ScheduleDefinition]:
    """Two, since a schedule has one job, and the audit's partitions are by week."""

    def checkups(context: dg.ScheduleEvaluationContext) -> Iterator[dg.RunRequest]:
        """Reads unread logs, and runs steps 1 to 3 for each active version."""
        with opened(context.instance) as project:
            inputs.observe_all(project, names, context.instance)
        logs = names.key("log_files")
        config = dg.RunConfig(ops={logs.to_python_identifier(): LogFiles(weekly=True)})
        yield dg.RunRequest("the logs", run_config=config, asset_selection=[logs])
        for version in project.settings.active_versions:
            assets = [names.key(name) for name in OFFLINE]
            yield dg.RunRequest(version, partition_key=version, asset_selection=assets)

    def audits(context: dg.ScheduleEvaluationContext) -> Iterator[dg.RunRequest]:
        """Audits each store under `[audit.sources]`."""
        with opened(context.instance) as project:
            versions = project.settings.audited_versions
        week = week_of(datetime.now(UTC), project.settings.online.timezone)
        for version in versions:
            names.register(context.instance, [version], [week])
            yield dg.RunRequest(version, partition_key=partition_key(version, week))

    try:
        return [
            dg.ScheduleDefinition(
                name=names(name),
                description=requests.__doc__,
                job=jobs[job],
                execution_fn=requests,
                cron_schedule=settings.schedule.cron,
                execution_timezone=settings.online.timezone,
                default_status=dg.DefaultScheduleStatus.RUNNING,
            )
            for name, job, requests in (
                ("weekly", "weekly_checkup", checkups),
                ("weekly_audit", "store_audit", audits),
            )
        ]
    except dg.DagsterInvalidDefinitionError:
        message = 'this is not a cron line. Write five fields, as in "0 6 * * 1" for Mondays.'
        raise fault(settings, ("schedule", "cron"), message) from None
