"""The store: every attempt at a step, as Parquet tables between a start and an end record.

    results/<asset>/<version>[/<week>]/<number>/start.json, <table>.parquet, end.json
    results/<asset>/<version>/<number>/reruns/<number>/    the same, for the gate's further runs

`end.json` is written last, so an attempt is whole or plainly unfinished. The highest number is
the current one, finished or not: a crashed rerun never leaves an earlier pass on show.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import polars as pl
from pydantic import ValidationError

from memcheckup.errors import CheckupError, InputError
from memcheckup.files import digest
from memcheckup.lang import Translatable
from memcheckup.resources.store import locks, messages, storage
from memcheckup.resources.store.old_sentences import recognize
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.card import Basis
from memcheckup.schema.rows import MESSAGES, SENTENCES, StepRows, messages_cell
from memcheckup.settings import Settings
from memcheckup.stats.records import Frozen
from memcheckup.steps import ASSET_NAMES, Step

FORMAT = 1
Kept = TypeVar("Kept", bound=Frozen)


class Start(Frozen):
    """The record that is written when an attempt begins."""

    format: int = FORMAT
    run_id: str
    time: datetime
    package: str
    settings: dict[str, Any]
    """The settings that affect this result, without secrets."""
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
        """When the system was observed."""
        return self.observed or self.time


class End(Frozen):
    """The record that is written when an attempt finishes or fails."""

    error: Translatable | None = None
    tables: dict[str, int] = {}
    """Each table's number of rows."""
    notes: tuple[Translatable, ...] = ()
    basis: Basis | None = None
    """What an offline step was measured with."""
    inputs: str | None = None
    """A hash of the log rows and settings that a week was measured from."""
    judge: str | None = None
    """A hash of a week's judges."""
    models: dict[str, str] = {}


@dataclass(frozen=True)
class Attempt:
    """One run of one step for one version. It has no `end` while it runs, or if it crashed."""

    folder: StorePath
    start: Start
    end: End | None = None

    def __hash__(self) -> int:
        return hash((self.folder, self.start.time))

    @property
    def done(self) -> bool:
        """Whether it finished without an error."""
        return self.end is not None and self.end.error is None

    @property
    def basis(self) -> Basis | None:
        return self.end.basis if self.end else None

    @cached_property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: self._table(name) for name in (self.end.tables if self.end else {})}

    def _table(self, name: str) -> pl.DataFrame:
        with self.scanned(name) as rows:
            return _with_messages(rows.collect())

    @contextmanager
    def scanned(self, name: str) -> Iterator[pl.LazyFrame]:
        """Yield a table lazily, since it may not fit in memory. Collect it inside the block."""
        assert self.end is not None
        place = self.folder / f"{name}.parquet"
        try:
            with storage.fetched(place) as path:
                rows = pl.scan_parquet(path, glob=False)
                if rows.select(pl.len()).collect().item() != self.end.tables[name]:
                    raise _damaged(place)
                yield rows
        except (OSError, pl.exceptions.ComputeError, pl.exceptions.PanicException):
            raise _damaged(place) from None

    @cached_property
    def identity(self) -> str:
        """A hash that changes when any of its files does."""
        return digest(self.start.run_id, self.start.time, storage.files(self.folder))

    def finish(self, rows: StepRows, end: End) -> "Attempt":
        """Write the tables and then the end record, and return the finished attempt."""
        for name, table in rows.tables.items():
            storage.write_table(self.folder / f"{name}.parquet", table)
        counts = {name: len(table) for name, table in rows.tables.items()}
        return self._ended(end.model_copy(update={"tables": counts, "notes": rows.notes}))

    def finish_large(self, tables: Mapping[str, pl.LazyFrame], end: End) -> "Attempt":
        """As `finish`, for tables that may not fit in memory."""
        counts = {}
        for name, table in tables.items():
            with storage.writing(self.folder / f"{name}.parquet") as scratch:
                table.sink_parquet(scratch, compression_level=1)
                counts[name] = (
                    pl.scan_parquet(scratch, glob=False).select(pl.len()).collect().item()
                )
        return self._ended(end.model_copy(update={"tables": counts}))

    def reruns(self) -> list["Attempt"]:
        """The finished reruns, oldest first."""
        found = (_attempt(folder) for folder in reversed(_numbered(self.folder / "reruns")))
        return [attempt for attempt in found if attempt and attempt.done]

    def add_rerun(self, start: Start, rows: StepRows, end: End) -> None:
        """Store a further run of the same step. It does not replace this attempt."""
        folder = _next(self.folder / "reruns")
        storage.write(folder / "start.json", start.model_dump_json(indent=1))
        Attempt(folder, start).finish(rows, end)

    def fail(self, error: str) -> None:
        """Record why the attempt ended, unless it has ended already."""
        if storage.read(self.folder / "end.json") is None:
            self._ended(End(error=error))

    def _ended(self, end: End) -> "Attempt":
        storage.write(self.folder / "end.json", json.dumps(messages.dump(end), indent=1))
        return Attempt(self.folder, self.start, end)


