"""The guard on log rows sees every row, and no message's text."""

from datetime import UTC, datetime

import polars as pl
import pytest

from memcheckup.errors import CheckupError
from memcheckup.expectations import events, gx
from memcheckup.schema.events import EVENTS

SECRET = "My card number is 4111"


def log(**last):
    """Twelve sound rows, of which the last has these values."""
    rows = [
        {
            "event_key": f"key {at}",
            "user_id": f"{at:024x}",
            "session_id": f"{at:024x}",
            "timestamp": datetime(2099, 12, 31, 23, 59, at, tzinfo=UTC),
            "role": "user",
            "text": SECRET,
            "version": "v1",
            "retrieved": [{"text": SECRET, "retired": None}],
            "simulated": False,
        }
        for at in range(12)
    ]
    return pl.DataFrame([*rows[:-1], rows[-1] | last], schema=EVENTS)


@pytest.fixture(autouse=True)
def several_parts(monkeypatch):
    monkeypatch.setattr(events, "_ROWS_AT_ONCE", 6)


def test_every_row_is_validated_and_no_text_is(monkeypatch):
    seen, validate = [], gx.validate
    monkeypatch.setattr(gx, "validate", lambda t, *a, **k: seen.append(t) or validate(t, *a, **k))
    events.check_events(log())
    events.check_events(log().clear())
    assert sorted(pl.concat(seen)["event_key"]) == sorted(log()["event_key"])
    assert SECRET not in pl.concat(seen).write_json()


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"event_key": "key 0"}, "no message is there twice"),
        ({"event_key": None}, "every row has its event_key"),
        ({"session_id": "s1"}, "every session_id is a pseudonym"),
        ({"role": "tool"}, "the role is user or assistant"),
        ({"timestamp": datetime(2100, 1, 1, tzinfo=UTC)}, "the year is 2000 to 2099"),
        ({"text": None}, "every row has its text"),
        ({"text": "x" * 1_000_001}, "no text is over the limit"),
        ({"feedback": 0}, "feedback is 1, -1 or absent"),
    ],
)
def test_one_bad_row_is_refused(values, words):
    with pytest.raises(CheckupError, match=f"Expected: {words}\\."):
        events.check_events(log(**values))
