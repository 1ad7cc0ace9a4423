"""Step 4: the canary against control, as pure functions of a week's stored tables."""

import math
from collections.abc import Collection, Iterable, Sequence
from statistics import NormalDist

import numpy as np
import polars as pl

from memcheckup.metrics import online_doubts
from memcheckup.metrics.figure import Figure
from memcheckup.metrics.online_catalog import METRICS, OnlineMetric
from memcheckup.metrics.online_doubts import Tables, count_users, days_of
from memcheckup.settings.online import OnlineSettings
from memcheckup.stats import arms, intervals
from memcheckup.stats.records import Estimate

LEAST_USERS = 30
_MOST_WEEKS = 52
_UNSURE = {"repeat": "repeat_unsure", "correction": "correction_unsure"}
"""The columns of `turns` whose judge can be unsure, each with the column that says so."""


def tallied(name: str, rows: pl.LazyFrame) -> pl.DataFrame:
    """A stored table as the functions here take it: a user's like rows as one, with its `cases`."""
    columns = {metric.column for metric in METRICS if metric.table == name}
    if name == "turns":
        columns |= {"answered", "unordered", *_UNSURE.values()}
        lacking = set(_UNSURE.values()).difference(rows.collect_schema())
        rows = rows.with_columns(**dict.fromkeys(lacking, False))
    if name != "week":  # Numbers take a fifth of the room, and are quicker to group by.
        rows = rows.with_columns(pl.col("user_id").hash())
    if columns:
        rows = rows.group_by("user_id", "arm", *sorted(columns)).len("cases")
    elif name == "users" and "counted" not in rows.collect_schema():
        rows = rows.with_columns(counted=pl.col("arm").is_in(["canary", "control"]))
    return rows.collect(engine="streaming")


def figures(tables: Tables, settings: OnlineSettings, tested: Collection[str]) -> dict[str, Figure]:
    """One week's figures. `tested` are the ids that have a pass line relative to control."""
    doubts = [
        *online_doubts.gaps(tables),
        *online_doubts.losses(tables),
        *online_doubts.mismatch(tables["users"], settings),
    ]
    return _figures(tables, tested, doubts, weeks=None)


def pooled(
    weeks: Iterable[Tables], settings: OnlineSettings, tested: Collection[str]
) -> dict[str, Figure]:
    """Figures over the full weeks that lost few rows, if any. They may be looked at every week."""
    full = [week for week in weeks if is_full(week) and not online_doubts.losses(week)]
    if not full:
        return {}
    users = (
        pl.concat(week["users"].drop("days") for week in full)
        .group_by("user_id")
        .agg(
            arm=pl.when(pl.col("arm").n_unique() == 1).then(pl.first("arm")),
            counted=pl.any("counted"),
        )
        .with_columns(pl.col("arm").fill_null("both"))
    )
    steady = users.filter(pl.col("arm") != "both")
    tables = {
        name: pl.concat(week[name] for week in full).join(steady, on="user_id", how="semi")
        for name in {metric.table for metric in METRICS}
    }
    doubts = online_doubts.mismatch(users, settings)
    return _figures(tables | {"users": users}, tested, doubts, weeks=len(full))


def is_full(tables: Tables) -> bool:
    return not online_doubts.gaps(tables)


def is_simulated(tables: Tables) -> bool:
    return bool(tables["week"]["simulated"].item())


def notes(tables: Tables) -> list[str]:
    """What a reader should know about the week. It holds no log text and no ids."""
    week = tables["week"].row(0, named=True)
    users = tables["users"]
    count = {arm: count_users(users, arm) for arm in ("canary", "control", "both")}
    said = [f"Users: {count['canary']:,} in the canary and {count['control']:,} in control."]
    if count["both"]:
        said.append(f"Users seen in more than one arm, and left out: {count['both']:,}.")
    if (share := week.get("control_sample", 1)) < 1:
        said.append(_sample_note(share, count["canary"], count["control"], _counted(users)))
    if week["canary_lost"] or week["control_lost"] or week["unplaced_lost"]:
        unplaced = f", with {week['unplaced_lost']:,} more whose arm is not known"
        said.append(
            f"Quarantined rows, which no figure counts: {week['canary_lost']:,} in the canary and "
            f"{week['control_lost']:,} in control{unplaced * bool(week['unplaced_lost'])}."
        )
    said += [*online_doubts.unequal_replies(tables), *online_doubts.unordered(tables)]
    if not week["looked_back"]:
        said.append(
            "The log has no rows in the 7 days before this week, so both arms show fewer "
            "repeated questions than they had."
        )
    days, canary_days = days_of(users), days_of(users.filter(pl.col("arm") == "canary"))
    if count["canary"] and canary_days != days:
        said.append(f"The canary has rows on {len(canary_days)} of the log's {len(days)} days.")
    if week["canary_closing_dislikes"] or week["control_closing_dislikes"]:
        said.append(
            "Thumbs down with no user turn after them, and so not among the corrections: "
            f"{week['canary_closing_dislikes']:,} in the canary and "
            f"{week['control_closing_dislikes']:,} in control."
        )
    return said


