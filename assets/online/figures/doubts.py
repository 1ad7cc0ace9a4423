"""What in a week's log keeps a line from passing, and how much of a failure each could explain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from memcheckup.assets.online.figures import days as online_days
from memcheckup.assets.online.figures.tables import (
    ARMS,
    Tables,
    arm_of,
    count_cases,
    count_users,
    without_bots,
)
from memcheckup.lang import N_, join
from memcheckup.metrics.online import METRICS, OnlineMetric
from memcheckup.settings.online import OnlineSettings
from memcheckup.stats import arms, special

_MOST_LOST = 0.05
_MOST_MOVED = 0.05
_MOST_UNORDERED = 0.05
_LEAST_LOGGED = 0.8
"""One arm's share of turns that got a reply, or a look-up, over the other's."""
_UNLIKE_USERS = 2.0
"""How many times the faults we put down to a canary with more users than it should have."""
_CHANCE = 0.001


@dataclass(frozen=True)
class Doubt:
    """`times` and `plus` are the most that it could have raised the canary's rate of faults, or
    in effect have done so by lowering control's. By default it can only have flattered the canary.
    """

    text: str
    times: float = 1
    plus: float = 0
    early: bool = False
    """The figure rests on few users or on a part of the week, and may be looked at many times."""


def beyond_chance(own: int, others: int, showing: int) -> bool:
    """Whether it is too unlikely that `showing` other users show something and none of `own` do."""
    return arms.as_few(0, own, showing, others) < _CHANCE


def gaps(tables: Tables, metric: OnlineMetric, texts: Sequence[str]) -> list[Doubt]:
    """A failure is looked for on the days that both arms have, so a gap seldom explains one."""
    early = not tables["week"]["ended"].item()
    blind = texts and metric.looks_back and online_days.missing_in_arm(tables["users"], "control")
    return [Doubt(text, math.inf if blind else 1, early=early) for text in texts]


def lost_rows(tables: Tables) -> dict[str, int]:
    """The arms that may have lost too many rows to the quarantine, with how many."""
    week = tables["week"].row(0, named=True)
    lost = {arm: week[f"{arm}_lost"] + week["unplaced_lost"] for arm in ARMS}
    return {arm: n for arm, n in lost.items() if n > _MOST_LOST * (n + week[f"{arm}_rows"])}


def losses(tables: Tables, metric: OnlineMetric, relative: bool) -> list[Doubt]:
    """Quarantined rows are no random sample: they may be just those with a thumbs down."""
    if not (lost := lost_rows(tables)):
        return []
    week, times, plus = tables["week"].row(0, named=True), 1.0, 0.0
    for arm, rows in lost.items():
        cases = arm_of(tables[metric.table], arm, pl.col(metric.column))
        if cases is None or (arm == "control" and not relative):
            continue
        per_case = rows / cases.n * (week.get("control_sample", 1) if arm == "control" else 1)
        if metric.table not in ("turns", "lookups"):
            plus += per_case  # Each lost row may have changed a session's outcome.
        elif arm == "canary":
            times += per_case  # Each may have been a case with no fault.
        else:
            plus += per_case / (1 + per_case)  # Each may have been a case with one.
    shares = (
        N_("{share:.1%} of {arm}'s rows", share=n / (n + week[f"{arm}_rows"]), arm=ARMS[arm])
        for arm, n in lost.items()
    )
    text = N_(
        "Up to {shares} were quarantined, and a verdict allows {most:.0%}. Mend what "
        "the store's logs/quarantine.csv lists, and ingest again.",
        shares=join(shares, "and"),
        most=_MOST_LOST,
    )
    return [Doubt(text, times, plus)]


def mismatch(users: pl.DataFrame, settings: OnlineSettings, compared: pl.DataFrame) -> list[Doubt]:
    """`compared` are the users of the days on which a failure is looked for."""
    # The share is of everyone, other canaries included, so that several can run at once.
    canary, everyone = count_users(users, "canary"), len(users) - count_users(users, "both")
    if not arms.mismatched(canary, everyone, settings.canary_share):
        return []
    text = N_(
        "The arms' sizes do not fit the stated share: the canary has {canary:,} of "
        "{all:,} users ({share:.1%}), and online.canary_share is {stated:g}. Check the "
        "setting, the assignment and the export.",
        canary=canary,
        all=everyone,
        share=canary / everyone,
        stated=settings.canary_share,
    )
    # The users who are missing from a canary may all have been content.
    there = count_users(compared, "canary")
    expected = (len(compared) - there) * settings.canary_share / (1 - settings.canary_share)
    too_many = canary > settings.canary_share * everyone
    return [Doubt(text, _UNLIKE_USERS if too_many else max(expected / max(there, 1), 1))]


def moves(users: pl.DataFrame) -> list[Doubt]:
    """Those who are moved are often those who suffer, and the rest of their week is unseen."""
    arm, found = pl.col("arm"), []
    for name, members in (
        ("canary", (arm == "canary") | pl.col("joined")),
        ("control", arm == "control"),
    ):
        moved = users.filter(members)["moved"]
        if int(moved.sum()) > _MOST_MOVED * len(moved):
            found.append(
                N_(
                    "{moved:,} of {arm}'s {users:,} users were in another arm too, and a verdict "
                    "allows {most:.0%}. Keep each user in one arm.",
                    moved=moved.sum(),
                    arm=ARMS[name],
                    users=len(moved),
                    most=_MOST_MOVED,
                )
            )
    # Drawing the users anew moves as many in as out.
    was = pl.col("arm_before") == "canary"
    before = users.filter(was)
    left = len(before) - count_users(before, "canary")
    came = count_users(users.filter(~was), "canary")
    if left > _MOST_MOVED * len(before) and special.bdtr(came, left + came, 0.5) < _CHANCE:
        found.append(
            N_(
                "{left:,} of the {users:,} users who came back after a week in the canary were "
                "moved out of it, so those who are left may be the content ones.",
                left=left,
                users=len(before),
            )
        )
    return list(map(Doubt, found))


def of_metrics(tables: Tables) -> dict[str, list[Doubt]]:
    """The doubts that touch only some metrics, by id."""
    turns = without_bots(tables["turns"])
    replies, order, hits = unequal_replies(turns), unordered(turns), only_hits(tables, turns)
    # A number of turns is no share, so it is off by a factor.
    in_turns = [Doubt(doubt.text, 1 / max(1 - doubt.plus, 1e-9)) for doubt in order]
    return {
        metric.id: [
            *(replies if metric.needs_replies else ()),
            *((in_turns if metric.unit == "turns" else order) if metric.needs_order else ()),
            *(hits if metric.column == "hit" else ()),
        ]
        for metric in METRICS
    }


def unequal_replies(turns: pl.DataFrame) -> list[Doubt]:
    share = _shares(turns, "answered")
    if len(share) < 2 or min(share.values()) >= _LEAST_LOGGED * max(share.values()):
        return []
    text = N_(
        "The log has a reply to {canary:.0%} of the canary's user turns and "
        "{control:.0%} of control's, so their replies cannot be compared. Check that "
        "both arms answer, and that their replies are logged.",
        canary=share["canary"],
        control=share["control"],
    )
    return [
        Doubt(text, max(share["canary"] / share["control"], 1) if share["control"] else math.inf)
    ]


def unordered(turns: pl.DataFrame) -> list[Doubt]:
    shares = _shares(turns, "unordered").values()
    if (share := max(shares, default=0)) <= _MOST_UNORDERED:
        return []
    text = N_(
        "The order of {share:.0%} of an arm's user turns is not known, as they share "
        "their time with other messages of their session. Export times with seconds or "
        "finer.",
        share=share,
    )
    # What both arms have of it does the same to both.
    return [Doubt(text, plus=share - min(shares))]


def only_hits(tables: Tables, turns: pl.DataFrame) -> list[Doubt]:
    """A build that leaves out `retrieved` when it is empty never seems to miss."""
    lookups = without_bots(tables["lookups"])
    per_turn = {arm: count_cases(lookups, arm) / max(count_cases(turns, arm), 1) for arm in ARMS}
    misses = len(lookups.filter(arm="canary", hit=False))
    if misses or per_turn["canary"] >= _LEAST_LOGGED * min(per_turn["control"], 1):
        return []
    text = N_(
        "The canary logs {canary:.2f} look-ups a turn, none of them empty, and control "
        "{control:.2f}. Check that it logs the look-ups that find nothing.",
        canary=per_turn["canary"],
        control=per_turn["control"],
    )
    return [Doubt(text)]


def walk_outs(tables: Tables) -> list[Doubt]:
    """A user who gives a thumbs down and leaves has no turn that could count as a correction."""
    week = tables["week"].row(0, named=True)
    new, old = (week[f"{arm}_closing_dislikes"] for arm in ARMS)
    turns = [count_cases(tables["turns"], arm) for arm in ARMS]
    if not (new and all(turns)):
        return []
    # Under a quarter more than control's, which is the default margin of a line.
    expected = 1.25 * turns[0] / (1.25 * turns[0] + turns[1])
    if special.bdtrc(new - 1, new + old, expected) >= _CHANCE:
        return []
    text = N_(
        "The canary has {canary:.1f} thumbs down that end a session for every 100 "
        "turns, and control {control:.1f}. Its users may leave and not correct it.",
        canary=100 * new / turns[0],
        control=100 * old / turns[1],
    )
    return [Doubt(text)]


def _shares(turns: pl.DataFrame, column: str) -> dict[str, float]:
    return {arm: found.mean for arm in ARMS if (found := arm_of(turns, arm, pl.col(column)))}
