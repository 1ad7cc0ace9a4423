"""Step 4: the canary against control, as pure functions of a week's stored tables.

The 5% error rate is split evenly over the relative lines that were measured. A failure must hold
with each doubt taken in the canary's favour: its quarantined rows and missing users count as
faultless, control's quarantined rows count as faults, and only days that both arms have are
compared.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
import polars as pl

from memcheckup.assets.online.figures import days as online_days
from memcheckup.assets.online.figures import doubts as online_doubts
from memcheckup.assets.online.figures import own as own_columns
from memcheckup.assets.online.figures import thumbs as online_thumbs
from memcheckup.assets.online.figures.doubts import Doubt
from memcheckup.assets.online.figures.tables import (
    ARMS,
    Tables,
    arm_of,
    cases_of,
    count_users,
    without_bots,
)
from memcheckup.lang import N_, join, plural
from memcheckup.metrics.online import LEAST_USERS, METRICS, OnlineMetric
from memcheckup.metrics.own import ColumnMetric
from memcheckup.schema.figure import Figure
from memcheckup.settings.online import OnlineSettings
from memcheckup.stats import arms, intervals
from memcheckup.stats.records import Estimate

_FEWEST_TO_FAIL = 10
_EARLY_LOOKS = 50
"""The error rate is divided by this for a failure on few users, or before the week has ended."""
_FEW_USERS = plural(
    "{arm} has such cases from only {n} user: {more} more would make the {least} that a verdict "
    "needs.",
    "{arm} has such cases from only {n} users: {more} more would make the {least} that a verdict "
    "needs.",
)
_VALUE = pl.col("value")


def figures(
    tables: Tables,
    settings: OnlineSettings,
    tested: Collection[str],
    own: Sequence[ColumnMetric] = (),
) -> dict[str, Figure]:
    """One week's figures. `tested` are the ids that have a pass line relative to control."""
    tables = own_columns.with_tables(tables, own)
    users, days = tables["users"], online_days.shared_days(tables["users"])
    of_users = [
        *online_doubts.mismatch(users, settings, online_days.active_on(users, days)),
        *online_doubts.moves(users),
    ]
    gaps, walk_outs = online_days.gaps(tables), online_doubts.walk_outs(tables)
    doubts = {
        metric.id: [
            *online_doubts.gaps(tables, metric, gaps),
            *online_doubts.losses(tables, metric, metric.id in tested),
            *of_users,
            *(walk_outs if metric.column == "correction" else ()),
            *(own_columns.unread(tables, metric) if isinstance(metric, ColumnMetric) else ()),
        ]
        for metric in (*METRICS, *own)
    }
    return _figures(tables, tested, doubts, own, days=days if len(days) < 7 else None)


def pooled(
    weeks: Iterable[Tables],
    settings: OnlineSettings,
    tested: Collection[str],
    own: Sequence[ColumnMetric] = (),
) -> dict[str, Figure]:
    """Figures over the full weeks that lost few rows, if any. They may be looked at every week.

    The weeks come in their order, as a user counts in the arm of their first.
    """
    full = [week for week in weeks if is_full(week) and not online_doubts.lost_rows(week)]
    if not full:
        return {}
    full = [own_columns.with_tables(week, own) for week in full]
    arm, columns = pl.col("arm"), ("user_id", "arm", "counted", "moved", "joined")
    users = (
        pl.concat(week["users"].select(columns) for week in full)
        .group_by("user_id")
        .agg(
            pl.first("arm", "counted"),
            moved=pl.col("moved").any() | (arm.n_unique() > 1),
            joined=(arm.first() != "canary") & (pl.col("joined") | (arm == "canary")).any(),
        )
        .with_columns(arm_before=pl.lit(None, pl.String))
    )
    tables = {
        name: pl.concat(week[name] for week in full).join(users, on=["user_id", "arm"], how="semi")
        for name in {metric.table for metric in (*METRICS, *own)}
    }
    found = [*online_doubts.mismatch(users, settings, users), *online_doubts.moves(users)]
    doubts = {metric.id: found for metric in (*METRICS, *own)}
    return _figures(tables | {"users": users}, tested, doubts, own, weeks=len(full))


def is_full(tables: Tables) -> bool:
    return not online_days.gaps(tables)


def is_simulated(tables: Tables) -> bool:
    return bool(tables["week"]["simulated"].item())


