"""The store of log messages: each is held once, however often and in whatever order it comes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import TypeVar

import polars as pl
from filelock import FileLock

from memcheckup.errors import CheckupError, InputError
from memcheckup.files import digest
from memcheckup.logs.identity import SIGHTINGS, compact, content_hash, in_order, resolve, sightings
from memcheckup.logs.read import Reading, read_logs
from memcheckup.resources.log_files import find_logs
from memcheckup.resources.log_manifest import (
    REBUILD,
    Day,
    Manifest,
    Source,
    commit,
    get,
    load_manifest,
    prepare,
    put,
)
from memcheckup.resources.log_quarantine import record_rejects, source_name
from memcheckup.settings import Settings
from memcheckup.weeks import week_of

__all__ = ["FileReport", "IngestReport", "LogStore", "find_logs"]

T = TypeVar("T")

_DAY = pl.col("timestamp").dt.date()
_RECEIPT = ["event_key", "timestamp"]
_STORED = -1


@dataclass(frozen=True)
class FileReport:
    """`rows` is the sum of the rest.

    In a trace each message is a row, and so is each span that gives none. In a dialogue each
    message is a row, and an empty dialogue is one skipped row.
    """

    path: str
    rows: int
    new: int
    duplicates: int
    quarantined: int
    skipped: int


@dataclass(frozen=True)
class IngestReport:
    files: tuple[FileReport, ...]
    weeks: tuple[date, ...]
    """The Mondays of the weeks in which these files have messages, new or not."""
    quarantine: Path | None
    notes: tuple[str, ...]


class LogStore:
    def __init__(self, root: Path, settings: Settings) -> None:
        self._folder = root / "logs"
        self._settings = settings

    def ingest(
        self, files: Sequence[Path], check: Callable[[pl.DataFrame], None] | None = None
    ) -> IngestReport:
        """Store all of the files or none. `check` sees their messages first, and may raise."""
        readings = read_logs(files, self._settings)
        if not readings:
            return IngestReport((), (), None, ())
        with self._locked():
            manifest, key = prepare(self._folder)
            quarantine = record_rejects(self._folder, readings)
            for reading in readings:
                if reading.refusal:
                    listed = f" The rows are listed in {quarantine}." * bool(reading.rejects.height)
                    raise InputError.at(reading.path, None, reading.refusal + listed)
            seen = [sightings(reading.messages, key) for reading in readings]
            incoming = pl.concat(
                rows.with_columns(origin=pl.lit(index, pl.Int32)) for index, rows in enumerate(seen)
            )
            if check:
                check(resolve(incoming.drop("origin")))
            withdrawn = self._replace_receipts(manifest, readings, seen)
            origins, disputed = self._add(manifest, incoming, withdrawn)
            commit(self._folder, manifest)
        new = dict(origins.value_counts().iter_rows())
        times = incoming.group_by(_DAY.alias("day")).agg(
            first=pl.col("timestamp").min(), last=pl.col("timestamp").max()
        )
        zone = self._settings.online.timezone
        return IngestReport(
            files=tuple(_report(one, new.get(index, 0)) for index, one in enumerate(readings)),
            weeks=tuple(sorted({week_of(at, zone) for at in (*times["first"], *times["last"])})),
            quarantine=quarantine,
            notes=tuple(_notes(readings, withdrawn.height, disputed)),
        )

    def events(self, start: datetime, end: datetime) -> pl.DataFrame:
        """The messages from `start` up to, but not at, `end`."""

        def read(manifest: Manifest) -> pl.DataFrame:
            days = [get(self._folder, day.file) for _, day in _touched(manifest, start, end)]
            return in_order(_between(pl.concat([SIGHTINGS.to_frame(), *days]), start, end))

        return self._consistently(read)

    def weeks(self) -> dict[date, frozenset[str]]:
        """Each week's Monday, with the arms that have messages in it."""
        weeks: dict[date, set[str]] = {}
        for day in load_manifest(self._folder).days.values():
            for version, times in day.versions.items():
                for at in times:
                    weeks.setdefault(week_of(at, self._settings.online.timezone), set()).add(
                        version
                    )
        return {week: frozenset(weeks[week]) for week in sorted(weeks)}

    def fingerprint(self, start: datetime, end: datetime) -> str:
        """Changes when `events(start, end)` does, and only then. Reads two days at most."""

        def read(manifest: Manifest) -> str:
            hashes = []
            for opening, day in _touched(manifest, start, end):
                if start <= opening and opening + timedelta(days=1) <= end:
                    hashes.append(day.events)
                elif (part := _between(get(self._folder, day.file), start, end)).height:
                    hashes.append(_events_hash(part))
            return digest(hashes)

        return self._consistently(read)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / "ingest.lock"):
                yield
        except FileNotFoundError as error:
            raise CheckupError(f"{error.filename}: is missing. {REBUILD}") from None
        except OSError as error:
            raise CheckupError(
                f"{self._folder}: cannot be written ({error.strerror or error}). "
                "Check the folder's permissions and free space."
            ) from None

    def _consistently(self, read: Callable[[Manifest], T]) -> T:
        """Readers take no lock, so they start again if an ingest replaces a file under them."""
        manifest = load_manifest(self._folder)
        while True:
            try:
                return read(manifest)
            except FileNotFoundError as error:
                before, manifest = manifest, load_manifest(self._folder)
                if manifest == before:
                    raise CheckupError(f"{error.filename}: is missing. {REBUILD}") from None

    def _replace_receipts(
        self, manifest: Manifest, readings: Sequence[Reading], seen: Sequence[pl.DataFrame]
    ) -> pl.DataFrame:
        """What these same bytes gave before and no longer give, since the settings changed.

        Left in the store, a file that is read again with its time zone mended would count twice.
        """
        withdrawn = [SIGHTINGS.to_frame().select(_RECEIPT)]
        logs, online = self._settings.logs, self._settings.online
        settings = digest(
            logs.model_dump(exclude={"paths"}, exclude_defaults=True),
            (online.timezone, online.control, online.canary_share),
            sorted(self._settings.versions),
        )
        for reading, rows in zip(readings, seen, strict=True):
            receipt = rows.select(_RECEIPT).unique().sort(_RECEIPT)
            kept = put(self._folder, "receipts", receipt)
            source = Source(content=reading.content, settings=settings, receipt=kept)
            for name, earlier in manifest.sources.items():
                if earlier.content == source.content and earlier.settings != settings:
                    gave = get(self._folder, earlier.receipt)
                    withdrawn.append(gave.join(receipt, on=_RECEIPT, how="anti"))
                    manifest.sources[name] = source
            manifest.sources[source_name(reading.path)] = source
        return pl.concat(withdrawn).unique()

    def _add(
        self, manifest: Manifest, incoming: pl.DataFrame, withdrawn: pl.DataFrame
    ) -> tuple[pl.Series, int]:
        """Rewrite the days that change. Returns each message's first file, and ids in dispute."""
        arrivals = _by_day(incoming)
        removals = _by_day(withdrawn)
        origins, disputed = [incoming["origin"].clear()], 0
        for day in sorted({*arrivals, *removals}):
            entry = manifest.days.pop(day, None)
            stored = get(self._folder, entry.file) if entry else SIGHTINGS.to_frame()
            if day in removals:
                stored = stored.join(removals[day], on=_RECEIPT, how="anti")
            stored = stored.with_columns(origin=pl.lit(_STORED, pl.Int32))
            rows = compact(pl.concat([stored, arrivals.get(day, stored.clear())]))
            if rows.is_empty():
                continue
            events = resolve(rows)
            origins.append(events["origin"])
            texts = rows.filter(pl.col("event_key").is_duplicated()).group_by("event_key")
            texts_seen = texts.agg(pl.col("text").n_unique(), pl.col("origin").max())
            disputed += texts_seen.filter(pl.col("text") > 1, pl.col("origin") > _STORED).height
            spans = events.group_by("version").agg(
                first=pl.col("timestamp").min(), last=pl.col("timestamp").max()
            )
            manifest.days[day] = Day(
                file=put(self._folder, f"days/{day}", rows.drop("origin")),
                events=_events_hash(events.drop("origin")),
                versions={arm: (first, last) for arm, first, last in sorted(spans.iter_rows())},
            )
        return pl.concat(origins), disputed