class Store:
    """All stored attempts, by step, version and week."""

    def __init__(self, root: StorePath, local: Path) -> None:
        """`local` is the folder for this machine's own files.

        It is `root`, unless that is a URL.
        """
        self.root, self.local = root, local
        self._stamp = root / "format.json"
        if local.exists() and not local.is_dir():
            raise InputError.at(local, None, "the store must be a folder. Change `store`.")
        self._fresh = all(child.name == "cache" for child in local.glob("*"))
        self._stamped = self._check_format()

    @classmethod
    def of(cls, settings: Settings) -> "Store":
        return cls(storage.root_of(settings), storage.local_of(settings))

    def create(self) -> None:
        """Make the store's folders and its format stamp, if they are missing."""
        if self._fresh:
            # It holds log text and a key, which must not reach a repository by accident.
            storage.write(self.local / ".gitignore", "*\n")
        if not self._stamped:
            storage.write(self._stamp, json.dumps({"format": FORMAT}) + "\n")
        for name in storage.PRIVATE:
            storage.private_folder(self.root / name)
        self._fresh, self._stamped = False, True

    def lock(self, name: str, waiting: str | None = None) -> AbstractContextManager[None]:
        """A named lock between processes. `waiting` is logged if another process holds it."""
        self.create()
        return locks.held(self.root / "locks" / f"{name}.lock", waiting)

    def at_work(self) -> AbstractContextManager[None]:
        """The lock for measuring.

        A second process would spoil the first's latencies and verdict.
        """
        return self.lock("work", "Waiting for another run on this store to end.")

    def relative(self, place: StorePath) -> str:
        """A path inside the store, relative to its root."""
        return "/".join(place.parts[len(self.root.parts) :])

    def begin(self, start: Start, step: Step, version: str, week: date | None = None) -> Attempt:
        """Start a new attempt, which at once becomes the current one."""
        parent = self._folder(step, version, week)
        with self.at_work():
            folder = _next(parent)
            storage.write(folder / "start.json", start.model_dump_json(indent=1))
        return Attempt(folder, start)

    def attempts(self, step: Step, version: str, week: date | None = None) -> Iterator[Attempt]:
        """A step's attempts, newest first."""
        for folder in _numbered(self._folder(step, version, week)):
            if attempt := _attempt(folder):
                yield attempt

    def current(self, step: Step, version: str, week: date | None = None) -> Attempt | None:
        """The newest attempt, whether or not it finished."""
        return next(self.attempts(step, version, week), None)

    def prune(self, version: str, week: date, step: Step = "online") -> None:
        """Delete a week's older results, which later ones have replaced.

        The last two stay, since a reader may still be using the one before the current.
        """
        done = [attempt for attempt in self.attempts(step, version, week) if attempt.done]
        for attempt in done[2:]:
            storage.remove(attempt.folder / "start.json")
            storage.remove_folder(attempt.folder)

    def versions(self) -> set[str]:
        assets = (self._folder(step, "", None) for step in ASSET_NAMES)
        return {folder.name for asset in assets for folder in storage.folders(asset)}

    def weeks(self, version: str, step: Step = "online") -> set[date]:
        folders = storage.folders(self._folder(step, version, None))
        return {date.fromisoformat(f.name) for f in folders if fnmatch(f.name, "????-??-??")}

    def _folder(self, step: Step, version: str, week: date | None) -> StorePath:
        return self.root / "results" / ASSET_NAMES[step] / version / str(week or "")

    def _check_format(self) -> bool:
        """Whether the store has its stamp."""
        if (stamp := storage.read(self._stamp)) is None:
            return False
        try:
            found = int(json.loads(stamp)["format"])
        except (ValueError, KeyError, TypeError):
            raise InputError.at(
                str(self._stamp),
                None,
                "this is not a store's stamp. Restore it, or change `store`.",
            ) from None
        if found > FORMAT:
            message = f"the store has format {found}, which is newer than this release's {FORMAT}."
            raise InputError.at(str(self.root), None, f"{message} Upgrade memcheckup.")
        return True


def _with_messages(rows: pl.DataFrame) -> pl.DataFrame:
    """The first release stored a row's sentences only in English."""
    columns = [name for name in SENTENCES if name in rows.columns]
    if MESSAGES in rows.columns or not columns:
        return rows
    cells = [messages_cell(map(recognize, filter(None, r))) for r in rows.select(columns).rows()]
    return rows.with_columns(pl.Series(MESSAGES, cells, pl.String))


def _numbered(parent: StorePath) -> list[StorePath]:
    folders = [folder for folder in storage.folders(parent) if folder.name.isdecimal()]
    return sorted(folders, key=lambda folder: -int(folder.name))


def _next(parent: StorePath) -> StorePath:
    taken = [int(folder.name) for folder in _numbered(parent)]
    return parent / f"{max(taken, default=0) + 1:06d}"


def _attempt(folder: StorePath) -> Attempt | None:
    start = _read(folder / "start.json", Start)
    return Attempt(folder, start, _read(folder / "end.json", End)) if start else None


def _read(place: StorePath, kind: type[Kept]) -> Kept | None:
    try:
        return storage.read_model(place, kind)
    except ValidationError:
        raise _damaged(place) from None


def _damaged(path: StorePath) -> CheckupError:
    return CheckupError(
        f"{path}: this stored result is damaged. Restore it, or delete the folder {path.parent} "
        "and run that step again."
    )
