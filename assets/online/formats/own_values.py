"""Reads the columns of a team's own metrics. A cell that is no number costs only its value."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import polars as pl

from memcheckup.assets.online.formats.values import BLANKS, FLAGS, label, labelled
from memcheckup.schema.events import OWN
from memcheckup.settings import Settings
from memcheckup.settings.metrics import MetricSettings

_LARGEST = 1e15
_LINES_NAMED = 3
# "1,234" is neither, since it may be 1.234 or 1234.
_DECIMAL_COMMA = re.compile(r"[+-]?(\d+,(\d\d?|\d{4,})|0,\d+)")
_THOUSANDS = re.compile(r"[+-]?\d{1,3}((,\d{3})+\.\d+|(,\d{3}){2,})")
_FIELD = pl.element().struct.field
HAS_VALUE = pl.col("own").list.eval(_FIELD("value").is_not_null() | _FIELD("unreadable")).list.any()


def columns(settings: Settings) -> dict[str, MetricSettings]:
    """Each column that is to be read, under the name of the first metric that reads it so."""
    first = {it.key: name for name, it in reversed(settings.metrics.items()) if it.column}
    return {name: settings.metrics[name] for _, name in sorted(first.items())}


def typed(cells: pl.Series, settings: Settings) -> pl.Series:
    """`cells` has each row's texts, in the order of `columns`."""
    if not (wanted := columns(settings)) or cells.is_empty():
        return pl.Series("own", dtype=OWN).clear(len(cells))
    read = (
        _column(cells.list.get(at, null_on_oob=True), it).alias(str(at))
        for at, it in enumerate(wanted.values())
    )
    return pl.DataFrame(list(read)).select(own=pl.concat_list(pl.all())).to_series()


def _column(cells: pl.Series, metric: MetricSettings) -> pl.Series:
    cells, meanings = cells.fill_null("").str.strip_chars(), labelled(metric.values)
    distinct = cells.unique()
    found = pl.DataFrame(
        [(metric.key, *_read(cell, meanings)) for cell in distinct],
        {"key": pl.String, "value": pl.Float64, "unreadable": pl.Boolean},
        orient="row",
    )
    places = cells.replace_strict(distinct, range(len(distinct)), return_dtype=pl.UInt32)
    return found[places].to_struct()


def _read(cell: str, meanings: Mapping[str, float | str]) -> tuple[float | None, bool]:
    """The cell's value, and whether it is neither a value nor blank."""
    word = label(cell)
    meant = meanings.get(word, "blank" if cell in BLANKS else FLAGS.get(word))
    if meant is not None:
        return None if meant == "blank" else float(meant), False
    text = word.removesuffix("%").strip()
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    elif _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    try:
        value = float(text) / (100 if word.endswith("%") else 1)
    except ValueError:
        return None, True
    return (value, False) if abs(value) <= _LARGEST else (None, True)


class OwnNotes:
    """What one file's reader must be told of these columns. No note quotes a cell."""

    def __init__(self, settings: Settings) -> None:
        self._columns = columns(settings)
        self._values, self._unreadable = Counter[str](), Counter[str]()
        self._lines: dict[str, list[int]] = {name: [] for name in self._columns}
        self._messages = 0

    def see(self, rows: pl.DataFrame) -> None:
        if not self._columns:
            return
        used = rows.filter(pl.col("fault").is_null(), ~pl.col("skipped"))
        self._messages += len(used)
        for at, name in enumerate(self._columns):
            cells = used.select("line", pl.col("own").list.get(at).struct.unnest())
            lines = cells.filter("unreadable")["line"]
            self._values[name] += cells["value"].count()
            self._unreadable[name] += len(lines)
            self._lines[name] += lines.unique(maintain_order=True).head(_LINES_NAMED).to_list()

    def notes(self) -> Iterator[str]:
        for name, metric in self._columns.items():
            if count := self._unreadable[name]:
                lines = ", ".join(f"line {line}" for line in self._lines[name][:_LINES_NAMED])
                yield (
                    f"'{metric.column}' is not a number, a yes or a no in {count:,} of its rows, "
                    f"as on {lines}. They count as errors. Mend them, or give their meaning in "
                    f"metrics.{name}.values."
                )
            elif self._messages and not self._values[name]:
                yield f"no message has a value at '{metric.column}'. Check metrics.{name}.column."