def _by_day(rows: pl.DataFrame) -> dict[date, pl.DataFrame]:
    parts = rows.with_columns(day=_DAY).partition_by("day", as_dict=True, include_key=False)
    return {day: part for (day,), part in parts.items()}


def _touched(manifest: Manifest, start: datetime, end: datetime) -> Iterator[tuple[datetime, Day]]:
    for day, entry in sorted(manifest.days.items()):
        opening = datetime.combine(day, time(), UTC)
        if opening < end and start < opening + timedelta(days=1):
            yield opening, entry


def _between(rows: pl.DataFrame, start: datetime, end: datetime) -> pl.DataFrame:
    inside = pl.col("timestamp").is_between(start.astimezone(UTC), end.astimezone(UTC), "left")
    return resolve(rows).filter(inside)


def _events_hash(events: pl.DataFrame) -> str:
    return content_hash(events.sort("event_key"))


def _report(reading: Reading, new: int) -> FileReport:
    messages, quarantined = reading.messages.height, reading.rejects.height
    return FileReport(
        path=str(reading.path),
        rows=messages + quarantined + reading.skipped,
        new=new,
        duplicates=messages - new,
        quarantined=quarantined,
        skipped=reading.skipped,
    )


def _notes(readings: Sequence[Reading], withdrawn: int, disputed: int) -> Iterator[str]:
    for reading in readings:
        yield from reading.notes
    if withdrawn:
        yield (
            f"Files that were ingested before now read differently, so {withdrawn:,} of their "
            "messages were replaced. If the settings changed, ingest the other logs again too."
        )
    if disputed:
        yield (
            f"{disputed:,} of the event ids came with more than one text, and the longest was "
            "kept. If those are different messages, correct logs.columns.event_id."
        )