def _figures(
    tables: Tables,
    tested: Collection[str],
    doubts: Mapping[str, Sequence[Doubt]],
    added: Sequence[ColumnMetric],
    *,
    weeks: int | None = None,
    days: Collection[int] | None = None,
) -> dict[str, Figure]:
    """`days` are those that both arms have, where one lacks any."""
    thumbs = online_thumbs.levelled(tables["turns"])
    tables = {**tables, "turns": thumbs.turns}
    of_metric = online_doubts.of_metrics(tables)
    of_metric |= {metric.id: own_columns.doubts(tables, metric) for metric in added}
    cases = {metric.id: cases_of(tables, metric) for metric in (*METRICS, *added)}
    tests = sum(
        key in tested and rows["arm"].n_unique() == len(ARMS) for key, rows in cases.items()
    )
    alpha, found = arms.ALPHA * (arms.spent(weeks) if weeks else 1), {}
    for metric in (*METRICS, *added):
        rows, relative, part = cases[metric.id], metric.id in tested, alpha / max(tests, 1)
        scale, errors = None, 0
        if isinstance(metric, ColumnMetric):
            errors = own_columns.errors(tables, metric)
            metric, rows, scale = own_columns.scaled(metric, rows)
        people = _people(metric, rows, relative, part)
        if not (new := arm_of(people, "canary", _VALUE)):
            found[metric.id] = _absent(metric, tables, people["user_id"].n_unique())
            continue
        own = [
            *doubts[metric.id],
            *map(Doubt, thumbs.doubts if metric.column == "correction" else ()),
            *of_metric[metric.id],
            *_too_few(people, relative),
        ]
        more: dict[str, object] = {"doubts": tuple(doubt.text for doubt in own), "weeks": weeks}
        if own:
            shared = people.filter(pl.col("day").is_in(list(days))) if days is not None else people
            more["at_best"] = _at_best(metric, shared, own, relative, part if relative else alpha)
        if len(people) < len(rows) and (everyone := arm_of(rows, "canary", _VALUE)):
            # Control's bots say nothing of the canary.
            old = arm_of(people, "control", _VALUE)
            more["with_bots"] = (
                _worsening(metric, everyone, old, part).value
                if relative and old
                else _value(metric, everyone)
            )
        figure = _figure(metric, people, new, alpha, part).model_copy(
            update=more | {"errors": errors}
        )
        found[metric.id] = scale.restore(figure, relative) if scale else figure
    return found


def _people(
    metric: OnlineMetric, cases: pl.DataFrame, relative: bool, alpha: float
) -> pl.DataFrame:
    """The cases without those of bots. A count keeps them, and so does a failure that enough busy
    users share for it to be significant: users who suffer are busy too."""
    people = without_bots(cases)
    if len(people) == len(cases) or metric.unit == "count":
        return cases
    new, olds = (
        arm_of(cases, "canary", _VALUE),
        (arm_of(x, "control", _VALUE) for x in (cases, people)),
    )
    worse = (new and old and (_worsening(metric, new, old, alpha).low or 0) > 0 for old in olds)
    return cases if relative and all(worse) else people


def _absent(metric: OnlineMetric, tables: Tables, showing: int) -> Figure:
    """A canary must not pass by ceasing to show what `showing` of control's users do."""
    if isinstance(metric, ColumnMetric):
        return own_columns.absent(tables, metric)
    users = tables["users"]
    own, others = count_users(users, "canary"), count_users(users.filter("counted"), "control")
    if not online_doubts.beyond_chance(own, others, showing):
        return Figure(missing="data", reason=metric.absent)
    shown = N_(
        "Control has such cases from {some:,} of its {all:,} users.", some=showing, all=others
    )
    return Figure(missing="system", reason=join((metric.absent, shown)))


