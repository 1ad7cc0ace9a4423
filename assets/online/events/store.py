"""Adds messages to the event store and reads them back.

Each message is held once, however often and in whatever order it is ingested.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import polars as pl

from memcheckup.assets.online.events.identity import SIGHTINGS, content_hash, resolve
from memcheckup.assets.online.events.intake import Check, IngestReport, Intake
from memcheckup.assets.online.events.losses import count_losses, load_losses
from memcheckup.assets.online.events.manifest import (
    REBUILD,
    Day,
    Manifest,
    get,
    get_day,
    load_manifest,
)
from memcheckup.assets.online.events.order import by_arrival
from memcheckup.errors import CheckupError
from memcheckup.files import digest
from memcheckup.readers.spill import Spill
from memcheckup.resources.store import locks
from memcheckup.resources.store.cache import Cache
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.events import EVENTS
from memcheckup.settings import Settings
from memcheckup.weeks import week_of

T = TypeVar("T")

BUCKET_ROWS = 500_000
"""About how many messages are worked on at once."""
_ROWS_GUESSED = 100_000


class LogStore:
    """The event store in a store's `logs` folder. Time spans include `start` and exclude `end`."""

    def __init__(self, root: StorePath, settings: Settings, cache: Cache | None = None) -> None:
        self.folder = root / "logs"
        self._settings, self._cache = settings, cache

    def ingest(self, files: Sequence[Path], check: Check | None = None) -> IngestReport:
        """Store all of the files or none. `check` sees the messages first, and may raise."""
        if not files:
            return IngestReport((), (), None, ())
        try:
            with locks.held(lock := self.folder / "ingest.lock"):
                return Intake(self.folder, self._settings, check).take(files, lock)
        except FileNotFoundError as error:
            raise _missing(error) from None

    def events(self, start: datetime, end: datetime, keep: pl.Expr | None = None) -> pl.DataFrame:
        """The messages of a time span, in order. `keep` filters them."""

        def read(manifest: Manifest) -> pl.DataFrame:
            days = self._days(manifest, start, end)
            kept = (day if keep is None else day.filter(keep) for day in days)
            return by_arrival(pl.concat([EVENTS.to_frame(), *kept]))

        return self._consistently(read)

    def days(self, start: datetime, end: datetime) -> dict[date, Day]:
        """The stored days that hold any of this time."""
        touched = _touched(load_manifest(self.folder), start, end)
        return {opening.date(): day for opening, day in touched}

    @contextmanager
    def buckets(
        self, start: datetime, end: datetime, least: int = 1, days: Mapping[date, Day] | None = None
    ) -> Iterator["Buckets"]:
        """The messages of a time span, unordered, in at least `least` parts that fit in memory.

        All of one user's messages are in the same part.
        With `days`, they are read from exactly those files.
        """

        def read(manifest: Manifest) -> Buckets:
            files = [*(self.days(start, end) if days is None else days).values()]
            rows = sum(day.rows or _ROWS_GUESSED for day in files)
            found = Buckets(max(least, math.ceil(rows / BUCKET_ROWS)))
            for day in files:
                found.add(self._between(day, start, end))
            return found

        with closing(self._consistently(read)) as found:
            yield found

    def census(self, start: datetime, end: datetime) -> pl.DataFrame:
        """How many `rows` each `user_id` has in each `version`."""

        def read(manifest: Manifest) -> pl.DataFrame:
            columns = ("user_id", "version", "timestamp")
            days = chain([EVENTS.to_frame()], self._days(manifest, start, end, columns))
            counts = pl.concat(day.group_by("user_id", "version").len("rows") for day in days)
            return counts.group_by("user_id", "version").sum()

        return self._consistently(read)

    def distinct(self, columns: Sequence[str], keep: pl.Expr) -> pl.DataFrame:
        """The distinct rows of some columns, over all the stored days. `keep` filters them."""

        def read(manifest: Manifest) -> pl.DataFrame:
            days = (get(self.folder, day.file, list(columns)) for day in manifest.days.values())
            kept = (day.filter(keep).unique() for day in days)
            return pl.concat([EVENTS.to_frame().select(columns), *kept]).unique()

        return self._consistently(read)

    def losses(self, start: datetime, end: datetime) -> dict[str | None, int]:
        """How many quarantined rows may be from this time span, by arm. None is an unknown arm."""
        span = start.astimezone(UTC), end.astimezone(UTC)

        def read(manifest: Manifest) -> dict[str | None, int]:
            if not manifest.lost:
                return {}
            about = manifest.lost, [day.file for _, day in _touched(manifest, *span)], span
            count = partial(count_losses, self.folder, manifest, *span)
            return dict(self._remembered(about, lambda: list(count().items())))

        return self._consistently(read)

    def weeks(self) -> dict[date, frozenset[str]]:
        """The Monday of each week that has messages, with the arms that have rows in it."""
        zone = self._settings.online.timezone

        def read(manifest: Manifest) -> dict[date, frozenset[str]]:
            weeks: dict[date, set[str]] = {}
            for day in manifest.days.values():
                for version, times in day.versions.items():
                    for at in times:
                        weeks.setdefault(week_of(at, zone), set()).add(version)
            # An arm that lost all its rows must not go on showing the week before.
            lost = load_losses(self.folder, manifest).drop_nulls("version")
            local = pl.col("timestamp").dt.convert_time_zone(zone).dt.date().dt.truncate("1w")
            for week, version in lost.select(local, "version").unique().iter_rows():
                weeks.get(week, set()).add(version)
            return {week: frozenset(weeks[week]) for week in sorted(weeks)}

        return self._consistently(read)

    def fingerprint(self, start: datetime, end: datetime) -> str:
        """A hash that changes exactly when `events(start, end)` does. It reads at most two days."""

        def read(manifest: Manifest) -> str:
            hashes = []
            for opening, day in _touched(manifest, start, end):
                if start <= opening and opening + timedelta(days=1) <= end:
                    hashes.append(day.events)
                else:
                    work = partial(self._part_hash, day, start, end)
                    hashes += self._remembered((day.file, start, end), work)
            return digest(hashes)

        return self._consistently(read)

    def _part_hash(self, day: Day, start: datetime, end: datetime) -> list[str]:
        part = self._between(day, start, end)
        return [content_hash(part.sort("event_key"))] if part.height else []

    def _remembered(self, about: object, work: Callable[[], list[Any]]) -> list[Any]:
        """Cache a result of files that never change, so that a card need not read them."""
        return self._cache.derived(list, about, None, work) if self._cache else work()

    def _days(
        self, manifest: Manifest, start: datetime, end: datetime, only: Sequence[str] = ()
    ) -> Iterator[pl.DataFrame]:
        return (self._between(day, start, end, only) for _, day in _touched(manifest, start, end))

    def _between(
        self, day: Day, start: datetime, end: datetime, only: Sequence[str] = ()
    ) -> pl.DataFrame:
        """With all of a message's columns, or `only` some."""
        inside = pl.col("timestamp").is_between(start.astimezone(UTC), end.astimezone(UTC), "left")
        rows = get_day(self.folder, day, only or SIGHTINGS.names())
        if rows.height != day.rows:  # Some are sightings of one message.
            rows = resolve(get_day(self.folder, day, [*SIGHTINGS.names(), "sources"]))
        return rows.select(only or EVENTS.names()).filter(inside)

    def _consistently(self, read: Callable[[Manifest], T]) -> T:
        """Run `read` on the manifest, again if an ingest replaces a file. Readers take no lock."""
        manifest = load_manifest(self.folder)
        while True:
            try:
                return read(manifest)
            except FileNotFoundError as error:
                before, manifest = manifest, load_manifest(self.folder)
                if manifest == before:
                    raise _missing(error) from None


class Buckets:
    """Messages split into parts by their users' pseudonyms. They can be iterated once."""

    def __init__(self, count: int) -> None:
        self._count, self._spill = count, Spill[int]()

    def add(self, events: pl.DataFrame) -> None:
        # By a pseudonym's end, since a sample of users is drawn by its start.
        number = pl.col("user_id").str.tail(4).str.to_integer(base=16) % self._count
        parts = events.with_columns(number=number).partition_by(
            "number", as_dict=True, include_key=False
        )
        for (bucket,), part in parts.items():
            self._spill.add(bucket, part)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[pl.DataFrame]:
        for bucket in range(self._count):
            yield pl.concat([EVENTS.to_frame(), *self._spill.take(bucket)], rechunk=True)

    def close(self) -> None:
        self._spill.close()


def _touched(manifest: Manifest, start: datetime, end: datetime) -> Iterator[tuple[datetime, Day]]:
    for day, entry in sorted(manifest.days.items()):
        opening = datetime.combine(day, time(), UTC)
        if opening < end and start < opening + timedelta(days=1):
            yield opening, entry


def _missing(error: FileNotFoundError) -> CheckupError:
    return CheckupError(f"{error.filename}: is missing. {REBUILD}")
