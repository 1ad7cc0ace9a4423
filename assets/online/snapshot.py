"""What one week of one version is measured from. The `online_events` asset writes it.

    logs/weeks/<version>/<week>/users.parquet, snapshot.json

Stored log files never change, so a snapshot names the week's files and does not copy their text.
"""

from datetime import date

import polars as pl
from pydantic import BaseModel, ValidationError

from memcheckup import weeks
from memcheckup.assets.online.events.manifest import Day
from memcheckup.assets.project import Project
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import StorePath


class Snapshot(BaseModel):
    inputs: str
    """`Project.week_inputs`, when it was taken."""
    days: dict[date, Day]
    """The stored days of the week, of its look-back, and of the sessions that run past its end."""
    lost: list[tuple[str | None, int]]
    """The quarantined rows that may be of this week, by arm."""


def folder(project: Project, version: str, week: date) -> StorePath:
    return project.logs.folder / "weeks" / version / str(week)


def write(project: Project, version: str, week: date) -> tuple[Snapshot, pl.DataFrame]:
    """Also returns the table of the two arms' users, with each one's number of rows."""
    rules, taken = project.settings.online, _take(project, week)
    users = project.logs.census(*weeks.bounds(week, rules.timezone))
    users = users.filter(pl.col("version").is_in([version, rules.control]))
    storage.write_table(folder(project, version, week) / "users.parquet", users)
    storage.write(folder(project, version, week) / "snapshot.json", taken.model_dump_json())
    return taken, users


def read(project: Project, version: str, week: date) -> Snapshot:
    """The written one, unless the logs have changed since and its files may be gone."""
    try:
        kept = storage.read_model(folder(project, version, week) / "snapshot.json", Snapshot)
    except ValidationError:
        kept = None
    days = project.logs.days(*weeks.window(week, project.settings.online.timezone))
    current = kept and kept.inputs == project.week_inputs(week) and kept.days == days
    return kept if kept and current else _take(project, week)


def _take(project: Project, week: date) -> Snapshot:
    zone = project.settings.online.timezone
    return Snapshot(
        inputs=project.week_inputs(week),
        days=project.logs.days(*weeks.window(week, zone)),
        lost=list(project.logs.losses(*weeks.bounds(week, zone)).items()),
    )
