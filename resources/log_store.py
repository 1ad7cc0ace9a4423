"""The store of log messages: each is held once, however often and in whatever order it comes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import TypeVar

import polars as pl
from filelock import FileLock

from memcheckup.errors import CheckupError, InputError
from memcheckup.files import digest
from memcheckup.logs.identity import SIGHTINGS, compact, content_hash, resolve, sightings
from memcheckup.logs.order import in_order
from memcheckup.logs.read import Reading, read_logs
from memcheckup.resources.log_files import find_logs
from memcheckup.resources.log_losses import count_losses, load_losses, record_losses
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
_SPAN = {"first": pl.col("timestamp").min(), "last": pl.col("timestamp").max()}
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
    """The Mondays of the weeks in which these files have rows, new or not, or had them."""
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
                rows.with_columns(
                    sources=pl.lit([one.source], pl.List(pl.String)),
                    origin=pl.lit(index, pl.Int32),
                )
                for index, (one, rows) in enumerate(zip(readings, seen, strict=True))
            )
            if check:
                check(resolve(incoming.drop("sources", "origin")))
            outdated = self._list_sources(manifest, readings, seen)
            origins, withdrawn, disputed = self._add(manifest, incoming, outdated)
            arms = (self._settings.online.control, *self._settings.versions)
            before = load_losses(self._folder, manifest)
            record_losses(self._folder, manifest, {one.source: one for one in readings}, arms, key)
            losses = pl.concat([before, load_losses(self._folder, manifest)])
            commit(self._folder, manifest)
        new = dict(origins.value_counts().iter_rows())
        sources = [*outdated.values(), *(manifest.sources[one.source] for one in readings)]
        times = {at for source in sources for span in source.days.values() for at in span}
        # Weeks whose losses changed. No clock begins a week inside a quarter of an hour.
        times.update(losses.filter(losses.is_unique())["timestamp"].dt.truncate("15m").unique())
        zone = self._settings.online.timezone
        return IngestReport(
            files=tuple(_report(one, new.get(index, 0)) for index, one in enumerate(readings)),
            weeks=tuple(sorted({week_of(at, zone) for at in times})),
            quarantine=quarantine,
            notes=tuple(_notes(readings, withdrawn, disputed)),
        )

    def events(self, start: datetime, end: datetime) -> pl.DataFrame:
        """The messages from `start` up to, but not at, `end`."""

        def read(manifest: Manifest) -> pl.DataFrame:
            days = [self._sightings(day) for _, day in _touched(manifest, start, end)]
            return in_order(_between(pl.concat([SIGHTINGS.to_frame(), *days]), start, end))

        return self._consistently(read)

    def losses(self, start: datetime, end: datetime) -> dict[str | None, int]:
        """How many quarantined rows may be of this time, by arm. None is for an unknown arm."""
        span = start.astimezone(UTC), end.astimezone(UTC)
        return self._consistently(lambda manifest: count_losses(self._folder, manifest, *span))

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
            lost = load_losses(self._folder, manifest).drop_nulls("version")
            local = pl.col("timestamp").dt.convert_time_zone(zone).dt.date().dt.truncate("1w")
            for week, version in lost.select(local, "version").unique().iter_rows():
                weeks.get(week, set()).add(version)
            return {week: frozenset(weeks[week]) for week in sorted(weeks)}

        return self._consistently(read)

    def fingerprint(self, start: datetime, end: datetime) -> str:
        """Changes when `events(start, end)` does, and only then. Reads two days at most."""

        def read(manifest: Manifest) -> str:
            hashes = []
            for opening, day in _touched(manifest, start, end):
                if start <= opening and opening + timedelta(days=1) <= end:
                    hashes.append(day.events)
                elif (part := _between(self._sightings(day), start, end)).height:
                    hashes.append(_events_hash(part))
            return digest(hashes)

        return self._consistently(read)

    def _sightings(self, day: Day) -> pl.DataFrame:
        return get(self._folder, day.file, SIGHTINGS.names())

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

    def _list_sources(
        self, manifest: Manifest, readings: Sequence[Reading], seen: Sequence[pl.DataFrame]
    ) -> dict[str, Source]:
        """Returns the earlier entries of those files that were read under other settings.

        Otherwise nothing is taken back, as a trace gives less without its other files.
        """
        logs, online = self._settings.logs, self._settings.online
        settings = digest(
            logs.model_dump(exclude={"paths"}, exclude_defaults=True),
            (online.timezone, online.control, online.canary_share),
            sorted(self._settings.versions),
        )
        outdated = {}
        for reading, rows in zip(readings, seen, strict=True):
            spans = rows.group_by(_DAY).agg(**_SPAN)
            days = {day: (first, last) for day, first, last in spans.iter_rows()}
            earlier = manifest.sources.get(reading.source)
            if earlier and earlier.settings != settings:
                outdated[reading.source] = earlier
            elif earlier:
                days = earlier.days | days
            manifest.sources[reading.source] = Source(
                path=source_name(reading.path),
                content=reading.content,
                settings=settings,
                days=dict(sorted(days.items())),
                messages=rows["event_key"].n_unique(),
                rejects=reading.rejects.height,
            )
        return outdated

    def _add(
        self, manifest: Manifest, incoming: pl.DataFrame, outdated: Mapping[str, Source]
    ) -> tuple[pl.Series, int, int]:
        """Rewrite the days that change, without what only the outdated readings gave.

        Returns each message's first file, the sightings taken back, and the ids in dispute.
        """
        arrivals, nothing = _by_day(incoming), incoming.clear()
        others = pl.col("sources").list.eval(pl.element().filter(~pl.element().is_in([*outdated])))
        origins, withdrawn, disputed = [nothing["origin"]], 0, 0
        for day in sorted({*arrivals, *(day for one in outdated.values() for day in one.days)}):
            entry = manifest.days.pop(day, None)
            stored = get(self._folder, entry.file) if entry else nothing
            stored = stored.with_columns(others, origin=pl.lit(_STORED, pl.Int32))
            both = compact(pl.concat([stored, arrivals.get(day, nothing)]))
            rows = both.filter(pl.col("sources").list.len() > 0)
            withdrawn += both.height - rows.height
            if rows.is_empty():
                continue
            events = resolve(rows.drop("sources"))
            origins.append(events["origin"])
            texts = rows.filter(pl.col("event_key").is_duplicated()).group_by("event_key")
            texts_seen = texts.agg(pl.col("text").n_unique(), pl.col("origin").max())
            disputed += texts_seen.filter(pl.col("text") > 1, pl.col("origin") > _STORED).height
            spans = events.group_by("version").agg(**_SPAN)
            manifest.days[day] = Day(
                file=put(self._folder, f"days/{day}", rows.drop("origin")),
                events=_events_hash(events.drop("origin")),
                versions={arm: (first, last) for arm, first, last in sorted(spans.iter_rows())},
            )
        return pl.concat(origins), withdrawn, disputed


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
