"""The guard on log rows: a Great Expectations suite that must hold before any is stored."""

from functools import lru_cache
from pathlib import Path

import polars as pl

from memcheckup.errors import CheckupError
from memcheckup.expectations.gx import load_suite, validate
from memcheckup.schema.events import EVENTS

SUITE = Path(__file__).with_name("online_events.json")
# Lengths are rounded up to this, of which the suite's limit is a multiple.
_STEP = 100_000
_HEX = "0123456789abcdef"
Witnesses = tuple[tuple[str, tuple[object, ...]], ...]


def check_events(events: pl.DataFrame) -> None:
    """Raise unless every expectation holds. Pass this as `check` to `LogStore.ingest`."""
    if events.schema != EVENTS:
        raise CheckupError(_refusal(["the columns and their types are those of a log event"]))
    # Traces may come in a file of their own that holds no message.
    if events.is_empty():
        return
    if broken := _broken(_witnesses(events)):
        raise CheckupError(_refusal(broken))


def _witnesses(events: pl.DataFrame) -> Witnesses:
    """For each column, a few values that break an expectation if any of its values does.

    None is a message's words, so none can reach Great Expectations' results or its logs.
    """
    keys = events["event_key"]
    length = pl.col("text").str.len_chars()
    columns = {
        "role": pl.col("role"),
        "version": pl.col("version"),
        "feedback": pl.col("feedback"),
        "simulated": pl.col("simulated"),
        "year": pl.col("timestamp").dt.year(),
        "text_length": (length + _STEP - 1) // _STEP * _STEP,
    } | {name: _masked(events[name].unique()) for name in ("user_id", "session_id")}
    found = events.select(v.unique().sort().implode().alias(name) for name, v in columns.items())
    values = {name: tuple(found[name][0]) for name in columns}
    odd = (None,) * keys.has_nulls() + ("twice",) * 2 * (keys.n_unique() < len(keys))
    rows = max(len(odd), *map(len, values.values()))
    filled = {name: (some * rows)[:rows] for name, some in values.items()}
    return (("event_key", (*odd, *map(str, range(rows - len(odd))))), *filled.items())


def _masked(ids: pl.Series) -> pl.Expr:
    """The ids with zeros for the hexadecimal digits that they begin with, so that few differ."""
    shapes = pl.DataFrame({"rest": ids.str.strip_chars_start(_HEX), "size": ids.str.len_chars()})
    masked = [
        rest if rest is None else rest.rjust(size, "0")
        for rest, size in shapes.unique().iter_rows()
    ]
    return pl.lit(pl.Series(masked, dtype=pl.String))


@lru_cache(maxsize=64)
def _broken(witnesses: Witnesses) -> list[str]:
    """One day's witnesses are most often another's."""
    expectations = load_suite(SUITE)
    held = validate(pl.DataFrame(dict(witnesses)), expectations)
    return [one["description"] for one, ok in zip(expectations, held, strict=True) if not ok]


def _refusal(broken: list[str]) -> str:
    return (
        f"The log rows failed their guard, so none was stored. Expected: {'; '.join(broken)}. "
        "Such rows should have been quarantined, so please report this as a fault."
    )
