"""Reads an export of a store, which may be larger than memory. One bad row refuses all of it."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from memcheckup.assets.audit import snapshot
from memcheckup.assets.audit.export_file import RETIRED, ExportFile
from memcheckup.assets.audit.snapshot import MEMORIES, Snapshot
from memcheckup.assets.online.formats.detect import read_batches
from memcheckup.assets.online.formats.values import BLANKS, FLAGS
from memcheckup.errors import InputError
from memcheckup.progress import track
from memcheckup.readers.copies import copy_of
from memcheckup.readers.records import MAX_TEXT_CHARACTERS
from memcheckup.readers.spill import Spill
from memcheckup.readers.times import EARLIEST, TimeStyle, parse_times
from memcheckup.settings import Settings

_NOT_RETIRED = [*(word.lower() for word in BLANKS), *(w for w, it in FLAGS.items() if not it)]


def read_export(path: Path, settings: Settings) -> Snapshot:
    """It takes two passes, since the last row may change the sample, or how dates are read."""
    logs, zone = settings.logs, settings.online.timezone
    logs = logs.model_copy(update={"encoding": logs.encoding or settings.encoding})
    file = ExportFile(path, logs, settings.audit.columns)
    style = TimeStyle(path, logs, zone, dates_suffice=True)
    with closing(Spill[int]()) as spill:
        marks = []
        with copy_of(path) as (copy, content):
            for batch in read_batches(copy, file):
                cells = _tidy(file.cells(batch), settings)
                _check(cells, path)
                cells = cells.hstack(parse_times(cells["created_at"], logs, zone))
                style.see(cells.rename({"created_at": "timestamp"}))
                marks.append(_marks(cells))
                spill.add(len(marks) - 1, cells)
        every = _distinct(marks, path, settings)
        chosen = snapshot.Sampler(every.filter("kept")["user_id"], settings.audit.most_memories)
        done = 0
        for number in track([*spill], "reading the export, by part"):
            for cells in spill.take(number):
                kept, done = every["kept"].slice(done, len(cells)), done + len(cells)
                chosen.add(_timed(cells.filter(kept), style, path).select(MEMORIES.names()))
    return chosen.snapshot(retired=int(every["retired"].sum()), content=content)


def _tidy(cells: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """As a log's cells are, or the same user would have two ids."""
    names = pl.col("id", "user_id", "created_at").str.strip_chars_end("\0").str.strip_chars()
    # The formula is how a CSV file keeps a spreadsheet from reading 007 as 7.
    names = names.str.replace(r'^="(.*)"$', "$1")
    cells = cells.with_columns(names.replace(list(BLANKS), None))
    return cells.select(
        "line",
        "id",
        pl.coalesce("user_id", pl.lit(settings.audit.default_user, pl.String)).str.normalize(),
        pl.col("text")
        .fill_null("")
        .str.replace_all(r"\r\n?", "\n")
        .str.strip_chars()
        .str.normalize(),
        "created_at",
        retired=pl.any_horizontal(False, *(_is_set(n) for n in RETIRED if cells[n].count())),
    )


def _is_set(name: str) -> pl.Expr:
    """Databases also write "never" as a day long past or far ahead."""
    cell = pl.col(name).str.strip_chars().str.to_lowercase()
    day = cell.str.extract(r"^(\d{4}-\d\d-\d\d)")
    never = (day < f"{EARLIEST:%F}") | (day > f"{datetime.now(UTC):%F}")
    return ~(cell.is_null() | cell.is_in([*_NOT_RETIRED, "0.0", "[]"]) | never.fill_null(False))


def _check(cells: pl.DataFrame, path: Path) -> None:
    """No reason quotes a cell, since any may hold a secret."""
    rounded = pl.any_horizontal(pl.col("id", "user_id").str.contains(r"^\d([.,]\d+)?[eE]\+\d\d$"))
    faults = {
        "this memory has no id. Give each one, or check audit.columns.id.": pl.col("id").is_null(),
        "this memory has no user_id. Name its column in audit.columns.user_id, or set "
        "audit.default_user.": pl.col("user_id").is_null(),
        "an id was rounded as a number, which merges different ids. Export it as text.": rounded,
        f"the text is longer than {MAX_TEXT_CHARACTERS:,} characters. Leave attachments out.": (
            pl.col("text").str.len_chars() > MAX_TEXT_CHARACTERS
        ),
    }
    fault = pl.coalesce(pl.when(bad).then(pl.lit(reason)) for reason, bad in faults.items())
    _refuse_first(cells.filter(~pl.col("retired")).select("line", fault), path)


def _refuse_first(faults: pl.DataFrame, path: Path) -> None:
    """`faults` has a line and a reason, which is null for a sound row."""
    for line, reason in faults.drop_nulls().head(1).iter_rows():
        raise InputError.at(path, line, reason)


def _marks(cells: pl.DataFrame) -> pl.DataFrame:
    """The little that is held in memory of every row."""
    return cells.select(
        "line",
        "retired",
        # A column of plain strings would keep the whole batch's text alive.
        pl.col("user_id").cast(pl.Categorical),
        memory=pl.struct("user_id", "id").hash(),
        text=pl.col("text").hash(),
        blank=pl.col("text") == "",
        dated=pl.col("created_at").is_not_null(),
    )


def _distinct(marks: list[pl.DataFrame], path: Path, settings: Settings) -> pl.DataFrame:
    """Adds `kept`. Pages that overlap give a memory twice, and it counts once."""
    every = pl.concat(marks) if marks else pl.DataFrame({"retired": []}, {"retired": pl.Boolean})
    active = every.filter(~pl.col("retired"))
    if active.is_empty():
        why = "there are no memories in it. Export it again."
        retired = "all its memories are marked as retired. Check audit.columns.retired."
        raise InputError.at(path, None, retired if len(every) else why)
    if active["blank"].all():
        raise InputError.at(path, None, "no memory has any text. Check audit.columns.text.")
    if "created_at" in settings.audit.columns.model_fields_set and not active["dated"].any():
        raise InputError.at(path, None, "no memory has a time. Check audit.columns.created_at.")
    distinct = active.unique(["memory", "text"], keep="first", maintain_order=True)
    for row in distinct.filter(~pl.col("memory").is_first_distinct()).head(1).to_dicts():
        first = distinct.filter(memory=pl.lit(row["memory"], pl.UInt64))["line"][0]
        message = f"this user's memory on line {first} has the same id and another text."
        cure = "Export only the current text of each, or check audit.columns.id."
        raise InputError.at(path, row["line"], f"{message} {cure}")
    first_seen = pl.struct("memory", "retired").is_first_distinct()
    return every.select("user_id", "retired", kept=first_seen & ~pl.col("retired"))


def _timed(cells: pl.DataFrame, style: TimeStyle, path: Path) -> pl.DataFrame:
    times = style.settle(cells)
    fault = pl.when(pl.col("created_at").is_not_null()).then(times["fault"])
    _refuse_first(cells.select("line", fault), path)
    return cells.with_columns(created_at=times["time"])
