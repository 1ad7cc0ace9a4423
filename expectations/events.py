"""The guard on log rows: a Great Expectations suite that must hold before any is stored."""

from pathlib import Path

import polars as pl

from memcheckup.errors import CheckupError
from memcheckup.expectations.gx import load_suite, validate
from memcheckup.logs.schema import EVENTS

SUITE = Path(__file__).with_name("online_events.json")


def check_events(events: pl.DataFrame) -> None:
    """Raise unless every expectation holds. Pass this as `check` to `LogStore.ingest`."""
    if events.schema != EVENTS:
        raise CheckupError(_refusal(["the columns and their types are those of a log event"]))
    # Traces may come in a file of their own that holds no message.
    if events.is_empty():
        return
    # Great Expectations sees no message's words, so none can reach its results or its logs.
    frame = events.drop("text", "retrieved", "timestamp").with_columns(
        text_length=events["text"].str.len_chars(), year=events["timestamp"].dt.year()
    )
    expectations = load_suite(SUITE)
    held = validate(frame, expectations)
    if broken := [one["description"] for one, ok in zip(expectations, held, strict=True) if not ok]:
        raise CheckupError(_refusal(broken))


def _refusal(broken: list[str]) -> str:
    return (
        f"The log rows failed their guard, so none was stored. Expected: {'; '.join(broken)}. "
        "Such rows should have been quarantined, so please report this as a fault."
    )
