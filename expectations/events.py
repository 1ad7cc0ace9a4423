"""The guard on log rows: a Great Expectations suite that must hold before any row is stored."""

import math
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from memcheckup.errors import CheckupError
from memcheckup.expectations import gx
from memcheckup.expectations.suites import read_suite
from memcheckup.schema.events import EVENTS

SUITE = Path(__file__).with_name("online_events.json")
_ROWS_AT_ONCE = 500_000


def check_events(events: pl.DataFrame) -> None:
    """Raise unless every expectation holds. Pass this as `check` to `LogStore.ingest`."""
    if events.schema != EVENTS:
        raise _refusal(["the columns and their types are those of a log event"])
    suite = read_suite(SUITE)
    for part in _parts(events):
        outcomes = zip(suite, gx.validate(part, suite, rows=False), strict=True)
        if broken := [each.description for each, outcome in outcomes if not outcome.success]:
            raise _refusal(broken)


def _parts(events: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Every row, in parts that bound the memory. Rows with one key are in the same part.

    A message is given as its length, so that no text can reach Great Expectations' results or logs.
    """
    count = math.ceil(len(events) / _ROWS_AT_ONCE)
    rows = events.select(
        pl.exclude("text", "retrieved", "own"),
        text_length=pl.col("text").str.len_chars().cast(pl.Int64),
    )
    numbers = events["event_key"].hash() % max(count, 1)
    for number in numbers.unique():
        yield rows.filter(numbers == number)


def _refusal(broken: list[str]) -> CheckupError:
    return CheckupError(
        f"The log rows failed their guard, so none was stored. Expected: {'; '.join(broken)}. "
        "Such rows should have been quarantined, so please report this as a fault."
    )
