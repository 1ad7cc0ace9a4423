"""What in a week's log keeps its figures from deciding a line. Each doubt is a sentence."""

import math
from collections.abc import Mapping

import polars as pl

from memcheckup.metrics.online_catalog import OnlineMetric
from memcheckup.settings.online import OnlineSettings
from memcheckup.stats import arms
from memcheckup.weeks import WEEKDAYS

Tables = Mapping[str, pl.DataFrame]

ARMS = {"canary": "the canary", "control": "control"}
_DAYS = dict(enumerate(WEEKDAYS, 1))
_MOST_LOST = 0.05
_MOST_UNORDERED = 0.05
_LEAST_REPLIES = 0.8
"""One arm's share of turns that got a reply, over the other's."""
_CHANCE = 0.001


def count_users(users: pl.DataFrame, arm: str) -> int:
    return int((users["arm"] == arm).sum())


def days_of(users: pl.DataFrame) -> set[int]:
    return set(users["days"].explode().drop_nulls().unique())


def beyond_chance(own: int, others: int, showing: int, tries: int = 1) -> bool:
    """Whether it is too unlikely that `showing` other users show something and none of `own` do.

    Users are assigned at random, so this is Fisher's exact test.
    """

    def log_ways(users: int) -> float:
        return math.lgamma(users + 1) - math.lgamma(users - showing + 1)

    return log_ways(others) - log_ways(others + own) < math.log(_CHANCE / tries)


def gaps(tables: Tables) -> list[str]:
    users = tables["users"]
    if not tables["week"]["ended"].item():
        return ["The week is not full: it had not ended when it was measured."]
    if lacking := {1, 7} - days_of(users):
        return [f"The week is not full: the log has no rows on its {_named(lacking)}."]
    found = []
    for arm, name in ARMS.items():
        own = users.filter(pl.col("arm") == arm)
        others = users.filter(~pl.col("arm").is_in([arm, "both"]))
        empty = days_of(others) - days_of(own)
        active = others.explode("days").filter(pl.col("days").is_in(list(empty)))
        showing = active["user_id"].n_unique()
        if beyond_chance(len(own), len(others), showing, tries=len(ARMS) * len(_DAYS)):
            found.append(f"The week is not full: {name} has no rows on its {_named(empty)}.")
    return found


def _named(days: set[int]) -> str:
    *first, last = (_DAYS[day] for day in sorted(days))
    return f"{', '.join(first)} or {last}" if first else last


def losses(tables: Tables) -> list[str]:
    """Quarantined rows are no random sample: they may be just those with a thumbs down."""
    week = tables["week"].row(0, named=True)
    shares = []
    for arm, name in ARMS.items():
        lost = week[f"{arm}_lost"] + week["unplaced_lost"]
        if lost > _MOST_LOST * (rows := lost + week[f"{arm}_rows"]):
            shares.append(f"{lost / rows:.1%} of {name}'s rows")
    if not shares:
        return []
    return [
        f"Up to {' and '.join(shares)} were quarantined, and a verdict allows {_MOST_LOST:.0%}. "
        "Mend what the store's logs/quarantine.csv lists, and ingest again."
    ]


def mismatch(users: pl.DataFrame, settings: OnlineSettings) -> list[str]:
    # The share is of everyone, other canaries included, so that several can run at once.
    canary, everyone = count_users(users, "canary"), len(users) - count_users(users, "both")
    if not arms.mismatched(canary, everyone, settings.canary_share):
        return []
    return [
        f"The arms' sizes do not fit the stated share: the canary has {canary:,} of {everyone:,} "
        f"users ({canary / everyone:.1%}), and online.canary_share is {settings.canary_share:g}. "
        "Check the setting, the assignment and the export."
    ]


def of_metric(tables: Tables, metric: OnlineMetric) -> list[str]:
    return [
        *(unequal_replies(tables) if metric.needs_replies else ()),
        *(unordered(tables) if metric.needs_order else ()),
    ]


def unequal_replies(tables: Tables) -> list[str]:
    share = _shares(tables, "answered")
    if len(share) < 2 or min(share.values()) >= _LEAST_REPLIES * max(share.values()):
        return []
    return [
        f"The log has a reply to {share['canary']:.0%} of the canary's user turns and "
        f"{share['control']:.0%} of control's, so their replies cannot be compared. "
        "Check that both arms answer, and that their replies are logged."
    ]


def unordered(tables: Tables) -> list[str]:
    share = max(_shares(tables, "unordered").values(), default=0)
    if share <= _MOST_UNORDERED:
        return []
    return [
        f"The order of {share:.0%} of an arm's user turns is not known, as they share their time "
        "with other messages of their session. Export times with seconds or finer."
    ]


def _shares(tables: Tables, column: str) -> dict[str, float]:
    share = (pl.col("cases") * pl.col(column)).sum() / pl.sum("cases")
    return dict(tables["turns"].group_by("arm").agg(share).iter_rows())