def _sample_note(share: float, canary: int, control: int, counted: int) -> str:
    said = f"Control's figures are those of a fixed sample of {share:.1%}: {counted:,} users."
    if not canary or not counted:
        return said
    # The variance of a comparison goes with the sum of the arms' inverse sizes.
    wider = math.sqrt((1 / canary + 1 / counted) / (1 / canary + 1 / control)) - 1
    return f"{said} That makes the intervals of the comparisons about {wider:.0%} wider."


def _counted(users: pl.DataFrame) -> int:
    """The users of control whose cases were judged."""
    return count_users(users.filter("counted"), "control")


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
    return NormalDist().inv_cdf(1 - arms.ALPHA / 5 * part / 2)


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
            doubts=[*doubts, *online_doubts.of_metric(tables, metric)],
            relative=metric.id in tested,
            alpha=alpha,
            tests=max(len(compared), 1),
            weeks=weeks,
        )
        if len(cases[metric.id][0])
        else _absent(metric, tables["users"], cases[metric.id][1]["user"].n_unique())
        for metric in METRICS
    }


def _absent(metric: OnlineMetric, users: pl.DataFrame, showing: int) -> Figure:
    """A canary must not pass by ceasing to show what `showing` of control's users do."""
    own, others = count_users(users, "canary"), _counted(users)
    if not online_doubts.beyond_chance(own, others, showing):
        return Figure(missing="data", reason=metric.absent)
    shown = f"Control has such cases from {showing:,} of its {others:,} users."
    return Figure(missing="system", reason=f"{metric.absent} {shown}")


def _cases(tables: Tables, metric: OnlineMetric, arm: str) -> pl.DataFrame:
    """Each `value` that each `user` has, with its `cases` and whether those are `unsure`."""
    rows = tables[metric.table].filter(pl.col("arm") == arm, pl.col(metric.column).is_not_null())
    value = pl.col(metric.column).cast(pl.Float64)
    return rows.select(
        "cases", user="user_id", value=value, unsure=_UNSURE.get(metric.column, False)
    )


def _counted_as(cases: pl.DataFrame, verdict: float) -> arms.Arm:
    return _arm(cases.with_columns(value=pl.when("unsure").then(verdict).otherwise("value")))


def _totals(cases: pl.DataFrame) -> pl.DataFrame:
    count, value = pl.col("cases"), pl.col("value")
    terms = cases.select("user", size=count, sum=count * value, squares=count * value**2)
    return terms.group_by("user").sum()


def _arm(cases: pl.DataFrame) -> arms.Arm:
    return arms.Arm.of_totals(*_totals(cases).drop("user"))


def _one_by_one(cases: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Values and their users, who are numbered by their totals and not by their pseudonyms."""
    numbers = _totals(cases).sort("size", "sum", "squares").with_row_index()
    rows = cases.join(numbers, on="user").sort("index", "value")
    times = rows["cases"].to_numpy()
    return rows["value"].to_numpy().repeat(times), rows["index"].to_numpy().repeat(times)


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
    new, old = _arm(canary), _arm(control) if len(control) else None
    own = _estimate(metric, canary, new, alpha)
    base = _estimate(metric, control, old, alpha) if old else Estimate()

    def worse(new: arms.Arm, old: arms.Arm) -> Estimate:
        change = arms.relative_change(new, old, metric.unit != "turns", alpha / tests)
        return _negated(change) if metric.better == "higher" else change

    worsening = worse(new, old) if old and metric.better != "neither" else None
    unsure, bounds, unsure_worsening = int(canary.filter("unsure")["cases"].sum()), None, None
    if unsure or control["unsure"].any():
        no, yes = _counted_as(canary, 0.0), _counted_as(canary, 1.0)
        bounds = _value(metric, no), _value(metric, yes)
        if worsening:
            # One judge scores both arms, so it cannot be wrong one way in each.
            unsure_worsening = (
                worse(no, _counted_as(control, 0.0)),
                worse(yes, _counted_as(control, 1.0)),
            )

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
        unsure=unsure,
        bounds=bounds,
        unsure_worsening=unsure_worsening,
        users=new.users,
        weeks=weeks,
    )


def _estimate(metric: OnlineMetric, cases: pl.DataFrame, arm: arms.Arm, alpha: float) -> Estimate:
    if metric.unit == "turns":
        plain = intervals.mean(*_one_by_one(cases))
    else:
        plain = intervals.share(arm.sums, arm.sizes, np.arange(arm.users))
    low, high = plain.low, plain.high
    if alpha < arms.ALPHA and low is not None and high is not None:
        wide = arms.bounds(arm, None, metric.unit != "turns", alpha)
        low, high = min(low, wide[0]), max(high, wide[1])
    scale = _scale(metric, arm)
    return Estimate(
        value=_value(metric, arm),
        low=None if low is None else max(low, 0) * scale,
        high=None if high is None else high * scale,
        n=arm.n,
    )


def _scale(metric: OnlineMetric, arm: arms.Arm) -> int:
    return {"count": arm.n, "per_100": 100}.get(metric.unit, 1)


def _value(metric: OnlineMetric, arm: arms.Arm) -> float:
    return float(arm.sums.sum()) * _scale(metric, arm) / arm.n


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
