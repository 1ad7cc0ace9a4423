"""Dialogues that are logged again as they grow. Their earlier messages would count as new ones."""

import polars as pl


class Histories:
    """It must see all the rows of a call before it marks any.

    `so_far` is a hash of a dialogue up to a message, for messages with no time of their own.
    """

    def __init__(self) -> None:
        self._ends: list[pl.DataFrame] = []

    def see(self, rows: pl.DataFrame) -> None:
        if rows["so_far"].count():
            self._ends.append(rows.filter("is_last").select("so_far", logged="timestamp"))

    def repeated(self, rows: pl.DataFrame) -> pl.Series:
        """Whether each row was the end of a record of another time, or came before that end."""
        if not rows["so_far"].count():
            return pl.repeat(False, rows.height, eager=True)
        ends = pl.concat(self._ends).filter(pl.col("so_far").is_in(rows["so_far"].implode()))
        ends = ends.group_by("so_far").agg(pl.col("logged").min())
        is_last = pl.col("is_last").fill_null(False)
        # With the same time they are duplicates, which may bring feedback that came later.
        ended = (~is_last & (pl.col("logged") != pl.col("timestamp"))).fill_null(False)
        record = is_last.shift(fill_value=False).cum_sum()
        return (
            rows.select("so_far", "is_last", "timestamp")
            .join(ends, on="so_far", how="left", maintain_order="left")
            .with_columns(record=record)
            .select(ended.cum_max(reverse=True).over("record") & pl.col("so_far").is_not_null())
            .to_series()
        )
