"""Orders messages, including those that share a time. No rule depends on a file's row order."""

from datetime import timedelta

import polars as pl

_TIME = pl.col("timestamp")
_TIE = ("user_id", "session_id", "timestamp")
_IS_USER = pl.col("role") == "user"

ON_THE_MINUTE = _TIME.dt.truncate("1m") == _TIME
"""Whether a time has no seconds, as happens to all times once a spreadsheet saves them."""


def in_order(events: pl.DataFrame) -> pl.DataFrame:
    """Sort by user and time. Among messages with the same time, turns and replies alternate."""
    events = events.sort("user_id", "timestamp")
    again = (_TIME.shift() == _TIME) & (pl.col("user_id") == pl.col("user_id").shift())
    tied = events.select((again | again.shift(-1)).fill_null(False)).to_series()
    if not tied.any():
        return events
    settled = (
        events.with_row_index()
        .filter(tied)
        .sort("text", "version", "task_completed", "feedback", "event_key")
        .join(_owed_replies(events), on=_TIE, how="left", maintain_order="left")
        .sort(
            "user_id",
            "timestamp",
            pl.int_range(pl.len()).over(*_TIE, "role"),
            pl.col("owed").is_not_null() == _IS_USER,
            maintain_order=True,
        )
    )
    order = pl.int_range(events.height, dtype=pl.UInt32, eager=True)
    return events[order.scatter(tied.arg_true(), settled["index"])]


def by_arrival(events: pl.DataFrame) -> pl.DataFrame:
    """As `in_order`, but users are sorted by their first message.

    Their pseudonyms would give an order that differs from store to store.
    """
    firsts = (_TIME, ~_IS_USER, *map(pl.col, ("text", "version", "task_completed", "feedback")))
    return in_order(events).sort(
        [one.first().over("user_id") for one in firsts], maintain_order=True
    )


def _owed_replies(events: pl.DataFrame) -> pl.DataFrame:
    """The minutes that begin with a reply, because the minute before ended on a user's turn.

    With finer times the turn comes first, since nobody answers a reply within the same second.
    """
    lead = pl.col("lead")
    # A minute with as many turns as replies ends as the one before it did.
    waiting = pl.when(lead != 0).then(lead > 0).forward_fill().shift()
    return (
        events.filter(ON_THE_MINUTE)
        .group_by(_TIE)
        .agg(lead=pl.when(_IS_USER).then(1).otherwise(-1).sum())
        .sort("timestamp")
        .filter((waiting & (_TIME.diff() <= timedelta(minutes=1))).over("user_id", "session_id"))
        .select(*_TIE, owed=True)
    )


def is_unordered(events: pl.DataFrame) -> pl.Series:
    """Whether each row shares its time with others, in an order that cannot be known.

    `events` must be sorted by session and time.
    """
    tie = (_TIME.shift() != _TIME) | (pl.col("session_id") != pl.col("session_id").shift())
    ties = events.select("timestamp", "role", tie=tie.fill_null(True).cum_sum())
    if ties["tie"].max() in (None, ties.height):
        return pl.repeat(False, ties.height, eager=True)
    turns, replies = _IS_USER.sum().over("tie"), (~_IS_USER).sum().over("tie")
    # With finer times, several replies at one instant are the parts of one.
    return ties.select((turns > 1) | (ON_THE_MINUTE & (turns == 1) & (replies > 1))).to_series()
