"""Step 4: the canary against control, as pure functions of a week's stored tables."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import polars as pl
from scipy import special

from memcheckup.metrics.figure import Estimate, Figure
from memcheckup.metrics.online_catalog import METRICS, OnlineMetric
from memcheckup.settings.online import OnlineSettings
from memcheckup.stats import arms, intervals

__all__ = ["METRICS", "figures", "is_full", "is_simulated", "notes", "pooled", "shortfall"]

Tables = Mapping[str, pl.DataFrame]

LEAST_USERS = 30
_MOST_WEEKS = 52


def figures(tables: Tables, settings: OnlineSettings, tested: Collection[str]) -> dict[str, Figure]:
    """One week's figures. `tested` are the ids that have a pass line relative to control."""
    doubts = [*_gaps(tables), *_mismatch(tables["users"], settings)]
    return _figures(tables, tested, doubts, weeks=None)


def pooled(
    weeks: Sequence[Tables], settings: OnlineSettings, tested: Collection[str]
) -> dict[str, Figure]:
    """Figures over the full weeks, which may be looked at every week. Empty if none is full."""
    full = [week for week in weeks if is_full(week)]
    if not full:
        return {}
    users = (
        pl.concat(week["users"] for week in full)
        .group_by("user_id")
        .agg(arm=pl.when(pl.col("arm").n_unique() == 1).then(pl.first("arm")))
        .with_columns(pl.col("arm").fill_null("both"))
    )
    steady = users.filter(pl.col("arm") != "both")
    tables = {
        name: pl.concat(week[name] for week in full).join(steady, on="user_id", how="semi")
        for name in {metric.table for metric in METRICS}
    }
    return _figures(tables, tested, _mismatch(users, settings), weeks=len(full))


def is_full(tables: Tables) -> bool:
    return not _gaps(tables)


def is_simulated(tables: Tables) -> bool:
    return bool(tables["week"]["simulated"].item())


def notes(tables: Tables) -> list[str]:
    """What a reader should know about the week. It holds no log text and no ids."""
    week = tables["week"].row(0, named=True)
    count = {arm: _count(tables["users"], arm) for arm in ("canary", "control", "both")}
    said = [f"Users: {count['canary']:,} in the canary and {count['control']:,} in control."]
    if count["both"]:
        said.append(f"Users seen in more than one arm, and left out: {count['both']:,}.")
    if not week["looked_back"]:
        said.append(
            "The log has no rows in the 7 days before this week, so both arms show fewer "
            "repeated questions than they had."
        )
    if count["canary"] and len(week["canary_days"]) < len(week["days"]):
        said.append(
            f"The canary has rows on {len(week['canary_days'])} of the log's "
            f"{len(week['days'])} days."
        )
    if week["canary_closing_dislikes"] or week["control_closing_dislikes"]:
        said.append(
            "Thumbs down with no user turn after them, and so not among the corrections: "
            f"{week['canary_closing_dislikes']:,} in the canary and "
            f"{week['control_closing_dislikes']:,} in control."
        )
    return said


def shortfall(figure: Figure, margin: float) -> str:
    """How much more data would decide an inconclusive line, if the figures stayed as they are."""
    change, users = figure.worsening, figure.users or 0
    factors = []
    if change and change.value is not None:
        if change.high is not None and change.value < margin:
            factors.append(((change.high - change.value) / (margin - change.value)) ** 2)
        if change.low is not None and change.value > 0:
            factors.append(((change.value - change.low) / change.value) ** 2)
    if not factors or not users:
        return "There are too few cases to tell how many more users would decide this."
    factor = max(min(factors), LEAST_USERS / users)
    more = max(math.ceil(users * (factor - 1)), 1)
    step = 10 ** max(len(str(more)) - 2, 0)
    more = math.ceil(more / step) * step
    wanted = f"About {more:,} more canary user{'s' * (more > 1)}"

    so_far = figure.weeks or 1
    before = _quantile(arms.spent(so_far) if figure.weeks else 1)
    for weeks in range(1, _MOST_WEEKS + 1):
        total = so_far + weeks
        if total / so_far * (before / _quantile(arms.spent(total))) ** 2 >= factor:
            return f"{wanted}, or {weeks} more week{'s' * (weeks > 1)}, would decide this."
    return f"{wanted} would decide this. A year more at the present size would not."


def _quantile(part: float) -> float:
    # Only ratios of these are used, and they hardly depend on the number of metrics tested.
    return float(special.ndtri(1 - arms.ALPHA / 5 * part / 2))


