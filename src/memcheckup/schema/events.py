"""The schema of the event table, into which every log format is read: one row per message."""

import polars as pl

# `retired` is null where the log does not say.
RETRIEVED = pl.List(pl.Struct({"text": pl.String, "retired": pl.Boolean}))
# An item for each column that was read for a team's own metrics, blank or not. `key` is
# `MetricSettings.key`. A message has two items for a key where two exports disagree.
OWN = pl.List(pl.Struct({"key": pl.String, "value": pl.Float64, "unreadable": pl.Boolean}))

EVENTS = pl.Schema(
    [
        # Identifies the message wherever it appears, so that overlapping exports count it once.
        ("event_key", pl.String()),
        # Pseudonyms, once stored. A session's is distinct across users.
        ("user_id", pl.String()),
        ("session_id", pl.String()),
        ("timestamp", pl.Datetime("us", "UTC")),
        # "user" or "assistant".
        ("role", pl.String()),
        ("text", pl.String()),
        ("version", pl.String()),
        # Null where the log does not say.
        ("task_completed", pl.Boolean()),
        # Null where there was no look-up, and empty where it found nothing.
        ("retrieved", RETRIEVED),
        # 1 for thumbs up and -1 for thumbs down, on the reply or on the user's next turn.
        ("feedback", pl.Int8()),
        ("simulated", pl.Boolean()),
        # Null where no such column was read. Older files lack it.
        ("own", OWN),
    ]
)
