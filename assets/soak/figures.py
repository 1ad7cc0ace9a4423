"""A soak's curves and drift, from its rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.measures import FAILED, Measure, Quantile, Share, Tables
from memcheckup.metrics.offline import MOST_ERRORS, Tally
from memcheckup.metrics.soak import METRICS
from memcheckup.schema.figure import Figure, too_few
from memcheckup.schema.rows import first_sentence
from memcheckup.stats import intervals, special
from memcheckup.stats.clusters import Numbers
from memcheckup.stats.records import Estimate

_EMPTY = N_("The system holds no active memories.")
_NO_QUERIES = N_("The timeline is too short to have such queries.")
_ONE_SIDED = N_("There is a figure for only one end of the soak.")
_ERRORS = N_("{errors:,} of the {cases:,} cases at one end of the soak ended in an error.")
_DISTURBED = N_(
    "The soak's own searches changed the system, so its figures are not those of ageing."
)


@dataclass(frozen=True, kw_only=True)
class _Entropy(Measure):
    """The mean over checkpoints, whose stores overlap too much for the interval to narrow."""

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        each = [_entropy_of(part) for part in rows.partition_by("turns")]
        if not each:
            return Estimate()
        value, low, high = np.array([[e.value, e.low, e.high] for e in each], float).mean(axis=0)
        return Estimate(value=value, low=low, high=high, n=sum(e.n for e in each))


_answerable = partial(
    Share, table="probes", where=pl.col("needs").list.len() > 0, if_none=_NO_QUERIES
)
_latency = partial(Quantile, table="probes", of=pl.col("latency_ms"), if_none=_NO_QUERIES)
_CURVES: dict[str, Measure] = {
    "duplicate_rate": Share(table="memories", of=pl.col("repeats").is_not_null(), if_none=_EMPTY),
    "topic_entropy": _Entropy(table="topics", of=pl.col("memories"), if_none=_EMPTY),
    "recall_at_k": _answerable(of=pl.col("recall")),
    "ndcg_at_k": _answerable(of=pl.col("ndcg")),
    "stale_rate": Share(
        table="probes", of=pl.col("stale"), where=pl.col("about_change"), if_none=_NO_QUERIES
    ),
    "latency_p50_ms": _latency(level=0.5),
    "latency_p95_ms": _latency(level=0.95),
}


def checkpoints(tables: Tables) -> list[int]:
    return sorted(set(tables["checkpoints"]["turns"]))


def ends(marks: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
    """The first third of the checkpoints, and the last."""
    third = max(1, len(marks) // 3)
    return marks[:third], marks[-third:]


def tally(tables: Tables) -> Tally:
    """The probes and the listings."""
    counted = tables["probes"], tables["checkpoints"]
    return Tally(sum(map(len, counted)), sum(len(rows.filter(FAILED)) for rows in counted))


def at(tables: Tables, turns: int) -> dict[str, Figure]:
    """One point of every curve."""
    rows = _within(tables, [turns])
    listings = rows["checkpoints"]
    # A count of the whole store has no interval. With two languages it is one user's, on average.
    size = Figure(value=listings.select(pl.col("active").mean()).item(), n=len(listings))
    return {"store_size": _unlisted(rows) or size} | {name: _figure(name, rows) for name in _CURVES}


def figures(tables: Tables) -> dict[str, Figure]:
    """The figures that can have a pass line, with the doubts that keep one from being decided."""
    early, late = (
        {name: _doubted(name, rows) for name in {metric.curve for metric in METRICS}}
        for rows in map(partial(_within, tables), ends(checkpoints(tables)))
    )
    found = {
        it.id: drift(early[it.curve], late[it.curve]) if it.reads == "drift" else late[it.curve]
        for it in METRICS
    }
    doubts = tally(tables).doubts
    doubts += (_DISTURBED,) if "disturbed" in tables["checkpoints"]["probing"] else ()
    for name, figure in found.items():
        if doubts and not figure.missing:
            found[name] = figure.model_copy(update={"doubts": doubts})
    return found


def drift(early: Figure, late: Figure) -> Figure:
    """Late − early. The two intervals are joined as independent ones (MOVER), which is cautious
    where both ends rest on the same facts or memories."""
    errors, sides = early.errors + late.errors, (late, early)
    if hidden := next((side for side in sides if side.missing == "system"), None):
        return hidden
    if early.missing and late.missing:
        return late
    doubts = next((side.doubts for side in sorted(sides, key=lambda s: s.n) if side.doubts), ())
    if early.value is None or late.value is None:
        return Figure(errors=errors, doubts=doubts or (_ONE_SIDED,))
    assert not (early.low is None or early.high is None or late.low is None or late.high is None)
    change = intervals.difference(late, early)
    before, after = (
        it.bounds or (value, value) for it, value in ((early, early.value), (late, late.value))
    )
    unsure = early.unsure + late.unsure
    return Figure(
        unsure=unsure,
        bounds=(after[0] - before[1], after[1] - before[0]) if unsure else None,
        value=change.value,
        low=change.low,
        high=change.high,
        n=early.n + late.n,
        errors=errors,
        doubts=doubts,
    )


def entropy(counts: Numbers) -> Estimate:
    """−Σ p log₂ p, from the memories of each session (rows) on each topic (columns).

    The interval is a leave-one-session-out jackknife. A small store misses topics by chance, so
    its upper end is raised by the jackknife's estimate of that bias, or Miller and Madow's if more.
    """
    total, sessions, topics = counts.sum(axis=0), len(counts), counts.shape[1]
    value, n, most = float(_bits(total)), float(total.sum()), math.log2(topics)
    if sessions < 2:
        return Estimate(value=value, low=0, high=most, n=round(n))
    without = _bits(total - counts)
    reach = float(special.stdtrit(sessions - 1, 0.975)) * math.sqrt((sessions - 1) * without.var())
    bias = max((sessions - 1) * (value - float(without.mean())), (topics - 1) / (n * math.log(4)))
    high = max(value, min(most, value + reach + bias))
    return Estimate(value=value, low=max(0.0, value - reach), high=high, n=round(n))


def _bits(counts: Numbers) -> Numbers:
    shares = counts / counts.sum(axis=-1, keepdims=True)
    bits: Numbers = np.abs(special.xlogy(shares, shares).sum(axis=-1)) / math.log(2)
    return bits


def _entropy_of(rows: pl.DataFrame) -> Estimate:
    session, topic = (rows[name].rank("dense").to_numpy() - 1 for name in ("cluster", "topic"))
    counts = np.zeros((session.max() + 1, rows["topics"][0]))
    np.add.at(counts, (session, topic), rows["memories"].to_numpy())
    return entropy(counts)


def _within(tables: Tables, marks: Sequence[int]) -> Tables:
    return {name: rows.filter(pl.col("turns").is_in(marks)) for name, rows in tables.items()}


def _unlisted(rows: Tables) -> Figure | None:
    """Why the store has no figures at these checkpoints, if it has none."""
    listings = rows["checkpoints"]
    if hidden := first_sentence(listings, "hidden"):
        return Figure(missing="system", reason=hidden)
    error = first_sentence(listings, "error")
    return None if error is None else Figure(errors=listings["error"].count(), reason=error)


def _figure(name: str, rows: Tables) -> Figure:
    measure = _CURVES[name]
    return (measure.table != "probes" and _unlisted(rows)) or measure.bounded(rows)


def _doubted(name: str, rows: Tables) -> Figure:
    """Errors that gather at one end would otherwise hide in the whole soak's count."""
    figure = _figure(name, rows)
    cases = (
        figure.n + figure.errors if _CURVES[name].table == "probes" else len(rows["checkpoints"])
    )
    if figure.errors > MOST_ERRORS * cases:
        doubts: tuple[str, ...] = (_ERRORS.format(errors=figure.errors, cases=cases),)
    else:
        doubts = () if figure.missing else too_few(figure.n)
    return figure.model_copy(update={"doubts": doubts})
