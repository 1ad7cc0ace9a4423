"""What has been read from URLs and from the database, so that it is not fetched again.

It is `logs/fetched.json`, and is written after the rows are stored. If that write is lost, the rows
are only read once more.
"""

from collections.abc import Mapping
from datetime import date, datetime

from pydantic import BaseModel, ValidationError

from memcheckup.assets.online.formats import own_values
from memcheckup.assets.project import Project
from memcheckup.files import digest
from memcheckup.resources.store import locks, storage
from memcheckup.settings import Settings

_FILE = "fetched.json"


class WeekRead(BaseModel):
    at: datetime
    """When the query began."""
    rows: int
    how: str
    """A hash of the query and of the settings."""


class Ledger(BaseModel):
    files: dict[str, str] = {}
    """The `stamp` of each file, by name."""
    weeks: dict[date, WeekRead] = {}


def stamp(settings: Settings, *source: object) -> str:
    """A hash that changes with the source, or with a setting that bears on how it is read."""
    logs = settings.logs.model_dump(exclude={"paths", "options", "sql"}, exclude_defaults=True)
    online = settings.online.model_dump(include={"timezone", "control", "canary_share"})
    own = [metric.key for metric in own_values.columns(settings).values()]
    return digest(source, logs, online, settings.encoding, own)


def load_ledger(project: Project) -> Ledger:
    try:
        return Ledger.model_validate_json(storage.read(project.logs.folder / _FILE) or "{}")
    except ValidationError:
        return Ledger()


def record(project: Project, files: Mapping[str, str], weeks: Mapping[date, WeekRead]) -> None:
    if not (files or weeks):
        return
    storage.private_folder(folder := project.logs.folder)
    with locks.held(folder / "ingest.lock"):
        ledger = load_ledger(project)
        ledger.files.update(files)
        ledger.weeks.update(weeks)
        storage.write(folder / _FILE, ledger.model_dump_json(indent=1))
