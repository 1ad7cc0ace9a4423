"""Do the offline intervals hold, and does the advice on more cases work?

    python benchmarks/interval_coverage.py [coverage] [false-alarms] [advice]

Seeded. The suites are simulated in interval_samples.py.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from zlib import crc32

import interval_samples as samples
import numpy as np
import polars as pl
from interval_samples import SUITES, Sample, World, ndcg, once, thrice

from memcheckup.expectations.gx import Outcome
from memcheckup.expectations.lines import load_lines
from memcheckup.expectations.suites import Expectation
from memcheckup.expectations.verdicts import read
from memcheckup.schema.card import MetricResult
from memcheckup.schema.figure import Figure, too_few
from memcheckup.settings import Settings
from memcheckup.settings.model import LineSettings
from memcheckup.stats import intervals, paired
from memcheckup.stats.records import Estimate

LEAST, MOST = 0.93, 0.98
CORRELATIONS = (0.0, 0.2, 0.5)
# Where a rate and one minus it behave alike, the lower half stands for both.
HALF = (0.02, 0.05, 0.1, 0.2, 0.5)
WHOLE = (*HALF, 0.8, 0.9, 0.95, 0.98)
SOME = (0.02, 0.1, 0.2, 0.5, 0.8, 0.98)
_BATCH, _MOST_RUNS = 500, 4000
_LINES = load_lines(Settings())


@dataclass(frozen=True)
class Kind:
    sample: Callable[[World], Sample]
    estimate: Callable[..., Estimate]
    rates: Sequence[float] = (0.5,)


def _latency(level: float) -> Kind:
    return Kind(
        partial(samples.latency, level=level),
        lambda times, users: intervals.quantile(times, level, users),
    )


KINDS = {
    "share": Kind(partial(samples.share, score=once), intervals.share, HALF),
    "share, 3 repeats": Kind(partial(samples.share, score=thrice), intervals.share, HALF),
    "NDCG": Kind(partial(samples.share, score=ndcg), intervals.share, WHOLE),
    "context precision": Kind(samples.pooled, intervals.share, HALF),
    "normalization": Kind(samples.ratio, intervals.ratio, SOME),
    "context size": Kind(samples.tokens, intervals.ratio),
    "task gain": Kind(partial(samples.gain, score=once), paired.difference, SOME),
    "task gain, 3 repeats": Kind(partial(samples.gain, score=thrice), paired.difference, SOME),
    "regression": Kind(partial(samples.loss, score=once), paired.difference, HALF),
    "regression, 3 repeats": Kind(partial(samples.loss, score=thrice), paired.difference, HALF),
    "regression, NDCG": Kind(partial(samples.loss, score=ndcg), paired.difference, HALF),
    "latency P50": _latency(0.5),
    "latency P95": _latency(0.95),
}


def world(sizes: tuple[int, ...], rate: float, correlation: float, runs: int) -> World:
    seed = crc32(repr((sizes, rate, correlation)).encode())
    return World(np.random.default_rng(seed), sizes, rate, correlation, runs)


def covered(kind: Kind, where: World) -> list[bool]:
    truth, *columns = kind.sample(where)
    users = where.users
    found = [kind.estimate(*run, users) for run in zip(*columns, strict=True)]
    return [one.low <= truth <= one.high for one in found]


def coverage(kind: Kind, where: World) -> float:
    """Runs are added while chance could put the result on the wrong side of a target."""
    hits: list[bool] = []
    targets = (LEAST, MOST) if 0.2 <= where.rate <= 0.8 else (LEAST,)
    while len(hits) < _MOST_RUNS:
        hits += covered(kind, where)
        rate = float(np.mean(hits))
        margins = [(rate - LEAST), (MOST - rate)]
        errors = [(target * (1 - target) / len(hits)) ** 0.5 for target in targets]
        if all(margin > error for margin, error in zip(margins, errors, strict=False)):
            break
    return rate


def print_coverage() -> None:
    print("| figure | settings | lowest | median | highest, 0.2 to 0.8 | under 93% | over 98% |")
    misses = []
    for name, kind in KINDS.items():
        found = {
            (suite, rate, alike): coverage(kind, world(SUITES[suite], rate, alike, _BATCH))
            for suite, rate, alike in product(SUITES, kind.rates, CORRELATIONS)
        }
        middle = {at: rate for at, rate in found.items() if 0.2 <= at[1] <= 0.8}
        under = {at: rate for at, rate in found.items() if rate < LEAST}
        over = {at: rate for at, rate in middle.items() if rate > MOST}
        misses += [f"{name}, {at}: {rate:.1%}" for at, rate in (under | over).items()]
        rates = min(found.values()), np.median([*found.values()]), max(middle.values())
        shown = [name, len(found), *(f"{rate:.1%}" for rate in rates), len(under), len(over)]
        print(f"| {' | '.join(map(str, shown))} |", flush=True)
    print("Missed, as (suite, true rate, correlation):", *misses, sep="\n  ")
    for users in (3, 5, 10):
        worlds = [world((10,) * users, *at, 1000) for at in product((0.1, 0.5), CORRELATIONS)]
        found_rates = [np.mean(covered(KINDS["share"], where)) for where in worlds]
        print(f"A share with {users} users: {min(found_rates):.1%} to {max(found_rates):.1%}")


def alarms(where: World, score: samples.Scorer) -> float:
    """How often the paired test calls two equally good versions different, at 5%."""
    _, first, second = samples.alike(where, score)
    users = where.users
    return np.mean([paired.p_value(*run, users) < 0.05 for run in zip(first, second, strict=True)])


def print_false_alarms() -> None:
    for score in (once, thrice, ndcg):
        settings = product(SUITES.values(), (0.5, 0.9), (0.0, 0.5))
        found = [alarms(world(*at, 2000), score) for at in settings]
        print(f"False alarms, {score.__name__}: {min(found):.1%} to {max(found):.1%}", flush=True)


@dataclass(frozen=True)
class Open:
    """A line that a suite of 22 users often leaves open."""

    metric: str
    kind: str
    each: int
    rates: tuple[float, float]
    """The true rate is drawn evenly from this range."""
    strict: bool = False
    users: int = 22


OPEN = {
    "too few cases": Open("task_gain", "task gain", 2, (0.25, 0.75), users=6),
    "a gain not clear of 0": Open("task_gain", "task gain", 2, (0.25, 0.6)),
    "the same, 3 repeats": Open("task_gain", "task gain, 3 repeats", 2, (0.25, 0.6)),
    "lines.strict, retention": Open("retention", "share", 6, (0.7, 1.0), strict=True),
    "marginal NDCG": Open("ndcg_at_k", "NDCG", 6, (0.65, 0.95)),
    "marginal conflict rate": Open("conflict_rate", "share", 2, (0.001, 0.2)),
    "marginal normalization": Open("normalization_rate", "normalization", 6, (0.05, 0.85)),
}


def _compare(table: pl.DataFrame, suite: Sequence[Expectation]) -> list[Outcome]:
    """What Great Expectations says of inclusive bounds, without its cost."""
    outcomes = []
    for line in suite:
        low, high = line.kwargs.get("min_value"), line.kwargs.get("max_value")
        column = table[line.columns[0]]
        missed = tuple((column != column.clip(low, high)).arg_true())
        outcomes.append(Outcome(success=not missed, unexpected_rows=missed))
    return outcomes


def _reading(line: Open, columns: Sequence[samples.Table]) -> MetricResult:
    found = KINDS[line.kind].estimate(*columns, np.arange(len(columns[0])) // line.each)
    if line.kind == "normalization":
        found = Estimate(value=1 - found.value, low=1 - found.high, high=1 - found.low, n=found.n)
    figure = Figure(**dict(found), doubts=too_few(found.n))
    rules = LineSettings(strict=line.strict)
    return read({line.metric: figure}, _LINES, rules, _compare)[line.metric]


def followed(line: Open, count: int) -> Iterator[tuple[float, bool]]:
    """For suites that got advice: by how much it grew them, and whether that settled the line."""
    start = world((line.each,) * line.users, 0.5, 0.2, 1)
    while count:
        where = replace(start, rate=start.draw.uniform(*line.rates))
        old = [column[0] for column in KINDS[line.kind].sample(where)[1:]]
        before = _reading(line, old)
        if before.more_cases:
            new_users = replace(where, sizes=(line.each,) * -(-before.more_cases // line.each))
            new = [
                column[0, : before.more_cases] for column in KINDS[line.kind].sample(new_users)[1:]
            ]
            after = _reading(line, [np.concatenate(both) for both in zip(old, new, strict=True)])
            wanted_clear = before.status != "inconclusive" or line.strict
            still_open = after.status == "inconclusive" or (wanted_clear and after.marginal)
            yield before.more_cases / before.n, not still_open
            count -= 1


def print_advice() -> None:
    print("| open line | settled | cases added, as a multiple of those run: median |")
    for name, line in OPEN.items():
        growth, settled = zip(*followed(line, 1000), strict=True)
        print(f"| {name} | {np.mean(settled):.0%} | {np.median(growth):.1f} |", flush=True)


if __name__ == "__main__":
    parts = {"coverage": print_coverage, "false-alarms": print_false_alarms, "advice": print_advice}
    for part in sys.argv[1:] or parts:
        parts[part]()
