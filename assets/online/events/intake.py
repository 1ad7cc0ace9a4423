"""Ingests log files into the event store, one day at a time. All the files go in, or none."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from memcheckup.assets.online.events import own_ids
from memcheckup.assets.online.events.identity import (
    SIGHTINGS,
    compact,
    quick_hash,
    resolve,
    sightings,
)
from memcheckup.assets.online.events.losses import load_losses, record_losses
from memcheckup.assets.online.events.manifest import Day, Source, commit, get_day, prepare, put
from memcheckup.assets.online.events.quarantine import record_rejects, source_name
from memcheckup.assets.online.formats import own_values
from memcheckup.assets.online.formats.read import REVISION, ParsedLogs, read_logs
from memcheckup.errors import InputError
from memcheckup.files import digest
from memcheckup.readers.spill import Spill
from memcheckup.resources.store import locks
from memcheckup.resources.store.storage import StorePath
from memcheckup.settings import Settings
from memcheckup.weeks import week_of

Check = Callable[[pl.DataFrame], None]
TimeSpan = tuple[datetime, datetime]

_SPAN = {"first": pl.col("timestamp").min(), "last": pl.col("timestamp").max()}
_STORED = -1
# The settings under `[logs]` that do not change what a row means.
_NO_BEARING: dict[str, Any] = {"paths": True, "options": True, "keep_ids": True, "sql": {"url"}}
_ROWS_WORTH_A_CHECK = 250_000
_ARRIVING = pl.Schema([*SIGHTINGS.items(), ("origin", pl.Int32())])


@dataclass(frozen=True)
class FileReport:
    """What became of one file's rows. `rows` is the sum of the other counts.

    In a trace, each message counts as a row, and so does each span that gives none. In a dialogue,
    each message counts as a row, and an empty dialogue is one skipped row.
    """

    path: str
    rows: int
    new: int
    duplicates: int
    quarantined: int
    skipped: int


@dataclass(frozen=True)
class IngestReport:
    """The result of one ingest. `quarantine` is the path of the list of unusable rows, if any."""

    files: tuple[FileReport, ...]
    weeks: tuple[date, ...]
    """The Mondays of the weeks in which these files have or had rows, new or not."""
    quarantine: str | None
    notes: tuple[str, ...]


@dataclass
class _Counts:
    """Counts gathered while the days are rewritten. Files are keyed by their index."""

    new: Counter[int] = field(default_factory=Counter)
    distinct: Counter[int] = field(default_factory=Counter)
    spans: dict[int, dict[date, TimeSpan]] = field(default_factory=dict)
    withdrawn: int = 0
    """The sightings that were removed, because their file now reads differently."""
    disputed: int = 0
    """The ids that came with several texts."""


class Intake:
    """One ingest. It must be created and used while the ingest lock is held."""

    def __init__(self, folder: StorePath, settings: Settings, check: Check | None) -> None:
        self._folder, self._settings, self._check = folder, settings, check
        self._manifest, self._key = prepare(folder)
        self._counts = _Counts()
        self._unchecked: dict[date, tuple[pl.DataFrame, pl.DataFrame]] = {}
        """The sightings and the messages of each day that is not written yet."""
        self._ids: list[pl.DataFrame] = []
        logs, online = settings.logs, settings.online
        self._how = digest(
            logs.model_dump(exclude=_NO_BEARING, exclude_defaults=True),
            (online.timezone, online.control, online.canary_share),
            sorted(settings.versions),
            (settings.encoding, REVISION),
            *(metric.key for metric in own_values.columns(settings).values()),
        )

    def take(self, files: Sequence[Path], lock: StorePath) -> IngestReport:
        """Read the files, rewrite the days that they touch, and commit the new manifest."""
        folder, manifest, settings = self._folder, self._manifest, self._settings
        with closing(Spill[date]()) as arrivals:
            sink = partial(_spill_by_day, arrivals)
            parsed_files = read_logs(files, settings, sink, self._sightings)
            quarantine = record_rejects(folder, parsed_files)
            for parsed in parsed_files:
                if parsed.refusal:
                    listed = f" The rows are listed in {quarantine}." * bool(parsed.rejects.height)
                    raise InputError.at(parsed.path, None, parsed.refusal + listed)
            # Otherwise nothing is taken back, as a trace gives less without its other files.
            known = {one.source: manifest.sources.get(one.source) for one in parsed_files}
            outdated = {name: s for name, s in known.items() if s and s.settings != self._how}
            for day in sorted({*arrivals, *(day for one in outdated.values() for day in one.days)}):
                arrived = pl.concat([_ARRIVING.to_frame(), *arrivals.take(day)])
                self._rewrite(day, arrived, parsed_files, list(outdated))
            self._check_and_write()
        self._list_sources(parsed_files)
        before, arms = load_losses(folder, manifest), (settings.online.control, *settings.versions)
        record_losses(folder, manifest, {one.source: one for one in parsed_files}, arms, self._key)
        losses = pl.concat([before, load_losses(folder, manifest)])
        with locks.held(lock):
            own_ids.keep(folder, self._ids) if settings.logs.keep_ids else own_ids.forget(folder)
            commit(folder, manifest)

        sources = [*outdated.values(), *(manifest.sources[one.source] for one in parsed_files)]
        times = {at for source in sources for span in source.days.values() for at in span}
        # Weeks whose losses changed. No clock begins a week inside a quarter of an hour.
        times.update(losses.filter(losses.is_unique())["timestamp"].dt.truncate("15m").unique())
        return IngestReport(
            files=tuple(_report(one, self._counts.new[at]) for at, one in enumerate(parsed_files)),
            weeks=tuple(sorted({week_of(at, settings.online.timezone) for at in times})),
            quarantine=str(quarantine) if quarantine else None,
            notes=tuple(_notes(parsed_files, self._counts)),
        )

    def _sightings(self, messages: pl.DataFrame) -> pl.DataFrame:
        if self._settings.logs.keep_ids:
            self._ids.append(own_ids.own_ids(messages, self._key))
        return sightings(messages, self._key)

    def _rewrite(
        self,
        day: date,
        arrived: pl.DataFrame,
        parsed_files: Sequence[ParsedLogs],
        outdated: list[str],
    ) -> None:
        """Rewrite a day: add the new sightings, and drop those that only `outdated` files gave."""
        counts = self._counts
        per_file = arrived.group_by("origin").agg(pl.col("event_key").hash().n_unique(), **_SPAN)
        for origin, distinct, first, last in per_file.iter_rows():
            counts.distinct[origin] += distinct
            counts.spans.setdefault(origin, {})[day] = first, last
        names = pl.Series("sources", [[one.source] for one in parsed_files])
        both = arrived.with_columns(names.gather(arrived["origin"]))
        if entry := self._manifest.days.pop(day, None):
            others = pl.col("sources").list.eval(pl.element().filter(~pl.element().is_in(outdated)))
            stored = get_day(self._folder, entry, [*SIGHTINGS.names(), "sources"])
            stored = stored.with_columns(origin=pl.lit(_STORED, pl.Int32))
            stored = stored.with_columns(others) if outdated else stored
            both = pl.concat([stored.select(both.columns), both])
        both = compact(both)
        rows = both.filter(pl.col("sources").list.len() > 0)
        counts.withdrawn += both.height - rows.height
        if rows.is_empty():
            return
        events = resolve(rows)
        counts.new.update(dict(events["origin"].value_counts().iter_rows()))
        if events.height < rows.height:
            texts = rows.filter(pl.col("event_key").is_duplicated()).group_by("event_key")
            seen = texts.agg(pl.col("text").n_unique(), pl.col("origin").max())
            counts.disputed += seen.filter(pl.col("text") > 1, pl.col("origin") > _STORED).height
        self._unchecked[day] = rows.drop("origin"), events.drop("origin")
        if sum(len(waiting) for waiting, _ in self._unchecked.values()) >= _ROWS_WORTH_A_CHECK:
            self._check_and_write()

    def _check_and_write(self) -> None:
        """Each check has a fixed cost, so small days are checked together."""
        days, self._unchecked = self._unchecked, {}
        if self._check and days:
            self._check(pl.concat(events for _, events in days.values()))
        for day, (rows, events) in days.items():
            spans = events.group_by("version").agg(**_SPAN)
            self._manifest.days[day] = Day(
                file=put(self._folder, f"days/{day}", rows),
                events=quick_hash(events),
                rows=events.height,
                own=bool(rows["own"].count()),
                versions={arm: (first, last) for arm, first, last in sorted(spans.iter_rows())},
            )

    def _list_sources(self, parsed_files: Sequence[ParsedLogs]) -> None:
        for at, parsed in enumerate(parsed_files):
            days = self._counts.spans.get(at, {})
            earlier = self._manifest.sources.get(parsed.source)
            if earlier and earlier.settings == self._how:
                days = earlier.days | days
            self._manifest.sources[parsed.source] = Source(
                path=source_name(parsed.path),
                content=parsed.content,
                settings=self._how,
                days=dict(sorted(days.items())),
                messages=self._counts.distinct[at],
                rejects=parsed.rejects.height,
            )


def _spill_by_day(arrivals: Spill[date], file: int, rows: pl.DataFrame) -> None:
    rows = rows.with_columns(origin=pl.lit(file, pl.Int32), day=pl.col("timestamp").dt.date())
    for (day,), part in rows.partition_by("day", as_dict=True, include_key=False).items():
        arrivals.add(day, part)


def _report(parsed: ParsedLogs, new: int) -> FileReport:
    messages, quarantined = parsed.messages, parsed.rejects.height
    return FileReport(
        path=str(parsed.path),
        rows=messages + quarantined + parsed.skipped,
        new=new,
        duplicates=messages - new,
        quarantined=quarantined,
        skipped=parsed.skipped,
    )


def _notes(parsed_files: Sequence[ParsedLogs], counts: _Counts) -> Iterator[str]:
    for parsed in parsed_files:
        yield from parsed.notes
    if withdrawn := counts.withdrawn:
        yield (
            f"Files that were ingested before now read differently, so {withdrawn:,} of their "
            "messages were replaced. If the settings changed, ingest the other logs again too."
        )
    if disputed := counts.disputed:
        yield (
            f"{disputed:,} of the event ids came with more than one text, and the longest was "
            "kept. If those are different messages, correct logs.columns.event_id."
        )
