"""A week's stored tables in the form that step 4's figures take, and counts of their users."""

from collections.abc import Mapping

import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.online import LEAST_USERS, METRICS, OnlineMetric
from memcheckup.stats import arms

Tables = Mapping[str, pl.DataFrame]

ARMS = {"canary": N_("the canary"), "control": N_("control")}
_UNSURE = {"repeat": "repeat_unsure", "correction": "correction_unsure"}
"""The columns of `turns` whose judge can be unsure, each with the column that says so."""
_OF_TURNS = {"answered", "unordered", "thumb", "in_words", "in_words_unsure", *_UNSURE.values()}
_OF_OWN = {"key", "per", "value", "unreadable"}

_BY_THUMB = pl.col("correction_judge") == "feedback"
_DAY = {"day": pl.lit(None, pl.Int8)}
# What stands in for a column that an older result lacks.
_LACKING: dict[str, dict[str, pl.Expr]] = {
    "week": {"days_before": pl.lit([0] * 7)},
    "users": {
        "counted": pl.col("arm").is_in(list(ARMS)),
        "moved": pl.col("arm") == "both",
        "joined": pl.col("arm") == "both",
        "arm_before": pl.lit(None, pl.String),
    },
    "turns": {
        **_DAY,
        **dict.fromkeys((*_UNSURE.values(), "in_words_unsure"), pl.lit(False)),
        "thumb": pl.when(_BY_THUMB).then(1 - 2 * pl.col("correction").cast(pl.Int8)).cast(pl.Int8),
        "in_words": pl.col("correction") & ~_BY_THUMB,
    },
    **dict.fromkeys(("sessions", "lookups", "preferences", "own"), _DAY),
}

_BUSIEST, _FEWEST_BUSIEST = 0.01, 5
_TIMES_AS_BUSY, _FEWEST_CASES = 3, 10
_MOST_HELD = 0.05


def tallied(name: str, rows: pl.LazyFrame) -> pl.DataFrame:
    """A stored table as the figures take it: a user's like rows as one, with its `cases`."""
    stored = rows.collect_schema()
    rows = rows.with_columns(**{k: v for k, v in _LACKING[name].items() if k not in stored})
    if name != "week":  # Numbers take a fifth of the room, and are quicker to group by.
        rows = rows.with_columns(pl.col("user_id").hash())
    measured = {metric.column for metric in METRICS if metric.table == name}
    if columns := (_OF_OWN if name == "own" else measured):
        columns = columns | (_OF_TURNS if name == "turns" else set())
        rows = rows.group_by("user_id", "arm", "day", *sorted(columns)).len("cases")
    return rows.collect(engine="streaming")


def count_users(users: pl.DataFrame, arm: str) -> int:
    return int((users["arm"] == arm).sum())


def count_cases(rows: pl.DataFrame, arm: str) -> int:
    return int(rows.filter(arm=arm)["cases"].sum())


def cases_of(tables: Tables, metric: OnlineMetric) -> pl.DataFrame:
    """Each `value` that each user has, with its `cases` and whether those are `unsure`."""
    rows = tables[metric.table].filter(pl.col(metric.column).is_not_null())
    value, unsure = pl.col(metric.column).cast(pl.Float64), _UNSURE.get(metric.column, False)
    return rows.select("user_id", "arm", "day", "cases", value=value, unsure=unsure)


def without_bots(rows: pl.DataFrame) -> pl.DataFrame:
    """Without the users who are far busier than anyone else, if they would sway an arm.

    One limit serves both arms, so that it favours neither. Heavy users who are over 1% of
    everyone set that limit themselves, and so stay in.
    """
    users = rows.group_by("user_id", "arm").agg(pl.sum("cases"))
    if len(users) < LEAST_USERS:
        return rows
    rank = max(int(len(users) * _BUSIEST), _FEWEST_BUSIEST)
    limit = max(_TIMES_AS_BUSY * users["cases"].sort(descending=True)[rank], _FEWEST_CASES)
    cases, busy = pl.col("cases"), pl.col("cases") > limit
    held = users.group_by("arm").agg(held=cases.filter(busy).sum() / cases.sum())["held"]
    if not (held > _MOST_HELD).any():
        return rows
    return rows.join(users.filter(busy), on="user_id", how="anti")


def arm_of(rows: pl.DataFrame, arm: str, value: pl.Expr) -> arms.Arm | None:
    """The arm's users with their totals of `value`. None where it is null in all their rows."""
    count, number = pl.col("cases"), value.cast(pl.Float64)
    totals = (
        rows.filter(pl.col("arm") == arm, number.is_not_null())
        .select("user_id", size=count, sum=count * number, squares=count * number**2)
        .group_by("user_id")
        .sum()
    )
    return arms.Arm.of_totals(*totals.drop("user_id")) if len(totals) else None
