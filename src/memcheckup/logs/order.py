"""The order of messages that share a time. No rule here depends on the order of a file's rows."""

from datetime import timedelta

import polars as pl

_TIME = pl.col("timestamp")
_TIE = ("user_id", "session_id", "timestamp")
_IS_USER = pl.col("role") == "user"

ON_THE_MINUTE = _TIME.dt.truncate("1m") == _TIME
"""As all times are once a spreadsheet has saved them."""


def in_order(events: pl.DataFrame) -> pl.DataFrame:
    """Each user's messages together and in time order. Within a tie, turns and replies alternate.

    Pseudonyms differ from store to store, so they only part rows that are otherwise alike: users
    come in the order of their first messages.
    """
    events = events.sort("timestamp", "text", "version", "task_completed", "feedback", "event_key")
    events = (
        events.join(_owed_replies(events), on=_TIE, how="left", maintain_order="left")
        .sort(
            "timestamp",
            pl.int_range(pl.len()).over(*_TIE, "role"),
            pl.col("owed").is_not_null() == _IS_USER,
            maintain_order=True,
        )
        .drop("owed")
    )
    first = pl.col("index").min().over("user_id")
    return events.with_row_index().sort(first, "index").drop("index")


def _owed_replies(events: pl.DataFrame) -> pl.DataFrame:
    """The minutes that open with a reply, since the minute before ended on a user's turn.

    With finer times the turn comes first, as nobody answers a reply within its second.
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


def is_unordered() -> pl.Expr:
    """Whether a message lies in a tie that alternation does not settle."""
    turns, replies = _IS_USER.sum().over(_TIE), (~_IS_USER).sum().over(_TIE)
    # With finer times, several replies at one instant are the parts of one.
    return (turns > 1) | (ON_THE_MINUTE & (turns == 1) & (replies > 1))
