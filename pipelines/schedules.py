"""The weekly schedule. It requests runs, and the `next_steps` sensor follows them to the card."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from memcheckup.assets import inputs
from memcheckup.assets.names import Names
from memcheckup.assets.online.asset import LogFiles
from memcheckup.pipelines.jobs import OFFLINE
from memcheckup.pipelines.resources import OpenProject
from memcheckup.settings import Settings
from memcheckup.settings.load import fault


def weekly(
    names: Names, settings: Settings, job: Any, opened: OpenProject
) -> dg.ScheduleDefinition:
    def requests(context: dg.ScheduleEvaluationContext) -> Iterator[dg.RunRequest]:
        with opened(context.instance) as project:
            inputs.observe_all(project, names, context.instance)
        logs = names.key("log_files")
        config = dg.RunConfig(ops={logs.to_python_identifier(): LogFiles(weekly=True)})
        yield dg.RunRequest("the logs", run_config=config, asset_selection=[logs])
        for version in project.settings.active_versions:
            assets = [names.key(name) for name in OFFLINE]
            yield dg.RunRequest(version, partition_key=version, asset_selection=assets)

    try:
        return dg.ScheduleDefinition(
            name=names("weekly"),
            description="Reads unread logs, and runs steps 1 to 3 for each active version.",
            job=job,
            execution_fn=requests,
            cron_schedule=settings.schedule.cron,
            execution_timezone=settings.online.timezone,
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    except dg.DagsterInvalidDefinitionError:
        message = 'this is not a cron line. Write five fields, as in "0 6 * * 1" for Mondays.'
        raise fault(settings, ("schedule", "cron"), message) from None
