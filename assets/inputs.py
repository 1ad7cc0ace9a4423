"""What results are made from, as external assets. Dagster is told each one's data version, which
is `staleness.inputs`, so that its UI marks as unsynced what `backfill --dry-run` lists."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

import dagster as dg

from memcheckup.assets import staleness
from memcheckup.assets.names import Names, partition_key
from memcheckup.assets.online.sources.due_weeks import recent
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError

_DATA_VERSION = "dagster/data_version"
_BY_VERSION = {
    "memory_system": "The version's code and options.",
    "test_settings": "The suite, K, the token budget, the judges and people's labels.",
    "agent": "The agent, and the sample of tasks that it does.",
}


def specs(names: Names) -> list[dg.AssetSpec]:
    week = dg.AssetSpec(
        names.key("logged_week"),
        description="A week's log rows, and the settings and judges that they are measured with.",
        deps=[names.key("log_files")],
        partitions_def=names.version_weeks,
        group_name=names.group,
    )
    return [week] + [
        dg.AssetSpec(
            names.key(name), description=text, partitions_def=names.versions, group_name=names.group
        )
        for name, text in _BY_VERSION.items()
    ]


def observe(
    project: Project,
    names: Names,
    instance: dg.DagsterInstance,
    partitions: Iterable[tuple[str, date | None]],
) -> None:
    """Report the inputs of these versions and weeks, where they have changed."""
    for version, week in partitions:
        key = partition_key(version, week)
        # Where an input cannot be read, the run that needs it says why.
        with suppress(CheckupError):
            for name, now in staleness.inputs(project, version, week).items():
                asked = dg.AssetRecordsFilter(names.key(name), asset_partitions=[key])
                last = instance.fetch_observations(asked, limit=1).records
                seen = last[0].asset_observation if last else None
                if seen is None or seen.tags.get(_DATA_VERSION) != now:
                    event = dg.AssetObservation(
                        names.key(name), partition=key, tags={_DATA_VERSION: now}
                    )
                    instance.report_runless_asset_event(event)


def observe_all(project: Project, names: Names, instance: dg.DagsterInstance) -> None:
    names.register(instance, project.versions(), {*project.logs.weeks(), *recent(project.settings)})
    logged = [(name, week) for name, weeks in project.log_weeks().items() for week in weeks]
    observe(project, names, instance, [*((v, None) for v in project.settings.versions), *logged])
