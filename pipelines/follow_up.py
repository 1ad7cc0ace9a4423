"""What follows a run of the daemon or the UI: the weeks after the logs, and the card after a step.

One run cannot span versions and weeks, so a sensor carries the work from one job to the next.
A command does that for itself.
"""

from collections.abc import Iterator
from datetime import date

import dagster as dg
from pydantic import BaseModel

from memcheckup.assets import staleness
from memcheckup.assets.execution import BACKFILL_TAG, is_backfill
from memcheckup.assets.names import Names, partition_key
from memcheckup.assets.online.asset import WEEKS_READ
from memcheckup.assets.online.watched import affected
from memcheckup.assets.project import Project
from memcheckup.pipelines.instance import COMMAND_TAG
from memcheckup.pipelines.jobs import CARD, jobs
from memcheckup.steps import ASSET_NAMES

_EVENTS_A_TICK = 200
_GOING = [
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
]


class _Due(BaseModel):
    """A card that is to be made."""

    after: int
    """The last event that it must come after."""
    quiet: bool
    """Only backfills led to it, so it sends no alert."""


class _Cursor(BaseModel):
    seen: dict[str, int] = {}
    """The last event of each asset that was looked at."""
    cards: dict[str, _Due] = {}

    def want_card(self, version: str, event: int, run: dg.DagsterRun) -> None:
        due = self.cards.get(version, _Due(after=0, quiet=True))
        self.cards[version] = _Due(
            after=max(due.after, event), quiet=due.quiet and is_backfill(run)
        )


def is_ours(run: dg.DagsterRun, names: Names) -> bool:
    """A team's instance also has runs of other jobs, and of other checkups."""
    ours = {
        names.key(name) for name in (*ASSET_NAMES.values(), *CARD, "log_files", "online_events")
    }
    return run.job_name in map(names, jobs(names)) or bool(ours & set(run.asset_selection or ()))


def requests(
    project: Project, names: Names, instance: dg.DagsterInstance, cursor: str | None
) -> dg.SensorResult:
    state, weeks = _Cursor.model_validate_json(cursor or "{}"), dict[str, dg.RunRequest]()
    # Asked first: a run that ends during this tick then holds the card back until the next.
    busy = any(is_ours(run, names) for run in instance.get_runs(dg.RunsFilter(statuses=_GOING)))
    for event, run, made in _new(names, instance, state, "log_files"):
        read = made.metadata[WEEKS_READ].value if WEEKS_READ in made.metadata else []
        assert isinstance(read, list)
        for version, week in affected(project, map(date.fromisoformat, read)):
            state.want_card(version, event, run)
            if staleness.week_due(project, version, week):
                key = partition_key(version, week)
                weeks[key] = dg.RunRequest(
                    f"{key} after {event}",
                    job_name=names("online_checkup"),
                    partition_key=key,
                    tags={BACKFILL_TAG: "true"} if is_backfill(run) else {},
                )
    for asset in ASSET_NAMES.values():
        for event, run, made in _new(names, instance, state, asset):
            state.want_card((made.partition or "").partition("|")[0], event, run)
    asked = [*weeks.values()]
    if not (asked or busy):
        asked, state.cards = [*_cards(names, instance, state.cards)], {}
    return dg.SensorResult(run_requests=asked, cursor=state.model_dump_json())


def _new(
    names: Names, instance: dg.DagsterInstance, state: _Cursor, asset: str
) -> Iterator[tuple[int, dg.DagsterRun, dg.AssetMaterialization]]:
    """An asset's materializations since the last tick, apart from those of commands."""
    asked = dg.AssetRecordsFilter(names.key(asset), after_storage_id=state.seen.get(asset))
    for record in instance.fetch_materializations(asked, _EVENTS_A_TICK, ascending=True).records:
        state.seen[asset] = record.storage_id
        run = instance.get_run_by_id(record.run_id)
        if run and COMMAND_TAG not in run.tags and record.asset_materialization:
            yield record.storage_id, run, record.asset_materialization


def _cards(
    names: Names, instance: dg.DagsterInstance, cards: dict[str, _Due]
) -> Iterator[dg.RunRequest]:
    for version, due in cards.items():
        since = dg.AssetRecordsFilter(
            names.key("health_card"), asset_partitions=[version], after_storage_id=due.after
        )
        if not instance.fetch_materializations(since, limit=1).records:
            yield dg.RunRequest(
                f"card of {version} after {due.after}",
                job_name=names("offline_checkup"),
                partition_key=version,
                asset_selection=[names.key(name) for name in CARD],
                tags={BACKFILL_TAG: "true"} if due.quiet else {},
            )
