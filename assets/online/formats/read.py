"""Reads a set of log files into messages, and accounts for every row that is not one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.order import ON_THE_MINUTE
from memcheckup.assets.online.formats import own_values, rows
from memcheckup.assets.online.formats.columns import COLUMNS, RAW, from_rows, from_table, to_columns
from memcheckup.assets.online.formats.detect import WHAT_IS_READ, read_batches
from memcheckup.assets.online.formats.file_format import LogFile
from memcheckup.assets.online.formats.histories import Histories
from memcheckup.assets.online.formats.layouts import layout_of
from memcheckup.assets.online.formats.ratings import Ratings
from memcheckup.assets.online.traces import langfuse
from memcheckup.assets.online.traces.convert import TraceRows, Traces
from memcheckup.assets.online.traces.scratch import scratch_space
from memcheckup.errors import suggest
from memcheckup.readers.copies import copy_of
from memcheckup.readers.records import NOT_A_MESSAGE, Batch, batched, fold
from memcheckup.readers.spill import Spill
from memcheckup.readers.times import TimeStyle
from memcheckup.settings import Settings
from memcheckup.threads import ahead

REVISION = 2
"""Increase it when a file would read differently, so that ingesting it again replaces its rows."""
_REQUIRED = ("user_id", "session_id", "timestamp", "role", "text", "version")
_MOST_UNFIT = 250_000

Sink = Callable[[int, pl.DataFrame], None]
Recast = Callable[[pl.DataFrame], pl.DataFrame]


@dataclass(frozen=True)
class ParsedLogs:
    """What one log file gave: counts, rejected rows and notes. Its messages go to the sink."""

    path: Path
    content: str
    """A hash of the file's bytes."""
    messages: int
    arms: pl.DataFrame
    """Each `user_id` with each `version` that it has messages in. Empty where no row is lost."""
    rejects: pl.DataFrame
    """`line`, `row` and `reason`."""
    lost: pl.DataFrame
    """The same rows in the native columns, null where a cell could not be read."""
    skipped: int
    refusal: str | None
    """Why the whole file is unusable, if it is."""
    notes: tuple[str, ...]

    @property
    def source(self) -> str:
        """The store's id for this content. It is short, since every stored row carries it."""
        return self.content[:16]


@dataclass
class _File:
    index: int
    path: Path
    time_style: TimeStyle
    ratings: Ratings
    content: str = ""
    keys: set[str] = field(default_factory=set)
    """Those of its first record."""
    feedbacks: dict[str, int] = field(default_factory=dict)
    rows: int = 0
    unfit: int = 0
    """The rows that lack what any message has."""

    @property
    def is_hopeless(self) -> bool:
        """Whether nearly all rows are faulty. Reading then stops, as faulty rows stay in memory."""
        return self.unfit > max(_MOST_UNFIT, 0.9 * self.rows)

    def see(self, cells: pl.DataFrame) -> None:
        role = pl.col("role")
        lacks = role.is_null() | (pl.col("timestamp").is_null() & (role != NOT_A_MESSAGE["role"]))
        self.rows += cells.height
        self.unfit += cells.select(lacks.sum()).item()
        self.time_style.see(cells)
        self.ratings.see(cells)


