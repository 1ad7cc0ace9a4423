"""The cases of a team's own metrics: a value for each session, and one for each message.

Both are stored for every column that was read. So a week does not depend on the metrics' settings.
"""

from collections.abc import Sequence

import polars as pl

_VALUE = pl.col("value")


def own_cases(talks: pl.DataFrame, case: Sequence[str]) -> pl.DataFrame:
    """`case` are the columns that every case has. `value` is null where the log has none."""
    cells = (
        talks.lazy()
        .filter(pl.col("own").is_not_null(), pl.col("in_week") | pl.col("began_in_week"))
        .select(*case, "row", "session", "in_week", "began_in_week", "own")
        .explode("own")
        .unnest("own")
    )
    # Of two exports of one message the higher value counts, so that a yes outlasts a no.
    messages = cells.group_by("row", "key", maintain_order=True).agg(
        pl.first(*case, "session", "in_week", "began_in_week"), _VALUE.max(), pl.any("unreadable")
    )
    given = _VALUE.drop_nulls()
    sessions = (
        messages.filter("began_in_week")
        .group_by("session", "key", maintain_order=True)
        .agg(
            pl.first(*case),
            pl.any("unreadable"),
            value=pl.when(given.is_in([0.0, 1.0]).all()).then(given.max()).otherwise(given.last()),
        )
    )
    parts = {"session": sessions, "message": messages.filter("in_week")}
    unreadable = pl.col("unreadable") & _VALUE.is_null()
    return pl.concat(
        rows.select(*case, "key", "value", unreadable, per=pl.lit(per))
        for per, rows in parts.items()
    ).collect()