def _figures(
    tables: Tables, tested: Collection[str], doubts: Sequence[str], weeks: int | None
) -> dict[str, Figure]:
    cases = {
        metric.id: (_cases(tables, metric, "canary"), _cases(tables, metric, "control"))
        for metric in METRICS
    }
    compared = [key for key, pair in cases.items() if key in tested and all(map(len, pair))]
    alpha = arms.ALPHA * (arms.spent(weeks) if weeks else 1)
    return {
        metric.id: _figure(
            metric,
            *cases[metric.id],
            doubts=doubts,
            relative=metric.id in tested,
            alpha=alpha,
            tests=max(len(compared), 1),
            weeks=weeks,
        )
        for metric in METRICS
    }


def _cases(tables: Tables, metric: OnlineMetric, arm: str) -> pl.DataFrame:
    """Users are numbered by their totals, so that no figure depends on the pseudonyms."""
    value = pl.col("value")
    return (
        tables[metric.table]
        .filter(pl.col("arm") == arm)
        .select("user_id", value=pl.col(metric.column).cast(pl.Float64))
        .drop_nulls("value")
        .sort(pl.len().over("user_id"), value.sum().over("user_id"), "user_id", "value")
        .select("value", user=pl.col("user_id").rle_id())
    )


def _figure(
    metric: OnlineMetric,
    canary: pl.DataFrame,
    control: pl.DataFrame,
    *,
    doubts: Sequence[str],
    relative: bool,
    alpha: float,
    tests: int,
    weeks: int | None,
) -> Figure:
    if canary.is_empty():
        return Figure(missing="data", reason=metric.absent)
    new = arms.Arm.of(canary["value"], canary["user"])
    old = arms.Arm.of(control["value"], control["user"]) if len(control) else None
    own = _estimate(metric, canary, new, alpha)
    base = _estimate(metric, control, old, alpha) if old else Estimate()

    worsening = None
    if old and metric.better != "neither":
        worsening = arms.relative_change(new, old, metric.unit != "turns", alpha / tests)
        if metric.better == "higher":
            worsening = _negated(worsening)

    few = []
    if new.users < LEAST_USERS:
        few.append(_too_few("The canary", new.users))
    if relative and not old:
        few.append("Control has no such cases to compare with. Check online.control.")
    elif relative and old and old.users < LEAST_USERS:
        few.append(_too_few("Control", old.users))
    return Figure(
        **own.model_dump(),
        doubts=(*doubts, *few),
        control=base.value,
        control_low=base.low,
        control_high=base.high,
        control_n=base.n if old else None,
        worsening=worsening,
        users=new.users,
        weeks=weeks,
    )


def _estimate(metric: OnlineMetric, cases: pl.DataFrame, arm: arms.Arm, alpha: float) -> Estimate:
    if metric.unit == "turns":
        plain = intervals.mean(cases["value"].to_list(), cases["user"].to_list())
    else:
        plain = intervals.share(
            arm.sums.tolist(), arm.sizes.tolist(), np.arange(arm.users).tolist()
        )
    low, high = plain.low, plain.high
    if alpha < arms.ALPHA and low is not None and high is not None:
        wide = arms.bounds(arm, None, metric.unit != "turns", alpha)
        low, high = min(low, wide[0]), max(high, wide[1])
    scale = {"count": arm.n, "per_100": 100}.get(metric.unit, 1)
    return Estimate(
        value=float(arm.sums.sum()) * scale / arm.n,
        low=None if low is None else max(low, 0) * scale,
        high=None if high is None else high * scale,
        n=arm.n,
    )


def _negated(change: Estimate) -> Estimate:
    value, low, high = (
        None if each is None else 0 - each for each in (change.value, change.high, change.low)
    )
    return Estimate(value=value, low=low, high=high, n=change.n)


def _too_few(arm: str, users: int) -> str:
    return (
        f"{arm} has such cases from only {users} user{'s' * (users > 1)}: "
        f"{LEAST_USERS - users} more would make the {LEAST_USERS} that a verdict needs."
    )


def _gaps(tables: Tables) -> list[str]:
    week = tables["week"].row(0, named=True)
    if not week["ended"]:
        return ["The week is not full: it had not ended when it was measured."]
    lacking = [name for day, name in ((1, "Monday"), (7, "Sunday")) if day not in week["days"]]
    if lacking:
        return [f"The week is not full: the log has no rows on its {' or '.join(lacking)}."]
    return []


def _count(users: pl.DataFrame, arm: str) -> int:
    return int((users["arm"] == arm).sum())


def _mismatch(users: pl.DataFrame, settings: OnlineSettings) -> list[str]:
    # The share is of everyone, other canaries included, so that several can run at once.
    canary, everyone = _count(users, "canary"), len(users) - _count(users, "both")
    if not arms.mismatched(canary, everyone, settings.canary_share):
        return []
    return [
        f"The arms' sizes do not fit the stated share: the canary has {canary:,} of {everyone:,} "
        f"users ({canary / everyone:.1%}), and online.canary_share is {settings.canary_share:g}. "
        "Check the setting, the assignment and the export."
    ]
