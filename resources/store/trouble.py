"""Explains a full disk or a damaged Dagster database, whichever library's error reveals it."""

import errno
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, filterfalse
from pathlib import Path

import yaml

from memcheckup.errors import CheckupError

# Polars and SQLite give no error number, only words.
_FULL = ("No space left on device", "Disk quota exceeded", "database or disk is full")
_LEAST_FREE = 1 << 20


@contextmanager
def explained(local: Path) -> Iterator[None]:
    """Turn such errors in the block into a `CheckupError` that names the file and the cure.

    `local` is the store's folder on this machine.
    """
    try:
        yield
    except CheckupError:
        raise
    except Exception as error:
        causes = list(_causes(error))
        if message := _full_disk(local, causes) or _damage(local / "dagster", causes):
            raise CheckupError(message) from None
        raise


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _full_disk(local: Path, causes: list[BaseException]) -> str | None:
    said = any(
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or any(words in str(cause) for words in _FULL)
        for cause in causes
    )
    places = [place for place in (local, Path(tempfile.gettempdir())) if place.exists()]
    fullest = min(places, key=lambda place: shutil.disk_usage(place).free)
    # SQLite calls it an I/O error where it cannot grow a journal.
    in_sqlite = any(isinstance(cause, sqlite3.OperationalError) for cause in causes)
    if not (said or (in_sqlite and shutil.disk_usage(fullest).free < _LEAST_FREE)):
        return None
    named = (cause.filename for cause in causes if isinstance(cause, OSError) and cause.filename)
    return (
        f"{next(named, fullest)}: cannot be written, as the disk is full. Free some space, or move "
        "`store` or TMPDIR to another disk, and run the command again. What had finished is kept."
    )


def _damage(home: Path, causes: list[BaseException]) -> str | None:
    fault = next((cause for cause in causes if isinstance(cause, sqlite3.DatabaseError)), None)
    # The shared databases come first: each run has one too, with a longer name.
    databases = sorted(home.rglob("*.db"), key=lambda path: len(path.name)) if fault else []
    damaged = chain(
        filterfalse(_is_yaml, home.glob("dagster.yaml")), filterfalse(_is_sound, databases)
    )
    cure = (
        f"Stop `memcheckup ui` if it runs, delete the folder {home}, and run the command again. "
        "The folder holds only Dagster's history and the states of its schedule and sensors."
    )
    if file := next(damaged, None):
        return f"{file}: this file of Dagster's is damaged. {cure}"
    if fault and any(type(cause).__module__.startswith("sqlalchemy") for cause in causes):
        return (
            f"{home}: Dagster's database cannot be used ({fault}). Check the folder's permissions. "
            f"If they are right: {cure}"
        )
    return None


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        # One that is locked or out of reach is not thereby damaged.
        return isinstance(error, sqlite3.OperationalError)


def _is_yaml(path: Path) -> bool:
    with suppress(yaml.YAMLError):
        return isinstance(yaml.safe_load(path.read_bytes()), dict | None)
    return False