def read_logs(
    paths: Sequence[Path], settings: Settings, sink: Sink, recast: Recast = lambda rows: rows
) -> list[ParsedLogs]:
    """Read the files, pass their messages to `sink` in batches, and report on each file.

    The files are read together, because one trace's spans may lie in several. Rows are read in two
    passes, since a file's last date may show how to read its first.

    Args:
        sink: Gets a file's index in `paths`, and a batch of its messages in the native columns,
            typed and with the log's own ids.
        recast: Transforms each batch, on another thread, before `sink` gets it.
    """
    logs = settings.logs.model_copy(
        update={"encoding": settings.logs.encoding or settings.encoding}
    )
    logs = logs.with_own(metric.column for metric in own_values.columns(settings).values())
    settings, zone = settings.model_copy(update={"logs": logs}), settings.online.timezone
    files = [
        _File(at, path, TimeStyle(path, logs, zone), Ratings(logs)) for at, path in enumerate(paths)
    ]
    histories = Histories()
    with closing(Spill[int]()) as spill, scratch_space() as scratch:
        traces = Traces(settings.logs, scratch)
        for file in files:
            with copy_of(file.path) as (copy, file.content):
                batches = read_batches(copy, LogFile(file.path, logs))
                raw = (_columns(file, batch, traces, settings) for batch in batches)
                for cells in ahead(partial(rows.tidied, settings=settings), raw):
                    file.see(cells)
                    histories.see(file.index, cells)
                    spill.add(file.index, cells)
                    if file.is_hopeless:
                        break
        traced = traces.rows()
        for file in files:
            for batch in batched(traced.of(file.index)):
                file.see(cells := rows.tidied(from_rows(batch.records), settings))
                spill.add(file.index + len(files), cells)
        empty = rows.tidied(from_rows(()), settings)
        results = []
        for file in files:
            file.feedbacks = file.ratings.meanings([one.ratings for one in files])
            new = (_without(histories.repeated(part), part) for part in spill.take(file.index))
            parts = _interleaved(new, spill.take(file.index + len(files)), empty)
            results.append(_second_pass(file, parts, traced, settings, sink, recast))
    return results


def _without(unwanted: pl.Series, cells: pl.DataFrame) -> pl.DataFrame:
    """Mark the unwanted rows as not messages. They are still counted, as skipped."""
    if not unwanted.any():
        return cells
    return cells.with_columns(cells["role"].set(unwanted, NOT_A_MESSAGE["role"]))


def _columns(file: _File, batch: Batch, traces: Traces, settings: Settings) -> pl.DataFrame:
    plain = traces.take(file.index, batch.records)
    first = batch.table.keys if batch.table else ()
    file.keys = file.keys or set(next((row for _, row in plain if isinstance(row, dict)), first))
    parts = [RAW.to_frame()]
    parts += [to_columns(plain, settings.logs)] if plain else []
    parts += [from_table(batch.table)] if batch.table else []
    raw = pl.concat(parts)
    return raw.sort("line", maintain_order=True) if plain else raw


def _interleaved(
    plain: Iterable[pl.DataFrame], spans: Iterable[pl.DataFrame], empty: pl.DataFrame
) -> Iterator[pl.DataFrame]:
    """Merge the messages from traces among the others, in line order.

    It yields at least one part, so that a file with no rows still has its columns.
    """
    streams = filter(len, plain), filter(len, spans)
    heads = [next(stream, empty) for stream in streams]
    while all(map(len, heads)):
        due = pl.col("line") <= min(head.select(pl.max("line")).item() for head in heads)
        rests = [head.filter(~due) for head in heads]
        yield pl.concat(head.filter(due) for head in heads).sort("line", maintain_order=True)
        heads = [
            rest if len(rest) else next(stream, empty)
            for rest, stream in zip(rests, streams, strict=True)
        ]
    yield max(heads, key=len)
    yield from chain(*streams)