def _figure(
    metric: OnlineMetric, cases: pl.DataFrame, new: arms.Arm, alpha: float, part: float
) -> Figure:
    """`part` is the comparison's share of `alpha`."""
    old = arm_of(cases, "control", _VALUE)
    own = _estimate(metric, cases.filter(arm="canary"), new, alpha)
    base = _estimate(metric, cases.filter(arm="control"), old, alpha) if old else Estimate()
    compared = old if metric.better != "neither" else None

    bounds, each_way = [], []
    for verdict in (0.0, 1.0) if cases["unsure"].any() else ():
        # One judge scores both arms, so it cannot be wrong one way in each.
        counted = pl.when("unsure").then(verdict).otherwise(_VALUE)
        canary, control = (arm_of(cases, arm, counted) for arm in ARMS)
        bounds += [_value(metric, canary)] if canary else []
        each_way += [_worsening(metric, canary, control, part)] if canary and control else []
    return Figure(
        **own.model_dump(),
        control=base.value,
        control_low=base.low,
        control_high=base.high,
        control_n=base.n if old else None,
        worsening=_worsening(metric, new, compared, part) if compared else None,
        unsure=int(cases.filter("unsure", arm="canary")["cases"].sum()),
        bounds=(bounds[0], bounds[1]) if bounds else None,
        unsure_worsening=(each_way[0], each_way[1]) if each_way and compared else None,
        users=new.users,
        deviation=arms.deviation(new, old) if metric.unit == "number" else None,
    )


def _worsening(metric: OnlineMetric, new: arms.Arm, old: arms.Arm, alpha: float) -> Estimate:
    if metric.unit == "number":
        change = arms.standard_change(new, old, alpha)
    else:
        change = arms.relative_change(new, old, metric.unit != "turns", alpha)
    return _negated(change) if metric.better == "higher" else change


def _bounds(
    metric: OnlineMetric, arm: arms.Arm, other: arms.Arm | None, alpha: float
) -> tuple[float, float]:
    if metric.unit == "number":
        return arms.number_bounds(arm, other, alpha)
    return arms.bounds(arm, other, metric.unit != "turns", alpha)


def _at_best(
    metric: OnlineMetric, cases: pl.DataFrame, doubts: Sequence[Doubt], relative: bool, alpha: float
) -> float | None:
    """See `Figure.at_best`. It is worked out on rates of faults, where lower is better."""
    higher = metric.better == "higher"
    new, old = (arm_of(cases, arm, 1 - _VALUE if higher else _VALUE) for arm in ARMS)
    times, plus = math.prod(d.times for d in doubts), sum(d.plus for d in doubts)
    needed = (new, old) if relative else (new,)
    if not new or math.isinf(times) or any(not a or a.users < _FEWEST_TO_FAIL for a in needed):
        return None
    alpha /= _EARLY_LOOKS if any(doubt.early for doubt in doubts) else 1
    mean, low = new.mean / times, _bounds(metric, new, old, alpha)[0] / times
    if not (relative and old):
        least = max(low - plus, 0)
        return (1 - least if higher else least) * _scale(metric, new)
    error = math.hypot(mean - low, _bounds(metric, old, new, alpha)[1] - old.mean)
    base = max(1 - old.mean if higher else old.mean, arms.LEAST_BASE)
    base = arms.deviation(new, old) if metric.unit == "number" else base
    return (mean - plus - old.mean - error) / base


def _one_by_one(cases: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Values and their users, who are numbered by their totals and not by their pseudonyms."""
    count = pl.col("cases")
    terms = cases.select("user_id", size=count, sum=count * _VALUE, squares=count * _VALUE**2)
    numbers = terms.group_by("user_id").sum().sort("size", "sum", "squares").with_row_index()
    rows = cases.join(numbers, on="user_id").sort("index", "value")
    times = rows["cases"].to_numpy()
    return rows["value"].to_numpy().repeat(times), rows["index"].to_numpy().repeat(times)


def _estimate(metric: OnlineMetric, cases: pl.DataFrame, arm: arms.Arm, alpha: float) -> Estimate:
    if metric.unit == "turns":
        plain = intervals.mean(*_one_by_one(cases))
    else:
        plain = intervals.share(arm.sums, arm.sizes, np.arange(arm.users))
    low, high = plain.low, plain.high
    if alpha < arms.ALPHA and low is not None and high is not None:
        wide = _bounds(metric, arm, None, alpha)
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


def _too_few(cases: pl.DataFrame, relative: bool) -> list[Doubt]:
    found = []
    for arm, name in (("canary", N_("The canary")), ("control", N_("Control")))[: 1 + relative]:
        users = cases.filter(arm=arm)["user_id"].n_unique()
        if not users:
            found.append(N_("Control has no such cases to compare with. Check online.control."))
        elif users < LEAST_USERS:
            found.append(
                _FEW_USERS.format(arm=name, n=users, more=LEAST_USERS - users, least=LEAST_USERS)
            )
    return [Doubt(text, early=True) for text in found]
