"""The store: every attempt at a step, as Parquet tables between a start and an end record.

    results/<asset>/<version>[/<week>]/<number>/start.json, <table>.parquet, end.json

`end.json` is written last, so an attempt is whole or plainly unfinished. The highest number is
the current one, finished or not: a crashed rerun never leaves an earlier pass on show.
"""

import json
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import polars as pl
from filelock import BaseFileLock, FileLock, Timeout
from pydantic import ValidationError

from memcheckup.card.model import Basis
from memcheckup.errors import CheckupError, InputError
from memcheckup.files import atomic, read_bytes, write_text
from memcheckup.metrics.figure import Record
from memcheckup.rows import StepRows
from memcheckup.steps import ASSET_NAMES, Step

FORMAT = 1
Kept = TypeVar("Kept", bound=Record)


class Start(Record):
    format: int = FORMAT
    run_id: str
    time: datetime
    package: str
    settings: dict[str, Any]
    """Those that bear on this result, without secrets."""
    system: str | None = None
    fingerprint: str | None = None
    backfill: bool = False
    """It fills in the past, so it raises no alert."""
    record: str | None = None
    """The record of the system's replies that an offline step is judged from."""
    observed: datetime | None = None
    """When that record was begun, which a rescored result keeps."""

    @property
    def measured(self) -> datetime:
        return self.observed or self.time


class End(Record):
    error: str | None = None
    tables: dict[str, int] = {}
    """Each table's number of rows."""
    notes: tuple[str, ...] = ()
    basis: Basis | None = None
    """What an offline step was measured with."""
    inputs: str | None = None
    """A hash of the log rows and settings that a week was measured from."""
    judge: str | None = None
    """A hash of a week's judges."""
    models: dict[str, str] = {}


@dataclass(frozen=True)
class Attempt:
    folder: Path
    start: Start
    end: End | None = None

    def __hash__(self) -> int:
        return hash((self.folder, self.start.time))

    @property
    def done(self) -> bool:
        return self.end is not None and self.end.error is None

    @property
    def basis(self) -> Basis | None:
        return self.end.basis if self.end else None

    @cached_property
    def tables(self) -> dict[str, pl.DataFrame]:
        tables = {}
        for name, count in (self.end.tables if self.end else {}).items():
            path = self.folder / f"{name}.parquet"
            try:
                tables[name] = pl.read_parquet(path, glob=False)
            except (OSError, pl.exceptions.PolarsError):
                raise _damaged(path) from None
            if len(tables[name]) != count:
                raise _damaged(path)
        return tables

    def finish(self, rows: StepRows, end: End) -> "Attempt":
        for name, table in rows.tables.items():
            with atomic(self.folder / f"{name}.parquet") as scratch:
                table.write_parquet(scratch)
        counts = {name: len(table) for name, table in rows.tables.items()}
        end = end.model_copy(update={"tables": counts, "notes": rows.notes})
        write_text(self.folder / "end.json", end.model_dump_json(indent=1))
        return Attempt(self.folder, self.start, end)

    def fail(self, error: str) -> None:
        """Record why the attempt ended, unless it has ended already."""
        if not (self.folder / "end.json").exists():
            write_text(self.folder / "end.json", End(error=error).model_dump_json(indent=1))


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._stamp = root / "format.json"
        if root.exists() and not root.is_dir():
            raise InputError.at(root, None, "the store must be a folder. Change `store`.")
        if self._stamp.exists():
            self._check_format()

    def create(self) -> None:
        if not self._stamp.exists():
            fresh = not self.root.exists()
            write_text(self._stamp, json.dumps({"format": FORMAT}) + "\n")
            if fresh:
                # It holds log text and a key, which must not reach a repository by accident.
                write_text(self.root / ".gitignore", "*\n")

    def lock(self, name: str) -> BaseFileLock:
        """A re-entrant lock between processes, which the system frees if its holder dies."""
        self.create()
        (self.root / "locks").mkdir(exist_ok=True)
        return FileLock(self.root / "locks" / f"{name}.lock", is_singleton=True)

    @contextmanager
    def at_work(self) -> Iterator[None]:
        """One process measures at a time: a second would spoil its latencies and its verdict."""
        lock = self.lock("work")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            logging.getLogger(__name__).warning("Waiting for another run on this store to end.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def begin(self, start: Start, step: Step, version: str, week: date | None = None) -> Attempt:
        parent = self._folder(step, version, week)
        with self.at_work():
            taken = [int(folder.name) for folder in _numbered(parent)]
            folder = parent / f"{max(taken, default=0) + 1:06d}"
            write_text(folder / "start.json", start.model_dump_json(indent=1))
        return Attempt(folder, start)

    def attempts(self, step: Step, version: str, week: date | None = None) -> Iterator[Attempt]:
        """Newest first."""
        for folder in _numbered(self._folder(step, version, week)):
            if start := _read(folder / "start.json", Start):
                yield Attempt(folder, start, _read(folder / "end.json", End))

    def current(self, step: Step, version: str, week: date | None = None) -> Attempt | None:
        return next(self.attempts(step, version, week), None)

    def prune(self, version: str, week: date) -> None:
        """Drop a week's older results, which the logs can give again. The last two stay, since a
        reader may still have the one before the current in hand."""
        done = [attempt for attempt in self.attempts("online", version, week) if attempt.done]
        for attempt in done[2:]:
            (attempt.folder / "start.json").unlink(missing_ok=True)
            shutil.rmtree(attempt.folder, ignore_errors=True)

    def versions(self) -> set[str]:
        return {f.name for step in ASSET_NAMES for f in _subfolders(self._folder(step, "", None))}

    def weeks(self, version: str) -> set[date]:
        folders = _subfolders(self._folder("online", version, None))
        return {date.fromisoformat(f.name) for f in folders if f.match("????-??-??")}

    def _folder(self, step: Step, version: str, week: date | None) -> Path:
        return self.root / "results" / ASSET_NAMES[step] / version / str(week or "")

    def _check_format(self) -> None:
        try:
            found = int(json.loads(read_bytes(self._stamp))["format"])
        except (ValueError, KeyError, TypeError):
            raise InputError.at(
                self._stamp, None, "this is not a store's stamp. Restore it, or change `store`."
            ) from None
        if found > FORMAT:
            message = f"the store has format {found}, which is newer than this release's {FORMAT}."
            raise InputError.at(self.root, None, f"{message} Upgrade memcheckup.")


def _subfolders(parent: Path) -> list[Path]:
    children = parent.iterdir() if parent.is_dir() else ()
    return [child for child in children if child.is_dir() and not child.name.startswith(".")]


def _numbered(parent: Path) -> list[Path]:
    folders = [folder for folder in _subfolders(parent) if folder.name.isdecimal()]
    return sorted(folders, key=lambda folder: -int(folder.name))


def _read(path: Path, kind: type[Kept]) -> Kept | None:
    try:
        return kind.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError):
        raise _damaged(path) from None


def _damaged(path: Path) -> CheckupError:
    return CheckupError(
        f"{path}: this stored result is damaged. Restore it, or delete the folder {path.parent} "
        "and run that step again."
    )