def _second_pass(
    file: _File,
    parts: Iterable[pl.DataFrame],
    traced: TraceRows,
    settings: Settings,
    sink: Sink,
    recast: Recast,
) -> ParsedLogs:
    def work(cells: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame, rows.Tally]:
        typed, tally = rows.typed(cells, file.time_style, file.feedbacks, settings)
        messages = typed.filter(pl.col("fault").is_null(), ~pl.col("skipped")).select(
            *COLUMNS, "own"
        )
        return typed, messages, recast(messages), tally

    count, skipped, total = 0, 0, rows.Tally()
    faulty, arms, minutes = [], [], _Minutes()
    own = own_values.OwnNotes(settings)
    for typed, messages, given, tally in ahead(work, parts):
        sink(file.index, given)
        faulty.append(typed.with_row_index("row", offset=count + 1).drop_nulls("fault"))
        arms.append(messages.select("user_id", "version").unique())
        minutes.see(messages)
        own.see(typed)
        count, skipped = count + typed.height, skipped + int(typed["skipped"].sum())
        total += tally
    lost = pl.concat(faulty)
    rejects = lost.select("line", "row", reason="fault")
    is_quiet = not count and not {*file.path.parts[-3:-1]}.isdisjoint(langfuse.FOLDERS)
    supports = is_quiet or file.index in traced.supporting
    notes = [*rows.notes(total, settings), *minutes.notes(), *own.notes()]
    if strays := traced.strays[file.index]:
        notes.append(
            f"{strays:,} of its feedback scores are for traces that gave no message here, and are "
            "not counted. Ingest them together with their traces."
        )
    useful = not file.is_hopeless and (total["used"] or (supports and rejects.is_empty()))
    refusal = None if useful else _refusal(count, rejects, file.keys, settings)
    if refusal and total["used"]:
        refusal = f"almost {refusal}"
    return ParsedLogs(
        path=file.path,
        content=file.content,
        messages=total["used"],
        arms=pl.concat(arms).unique() if lost.height else arms[0].clear(),
        rejects=rejects,
        lost=lost.select(*COLUMNS, "own"),
        skipped=skipped,
        refusal=refusal,
        notes=tuple(f"{file.path}: {n}" for n in notes),
    )


class _Minutes:
    """The rows that are merged because a file's times have no seconds."""

    def __init__(self) -> None:
        self._nameless: list[pl.Series] | None = []

    def see(self, messages: pl.DataFrame) -> None:
        if self._nameless is None or not messages.select(ON_THE_MINUTE.all()).item():
            self._nameless = None
            return
        nameless = messages.filter(pl.col("event_id").is_null())
        self._nameless.append(nameless.select(_REQUIRED).hash_rows())

    def notes(self) -> Iterator[str]:
        hashes = pl.concat(self._nameless or [pl.Series(dtype=pl.UInt64)])
        if merged := len(hashes) - hashes.n_unique():
            yield (
                f"its times have no seconds, and {merged:,} of its rows were merged with an "
                'identical row of the same minute, though a second "yes" may be a new message. '
                "Export the original times, or an event_id."
            )


def _refusal(rows: int, rejects: pl.DataFrame, keys: set[str], settings: Settings) -> str:
    if not rows:
        return "there are no rows in it. Export it again, or leave it out."
    if rejects.is_empty():
        return (
            "no row is a message from a user or an assistant. Check logs.columns.text and "
            "[logs.values.role], and that traces record their inputs and outputs."
        )
    reason: str = rejects["reason"].mode().sort()[0]
    paths = {name: getattr(settings.logs.columns, name) for name in _REQUIRED}
    present = set(map(fold, keys))
    if not keys and "JSON" in reason and "nested" not in reason:
        return f"no row can be used. Most often, {reason} {WHAT_IS_READ}"
    absent = [
        path
        for path in paths.values()
        if present.isdisjoint({fold(path), fold(path.split(".")[0])})
    ]
    hint = ""
    if keys and absent and reason.startswith("there is no") and not layout_of(keys, settings.logs):
        if len(absent) >= len(paths) - 1 and "messages" not in present:
            return f"this is in no shape that is known. {WHAT_IS_READ}"
        hint = f" The file has no column called {' or '.join(map(repr, absent))}."
        # Where no name is known, the first row may be a message and not a header.
        if len(absent) < len(paths):
            spare = [key for key in keys if key and fold(key) not in map(fold, paths.values())]
            hint += f" {suggest(absent[0], spare)}" if spare else ""
        if "messages" in present:
            hint += ' If each record is a dialogue, set messages = "messages" under [logs].'
    return f"no row can be used. Most often, {reason}{hint}"
