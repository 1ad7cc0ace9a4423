"""Matches the same message in two exports, when one of them has truncated or rounded its time."""

import polars as pl

_SAME = ("session_id", "role", "version", "text")
# Each unit in microseconds, how far past it a dialogue's order may have moved a message, and how
# many times show that a file keeps nothing finer. One time in 60 is a whole minute by chance.
_UNITS = ((1_000, 1, 1), (1_000_000, 1_000, 1), (60_000_000, 1_000, 3))
_MICROSECONDS = pl.col("timestamp").dt.epoch("us")


def with_finest_times(rows: pl.DataFrame) -> pl.DataFrame:
    """Give each coarse sighting the time of its finer twin, and its key if neither has an id.

    Two sightings from the same file are never twins: the user said it twice.
    """
    sources = rows["sources"]
    if sources.list.len().max() == 1 and sources.list.first().n_unique() == 1:
        return rows
    alike = rows.select(_SAME).hash_rows().is_duplicated()
    if not alike.any():
        return rows
    some = rows.filter(alike)
    times = rows.select("sources", "timestamp").explode("sources")
    for unit, slack, least in _UNITS:
        is_whole = _MICROSECONDS % unit < slack
        files = times.group_by("sources").agg(
            coarse=is_whole.all() & ((_MICROSECONDS // unit).n_unique() >= least)
        )
        coarse = files.filter("coarse")["sources"]
        for half in (0, unit // 2) if 0 < len(coarse) < len(files) else ():
            some = _refined(some, coarse, is_whole, (_MICROSECONDS + half) // unit)
    return pl.concat([rows.filter(~alike), some])


def _refined(
    rows: pl.DataFrame, coarse: pl.Series, is_whole: pl.Expr, period: pl.Expr
) -> pl.DataFrame:
    """Match at one precision.

    `coarse` are the files that have it, and `period` is what they would keep of a finer time.
    """
    from_coarse = pl.col("sources").list.eval(pl.element().is_in(coarse.implode())).list.any()
    tie = (*_SAME, "period")
    messages = (
        rows.group_by("event_key")
        .agg(
            pl.col(*_SAME, "has_id").min(),
            # One that was matched before has the finer time by now.
            pl.col("timestamp").max(),
            pl.col("sources").explode().unique(),
        )
        .with_columns(coarse=is_whole & from_coarse, period=period)
        .sort("timestamp", "event_key")
        .with_columns(place=pl.int_range(pl.len()).over(*tie, "coarse"))
    )
    twins = (
        messages.filter("coarse")
        .join(messages.filter(~pl.col("coarse")), on=(*tie, "place"), suffix="_finer")
        .filter(
            pl.col("timestamp") != pl.col("timestamp_finer"),
            pl.col("sources").list.set_intersection("sources_finer").list.len() == 0,
            ~(pl.col("has_id") & pl.col("has_id_finer")),
        )
        .select(
            "event_key",
            "timestamp_finer",
            key=pl.when(~pl.col("has_id") & ~pl.col("has_id_finer")).then("event_key_finer"),
        )
    )
    return (
        rows.join(twins, on="event_key", how="left")
        .with_columns(
            timestamp=pl.coalesce("timestamp_finer", "timestamp"),
            event_key=pl.coalesce("key", "event_key"),
        )
        .select(rows.columns)
    )
