"""For each message, the most alike of those that its user sent just before it."""

from datetime import timedelta

import numpy as np
import polars as pl

from memcheckup.resources.models.local import Floats

CANDIDATES = 3
"""How many earlier texts are offered for each message."""
MOST_BEHIND = 2000
"""How many earlier messages are searched. It keeps the work linear for a bot's endless stream."""
_BLOCK = 96


def neighbour(back: int, *keys: str) -> pl.Expr:
    """The position of the row before (1) or after (-1) that has the same keys.

    A sort does it in less time than a window, whose groups would be tiny.
    """
    order = pl.arg_sort_by(*keys, maintain_order=True)
    alike = pl.all_horizontal(
        pl.col(k).gather(order) == pl.col(k).gather(order.shift(back)) for k in keys
    )
    return pl.when(alike).then(order.shift(back)).gather(order.arg_sort())


def nearest_earlier(
    vectors: Floats, messages: pl.DataFrame, reach: timedelta, least: float
) -> pl.DataFrame:
    """`later` and `earlier` positions, at most `reach` apart and with a cosine of `least`, and
    each pair's `rank` from 0 for the best.

    `messages` are in order of `user_id` and `timestamp`. `text_id` is a row of `vectors`, and only
    the `open` ones are searched for. A plain product serves here and an index does not, since each
    message has a window of its own.
    """
    user, time, at = pl.col("user_id"), pl.col("timestamp"), pl.int_range(pl.len())
    columns = messages.with_columns(at=at).select(
        "text_id",
        "open",
        time.dt.epoch("us"),
        first=pl.max_horizontal(pl.col("at").min().over(user), at - MOST_BEHIND),
        # Of several messages with one text only the latest is offered, or they would fill the list.
        next_use=neighbour(-1, "user_id", "text_id").fill_null(pl.len()),
    )
    text_ids, wanted, times, first, next_use = (column.to_numpy() for column in columns)
    asked = np.flatnonzero(wanted & (first < np.arange(len(first))))
    none = np.zeros(0, np.int64)
    found = [(none, none, none)]
    for block in (
        np.split(asked, np.flatnonzero(np.diff(asked // _BLOCK)) + 1) if len(asked) else ()
    ):
        behind = np.arange(first[block[0]], block[-1])
        cosines = vectors[text_ids[block]] @ vectors[text_ids[behind]].T
        rows, places = np.nonzero(cosines >= least)
        later, earlier, near = block[rows], behind[places], cosines[rows, places]
        allowed = (
            (earlier < later)
            & (earlier >= first[later])
            & (next_use[earlier] >= later)
            & (times[later] - times[earlier] <= reach // timedelta(microseconds=1))
        )
        later, earlier, near = later[allowed], earlier[allowed], near[allowed]
        order = np.lexsort((-near, later))
        rank = np.arange(len(order)) - np.searchsorted(later, later)
        best = order[rank < CANDIDATES]
        found.append((later[best], earlier[best], rank[rank < CANDIDATES]))
    later, earlier, rank = (np.concatenate(column) for column in zip(*found, strict=True))
    return pl.DataFrame({"later": later, "earlier": earlier, "rank": rank})
