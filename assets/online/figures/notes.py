"""What a reader should know about a week's figures. It holds no log text and no ids."""

import math

import polars as pl

from memcheckup.assets.online.figures import days as online_days
from memcheckup.assets.online.figures import doubts as online_doubts
from memcheckup.assets.online.figures import thumbs as online_thumbs
from memcheckup.assets.online.figures.tables import (
    ARMS,
    Tables,
    cases_of,
    count_users,
    without_bots,
)
from memcheckup.lang import N_, join
from memcheckup.metrics.online import METRICS


def notes(tables: Tables) -> list[str]:
    week, users = tables["week"].row(0, named=True), tables["users"]
    canary, control, both = (count_users(users, arm) for arm in (*ARMS, "both"))
    said: list[str] = [
        N_(
            "Users: {canary:,} in the canary and {control:,} in control.",
            canary=canary,
            control=control,
        )
    ]
    if both:
        said.append(N_("Users seen in more than one arm, and left out: {n:,}.", n=both))
    elif moved := users["moved"].sum():
        said.append(
            N_("Users seen in more than one arm, who count in their first: {n:,}.", n=moved)
        )
    if (share := week.get("control_sample", 1)) < 1:
        counted = count_users(users.filter("counted"), "control")
        said.append(_sample_note(share, canary, control, counted))
    if week["canary_lost"] or week["control_lost"] or week["unplaced_lost"]:
        said.append(_lost_note(week["canary_lost"], week["control_lost"], week["unplaced_lost"]))
    if any(bots := _bots(tables)):
        said.append(
            N_(
                "Users who are far busier than all others, as bots are: {canary:,} in the "
                "canary and {control:,} in control. A rate that they would sway leaves them "
                "out, unless they share a failure.",
                canary=bots[0],
                control=bots[1],
            )
        )
    said += online_thumbs.levelled(tables["turns"]).notes
    turns = without_bots(tables["turns"])
    doubts = (*online_doubts.unequal_replies(turns), *online_doubts.unordered(turns))
    said += [doubt.text for doubt in doubts]
    if not week["looked_back"]:
        said.append(
            N_(
                "The log has no rows in the 7 days before this week, so both arms show fewer "
                "repeated questions than they had."
            )
        )
    days, canary_days = (
        sum(map(bool, online_days.by_day(each))) for each in (users, users.filter(arm="canary"))
    )
    if canary and canary_days != days:
        said.append(
            N_("The canary has rows on {some} of the log's {all} days.", some=canary_days, all=days)
        )
    if week["canary_closing_dislikes"] or week["control_closing_dislikes"]:
        said.append(
            N_(
                "Thumbs down with no user turn after them, and so not among the corrections: "
                "{canary:,} in the canary and {control:,} in control.",
                canary=week["canary_closing_dislikes"],
                control=week["control_closing_dislikes"],
            )
        )
    return said


def _bots(tables: Tables) -> list[int]:
    """How many users of each arm are busy enough to be left out of a figure."""
    every = (cases_of(tables, metric) for metric in METRICS)
    left_out = pl.concat(rows.join(without_bots(rows), on="user_id", how="anti") for rows in every)
    return [left_out.filter(arm=arm)["user_id"].n_unique() for arm in ARMS]


def _lost_note(canary: int, control: int, unplaced: int) -> str:
    if not unplaced:
        return N_(
            "Quarantined rows, which no figure counts: {canary:,} in the canary and "
            "{control:,} in control.",
            canary=canary,
            control=control,
        )
    return N_(
        "Quarantined rows, which no figure counts: {canary:,} in the canary and "
        "{control:,} in control, with {more:,} more whose arm is not known.",
        canary=canary,
        control=control,
        more=unplaced,
    )


def _sample_note(share: float, canary: int, control: int, counted: int) -> str:
    said = N_(
        "Control's figures are those of a fixed sample of {share:.1%}: {counted:,} users.",
        share=share,
        counted=counted,
    )
    if not canary or not counted:
        return said
    # The variance of a comparison goes with the sum of the arms' inverse sizes.
    wider = math.sqrt((1 / canary + 1 / counted) / (1 / canary + 1 / control)) - 1
    return join(
        (
            said,
            N_("That makes the intervals of the comparisons about {wider:.0%} wider.", wider=wider),
        )
    )
