"""The layout of stored logs: files that never change, and one manifest that says which count.

logs/manifest.json                  replaced in one step; this is the commit
logs/key                            the secret behind the pseudonyms
logs/days/<UTC day>/<hash>.parquet  that day's sightings, each with the log files that gave it
logs/lost/<hash>.parquet            see `losses`
logs/ids/<hash>.parquet             see `own_ids`
logs/rejects/, logs/quarantine.csv  see `quarantine`
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from fnmatch import fnmatch
from pathlib import Path

import polars as pl
from pydantic import BaseModel, ValidationError

from memcheckup.assets.online.events.identity import quick_hash
from memcheckup.errors import CheckupError
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.events import OWN

FORMAT = 1
REBUILD = "Restore the store's logs folder from a backup, or delete it and ingest every log again."


class Day(BaseModel):
    """One UTC day's file, with a summary of it."""

    file: str
    events: str
    """A hash of the day's messages. Another sighting of the same message does not change it."""
    versions: dict[str, tuple[datetime, datetime]]
    """Each arm's first and last time, which give its weeks in any time zone."""
    rows: int | None = None
    """How many messages it has. Older manifests do not say."""
    own: bool = False
    """Whether the column `own` holds anything. An older file has no such column."""


class Source(BaseModel):
    """A log file that was ingested."""

    path: str
    content: str
    settings: str
    """Hashes of its bytes, and of the settings by which it was read."""
    days: dict[date, tuple[datetime, datetime]]
    """The first and last time of its messages on each UTC day."""
    messages: int
    rejects: int


class Manifest(BaseModel):
    """The list of the files that make up the event store."""

    format: int = FORMAT
    days: dict[date, Day] = {}
    sources: dict[str, Source] = {}
    """By the start of `content`, as in the days' `sources` column."""
    lost: str | None = None


class _Stamp(BaseModel):
    format: int


def is_log_store(folder: Path) -> bool:
    """Whether this is a store, or its logs folder."""
    places = (folder, folder / "logs")
    return any((logs / "manifest.json").exists() and (logs / "key").exists() for logs in places)


def load_manifest(folder: StorePath) -> Manifest:
    """Read the manifest. A store that has no logs yet gets an empty one."""
    path = folder / "manifest.json"
    # Without its manifest a store would look empty, and the next ingest would clear it.
    any_days, text = storage.folders(folder / "days"), storage.read(path)
    if text is None and not any_days:
        return Manifest()
    try:
        if _Stamp.model_validate_json(text := text or b"").format > FORMAT:
            raise CheckupError(f"{path}: a newer memcheckup wrote this. Upgrade memcheckup.")
        return Manifest.model_validate_json(text)
    except ValidationError:
        raise CheckupError(f"{path}: cannot be read. {REBUILD}") from None


def commit(folder: StorePath, manifest: Manifest) -> None:
    """Write the manifest, and then delete the files that it no longer lists."""
    manifest.days = dict(sorted(manifest.days.items()))
    manifest.sources = dict(sorted(manifest.sources.items()))
    storage.write(folder / "manifest.json", manifest.model_dump_json(indent=1))
    # Replaced files go, and so does whatever a killed ingest left. A reader that loses a file
    # starts again from the new manifest.
    kept = {manifest.lost, *(day.file for day in manifest.days.values())}
    days = (f"days/{day.name}" for day in storage.folders(folder / "days"))
    with suppress(CheckupError):
        for place in (*days, "lost", "rejects", ""):
            for name in storage.files(folder / place):
                listed = place.startswith(("days", "lost"))
                if f"{place}/{name}" not in kept if listed else fnmatch(name, ".*.tmp"):
                    storage.remove(folder / place / name)


def put(folder: StorePath, place: str, rows: pl.DataFrame) -> str:
    """Write rows under the hash of their content, and return that name."""
    name = f"{place}/{quick_hash(rows)}.parquet"
    if name.rpartition("/")[2] not in storage.files(folder / place):
        storage.write_table(folder / name, rows)
    return name


def get(folder: StorePath, name: str, columns: list[str] | None = None) -> pl.DataFrame:
    """Read a stored table. Raises `FileNotFoundError` if a newer manifest has replaced it."""
    try:
        return storage.read_table(folder / name, columns)
    except storage.Unreadable:
        raise CheckupError(f"{folder / name}: is damaged. {REBUILD}") from None


def get_day(folder: StorePath, day: Day, columns: Sequence[str]) -> pl.DataFrame:
    """As `get`, for some columns of a day's sightings."""
    if day.own or "own" not in columns:
        return get(folder, day.file, list(columns))
    rows = get(folder, day.file, [name for name in columns if name != "own"])
    return rows.with_columns(own=pl.lit(None, OWN)).select(columns)


def prepare(folder: StorePath) -> tuple[Manifest, bytes]:
    """The manifest and the key of the pseudonyms, both made if the store is new."""
    storage.private_folder(folder)
    manifest = load_manifest(folder)
    path = folder / "key"
    if "manifest.json" not in storage.files(folder):
        commit(folder, manifest)
    if storage.read(path) is None and not manifest.days:
        with storage.writing(path) as scratch:
            scratch.touch(mode=0o600)
            scratch.write_text(secrets.token_hex(32), encoding="ascii")
    return manifest, read_key(folder)


def read_key(folder: StorePath) -> bytes:
    """The key of the pseudonyms."""
    path = folder / "key"
    try:
        key = bytes.fromhex((storage.read(path) or b"").decode("ascii"))
    except ValueError:
        key = b""
    if len(key) != 32:
        # With a new key, every stored user would be counted as a second person.
        raise CheckupError(f"{path}: the key of the pseudonyms cannot be read. {REBUILD}")
    return key
