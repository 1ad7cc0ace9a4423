"""Reading a set of log files into messages, with every other row accounted for."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import polars as pl

from memcheckup.errors import suggest
from memcheckup.logs.columns import COLUMNS, RAW, from_rows, to_columns
from memcheckup.logs.formats import read_records, unpack
from memcheckup.logs.order import ON_THE_MINUTE
from memcheckup.logs.records import Record, fold
from memcheckup.logs.rows import typed
from memcheckup.logs.traces import Traces
from memcheckup.settings import Settings

_BATCH = 10_000
_REQUIRED = ("user_id", "session_id", "timestamp", "role", "text", "version")


@dataclass(frozen=True)
class Reading:
    path: Path
    content: str
    """A hash of the file's bytes."""
    messages: pl.DataFrame
    """The native columns, typed, with the log's own ids."""
    rejects: pl.DataFrame
    """`line`, `row` and `reason`."""
    lost: pl.DataFrame
    """The same rows in the native columns, null where a cell could not be read."""
    skipped: int
    refusal: str | None
    """Why the file is of no use, if it is of none."""
    notes: tuple[str, ...]

    @property
    def source(self) -> str:
        """The store's name for these bytes. It is short, as every stored row carries it."""
        return self.content[:16]


def read_logs(paths: Sequence[Path], settings: Settings) -> list[Reading]:
    """The files are read together, because one trace's spans may lie in several."""
    traces = Traces(settings.logs)
    files = [_scan(index, path, traces, settings) for index, path in enumerate(paths)]
    from_spans, supporting = traces.rows()
    readings = []
    for index, (path, (content, frames, keys)) in enumerate(zip(paths, files, strict=True)):
        raw = pl.concat([*frames, from_rows(from_spans.get(index, ()))])
        rows, notes = typed(raw.sort("line", maintain_order=True), path, settings)
        rows = rows.with_row_index("row", offset=1)
        messages = rows.filter(pl.col("fault").is_null(), ~pl.col("skipped")).select(COLUMNS)
        rejects = rows.drop_nulls("fault").select("line", "row", reason="fault")
        notes += _merged_by_the_minute(messages)
        useful = messages.height or (index in supporting and rejects.is_empty())
        readings.append(
            Reading(
                path=path,
                content=content,
                messages=messages,
                rejects=rejects,
                lost=rows.drop_nulls("fault").select(COLUMNS),
                skipped=rows.filter("skipped").height,
                refusal=None if useful else _refusal(rows.height, rejects, keys, settings),
                notes=tuple(f"{path}: {note}" for note in notes),
            )
        )
    return readings


def _scan(
    index: int, path: Path, traces: Traces, settings: Settings
) -> tuple[str, list[pl.DataFrame], set[str]]:
    raw = unpack(path)
    records = read_records(raw, path, settings.logs)
    frames, keys = [RAW.to_frame()], set[str]()
    while batch := list(islice(records, _BATCH)):
        plain: list[Record] = traces.take(index, batch)
        keys = keys or next((set(row) for _, row in plain if isinstance(row, dict)), keys)
        if plain:
            frames.append(to_columns(plain, settings.logs))
    return hashlib.sha256(raw).hexdigest(), frames, keys


def _merged_by_the_minute(messages: pl.DataFrame) -> list[str]:
    if not messages.select(ON_THE_MINUTE.all()).item():
        return []
    nameless = messages.filter(pl.col("event_id").is_null()).select(_REQUIRED)
    if not (merged := nameless.height - nameless.n_unique()):
        return []
    return [
        f"its times have no seconds, and {merged:,} of its rows were merged with an identical row "
        'of the same minute, though a second "yes" may be a new message. Export the original '
        "times, or an event_id."
    ]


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
    absent = [
        path
        for path in paths.values()
        if present.isdisjoint({fold(path), fold(path.split(".")[0])})
    ]
    hint = ""
    if keys and absent and reason.startswith("there is no") and not settings.logs.messages:
        hint = f" The file has no column called {' or '.join(map(repr, absent))}."
        # Where no name is known, the first row may be a message and not a header.
        if len(absent) < len(paths):
            spare = [key for key in keys if key and fold(key) not in map(fold, paths.values())]
            hint += f" {suggest(absent[0], spare)}" if spare else ""
        if "messages" in present:
            hint += ' If each record is a dialogue, set messages = "messages" under [logs].'
    return f"no row can be used. Most often, {reason}{hint}"
