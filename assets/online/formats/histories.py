"""Finds old messages in dialogues that are logged again as they grow, so that they count once."""

from collections import Counter
from functools import cached_property

import polars as pl

_TURN = 2
"""The messages that one turn adds."""
_RECORD = (pl.col("place") == 0).cum_sum().alias("record")
_KEY = ("dialogue", "timestamp", "whole")


class Histories:
    """Finds the repeated start of each record. Pass all files to `see` before any to `repeated`.

    It handles only messages with no time of their own. They are identified by hashes of their
    `dialogue` and of what they `said`, and by their `place` in their record.
    """

    def __init__(self) -> None:
        self._seen: list[pl.DataFrame] = []

    def see(self, file: int, rows: pl.DataFrame) -> None:
        if rows["place"].count():
            self._seen.append(_records(rows).drop("record").with_columns(file=file))

    def repeated(self, rows: pl.DataFrame) -> pl.Series:
        """Whether each row repeats a message from before its record's time."""
        if not rows["place"].count() or self._old.is_empty():
            return pl.repeat(False, rows.height, eager=True)
        old = _records(rows).join(self._old, on=_KEY).select("record", "old")
        placed = rows.select("place", _RECORD)
        placed = placed.join(old, on="record", how="left", maintain_order="left")
        return (placed["place"] < placed["old"]).fill_null(False)

    @cached_property
    def _old(self) -> pl.DataFrame:
        """For each record, how many of its first messages are not new."""
        records = pl.concat(self._seen).sort("file").unique(_KEY, keep="first")
        records = records.sort("dialogue", "time", "timestamp", pl.col("said").list.len(), "whole")
        again = records["dialogue"].is_duplicated()
        overlaps, one_turn_on = [], Counter[int]()
        last = None
        before: list[int] = []
        latest: list[int] = []
        for dialogue, time, said, file in records.filter(again)[
            "dialogue", "timestamp", "said", "file"
        ].iter_rows():
            # With the same time they are duplicates, which may bring feedback that came later.
            if last != (dialogue, time):
                before = latest if last and last[0] == dialogue else []
            last, latest = (dialogue, time), said
            overlaps.append(_overlap(before, said))
            one_turn_on[file] += 0 < len(said) - _TURN <= overlaps[-1]
        old = pl.zeros(records.height, pl.Int64, eager=True)
        old = old.scatter(again.arg_true(), overlaps) if overlaps else old
        # In a file that has a record for each turn, a dialogue's start is in an earlier export.
        history = pl.col("said").list.len().cast(pl.Int64) - _TURN
        grown = pl.col("file").replace_strict(one_turn_on, default=0, return_dtype=pl.Int64)
        by_turn = 2 * grown > (history > 0).sum().over("file")
        return (
            records.with_columns(old=old)
            .select(*_KEY, old=pl.when(by_turn & (old == 0)).then(history).otherwise("old"))
            .filter(pl.col("old") > 0)
        )


def _records(rows: pl.DataFrame) -> pl.DataFrame:
    times = (pl.col(name).dt.epoch("us") for name in ("utc", "local", "utc_mdy", "local_mdy"))
    return (
        rows.with_columns(_RECORD, time=pl.coalesce(times))
        .drop_nulls("place")
        .group_by("record")
        .agg(pl.col("dialogue", "timestamp", "time").first(), "said")
        .with_columns(whole=pl.col("said").hash())
    )


def _overlap(before: list[int], said: list[int]) -> int:
    """How many of the first messages of `said` repeat the record `before`.

    A history may be cut to its newest messages, or have its last reply regenerated.
    """
    pairs = enumerate(zip(before, said, strict=False))
    shared = next((at for at, (a, b) in pairs if a != b), min(len(before), len(said)))
    # One turn by itself may really have been asked again.
    if len(said) > _TURN and shared >= _TURN:
        return shared
    sizes = range(min(len(before), len(said) - 1), 0, -1)
    return next((n for n in sizes if before[-n] == said[0] and before[-n:] == said[:n]), 0)
