"""The layout of stored logs: files that never change, and one manifest that says which count.

logs/manifest.json                  replaced in one step; this is the commit
logs/key                            the secret behind the pseudonyms
logs/days/<UTC day>/<hash>.parquet  that day's sightings, each with the log files that gave it
logs/lost/<hash>.parquet            see log_losses
logs/rejects/, logs/quarantine.csv  see log_quarantine
"""

import secrets
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import polars as pl
from pydantic import BaseModel, ValidationError

from memcheckup.errors import CheckupError
from memcheckup.files import atomic, write_text
from memcheckup.logs.identity import content_hash

FORMAT = 1
REBUILD = "Restore the store's logs folder from a backup, or delete it and ingest every log again."


class Day(BaseModel):
    file: str
    events: str
    """A hash of the day's messages, which a further sighting of one of them does not change."""
    versions: dict[str, tuple[datetime, datetime]]
    """Each arm's first and last time, which give its weeks in any time zone."""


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


def load_manifest(folder: Path) -> Manifest:
    path = folder / "manifest.json"
    # Without its manifest a store would look empty, and the next ingest would clear it.
    if not (folder / "days").exists() and not path.exists():
        return Manifest()
    try:
        text = path.read_bytes()
        if _Stamp.model_validate_json(text).format > FORMAT:
            raise CheckupError(f"{path}: a newer memcheckup wrote this. Upgrade memcheckup.")
        return Manifest.model_validate_json(text)
    except (OSError, ValidationError):
        raise CheckupError(f"{path}: cannot be read. {REBUILD}") from None


def commit(folder: Path, manifest: Manifest) -> None:
    manifest.days = dict(sorted(manifest.days.items()))
    manifest.sources = dict(sorted(manifest.sources.items()))
    write_text(folder / "manifest.json", manifest.model_dump_json(indent=1))
    # Replaced files go, and so does whatever a killed ingest left. A reader that loses a file
    # starts again from the new manifest.
    kept = {folder / day.file for day in manifest.days.values()}
    kept |= {folder / manifest.lost} if manifest.lost else set()
    for pattern in ("days/*/*", "lost/*", "**/.*.tmp"):
        for path in set(folder.glob(pattern)) - kept:
            with suppress(OSError):
                path.unlink()


def put(folder: Path, place: str, rows: pl.DataFrame) -> str:
    """Write rows under the hash of their content, and return that name."""
    name = f"{place}/{content_hash(rows)}.parquet"
    if not (folder / name).exists():
        with atomic(folder / name) as scratch:
            rows.write_parquet(scratch)
    return name


def get(folder: Path, name: str, columns: list[str] | None = None) -> pl.DataFrame:
    """Raises FileNotFoundError for a file that a newer manifest may have replaced."""
    with (folder / name).open("rb") as file:
        try:
            return pl.read_parquet(file, columns=columns)
        except (pl.exceptions.PolarsError, OSError):
            raise CheckupError(f"{folder / name}: is damaged. {REBUILD}") from None


def prepare(folder: Path) -> tuple[Manifest, bytes]:
    """The manifest and the key of the pseudonyms, both made if the store is new."""
    manifest = load_manifest(folder)
    path = folder / "key"
    if not (folder / "manifest.json").exists():
        commit(folder, manifest)
    if not path.exists() and not manifest.days:
        with atomic(path) as scratch:
            scratch.touch(mode=0o600)
            scratch.write_text(secrets.token_hex(32), encoding="ascii")
    try:
        key = bytes.fromhex(path.read_text(encoding="ascii"))
    except (OSError, ValueError):
        key = b""
    if len(key) != 32:
        # With a new key, every stored user would be counted as a second person.
        raise CheckupError(f"{path}: the key of the pseudonyms cannot be read. {REBUILD}")
    return manifest, key
