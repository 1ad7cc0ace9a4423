"""The ways in which an offline metric is computed from a step's rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.declaration import Breakdown, Cases, Metric, Requirement, as_messages
from memcheckup.schema.figure import Figure
from memcheckup.schema.rows import first_sentence
from memcheckup.stats import intervals, paired
from memcheckup.stats.records import Estimate

Tables = Mapping[str, pl.DataFrame]
FAILED = pl.col("error").is_not_null()
SCORED = ~FAILED & pl.col("hidden").is_null()
ALL_ERRORS = N_("Every case ended in an error.")
UNJUDGED = N_("The judge gave no verdict: {fault}")
_ROUNDS = 8


def of_results(name: str) -> pl.Expr:
    """That field of each of a row's search results."""
    return pl.col("results").list.eval(pl.element().struct.field(name))


def added(name: str, otherwise: pl.Expr | int) -> pl.Expr:
    """A column that the rows of an earlier release lack."""
    return pl.coalesce(pl.col(f"^{name}$"), otherwise)


def column(rows: pl.DataFrame, expression: pl.Expr) -> list[float]:
    return rows.with_columns(_it=expression.cast(pl.Float64))["_it"].to_list()


def by_case(rows: pl.DataFrame, **scores: pl.Expr) -> pl.DataFrame:
    """One row for each case. A task's repeats are one case, which scores their mean."""
    rows = rows.with_columns(**{name: score.cast(pl.Float64) for name, score in scores.items()})
    if "repeat" not in rows.columns:
        return rows
    cases = rows.group_by("user", "case", "cluster", "asked", maintain_order=True)
    return cases.agg(pl.col(*scores).mean())


def each_way(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows, and a copy for each other outcome that one could have. `_row` is their place."""
    rows = rows.with_row_index("_row")
    if "otherwise" not in rows.columns:
        return rows
    others = rows.filter(pl.col("otherwise").list.len() > 0).explode("otherwise")
    others = others.with_columns(pl.col("otherwise").struct.unnest())
    return pl.concat(part.drop("otherwise") for part in (rows, others))


@dataclass(frozen=True, kw_only=True)
class Measure:
    """Computes a figure from the expression `of` over the rows of one of a step's tables."""

    table: str
    of: pl.Expr
    where: pl.Expr = field(default_factory=lambda: pl.lit(True))
    """The cases that count. It must hold for those that ended in an error, too."""
    if_none: str
    """Why there is no figure when no case counts."""
    ceiling: pl.Expr | None = None
    """Over all the cases that count, the most that the figure can be."""

    if_unseen: str | None = None
    """Why there is no figure when `of` is null, as it is for what cannot be seen."""
    exact: bool = False
    """It counts faults. A few cases decide its line, and errors only hide more."""

    def __post_init__(self) -> None:
        as_messages(self, "if_none", "if_unseen", "if_no_room")

    def cases(self, tables: Tables) -> pl.DataFrame:
        return tables[self.table].filter(self.where)

    def scored(self, tables: Tables) -> pl.DataFrame:
        return self.cases(tables).filter(SCORED, self.score.is_not_null())

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        raise NotImplementedError

    @property
    def score(self) -> pl.Expr:
        """All that one case adds to the figure."""
        return self.of.cast(pl.Float64)

    def lift(self, value: float) -> pl.Expr:
        """Of two outcomes of one case, this is higher for the one that raises such a figure."""
        return self.score

    def bounded(self, tables: Tables) -> Figure:
        """The figure, with its unsure cases and its bounds."""
        figure = self.figure(tables)
        if figure.value is None or "otherwise" not in tables[self.table].columns:
            return figure
        ways = each_way(self.scored(tables)).filter(self.score.is_not_null())
        unsure = ways.filter(self.score.n_unique().over("_row") > 1)
        if unsure.is_empty():
            return figure
        cases = unsure.n_unique(["user", "case"] if "repeat" in ways.columns else "_row")
        bounds = tuple(self._extreme(ways, figure.value, highest) for highest in (False, True))
        return figure.model_copy(update={"unsure": cases, "bounds": bounds})

    def _extreme(self, ways: pl.DataFrame, value: float, highest: bool) -> float:
        """A ratio takes a few rounds, as what raises it depends on its value (Dinkelbach 1967)."""
        for _ in range(_ROUNDS):
            ordered = ways.sort(self.lift(value), descending=highest, maintain_order=True)
            found = self.estimate(ordered.unique("_row", keep="first").sort("_row")).value
            if found is None or (found <= value if highest else found >= value):
                break
            value = found
        return value

    def figure(self, tables: Tables) -> Figure:
        cases = self.cases(tables)
        if cases.is_empty():
            return Figure(missing="data", reason=self.if_none)
        ceiling = None if self.ceiling is None else cases.select(self.ceiling).item()
        if hidden := first_sentence(cases, "hidden"):
            return Figure(missing="system", reason=hidden, ceiling=ceiling)
        scored = self.scored(tables)
        if self.if_unseen and scored.is_empty() and len(cases.filter(~FAILED)):
            return Figure(missing="system", reason=self.if_unseen, ceiling=ceiling)
        errors = len(cases) - len(scored)
        estimate = self.estimate(scored)
        if estimate.value is not None:
            return Figure(**dict(estimate), errors=errors, ceiling=ceiling)
        if errors:
            return Figure(errors=errors, ceiling=ceiling, reason=ALL_ERRORS)
        return Figure(missing="data", reason=self.if_none, ceiling=ceiling)


@dataclass(frozen=True, kw_only=True)
class Share(Measure):
    """The mean of a score between 0 and 1, or with `out_of` a ratio of two sums."""

    out_of: pl.Expr = field(default_factory=lambda: pl.lit(1))

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        rows = by_case(rows, of=self.of, out_of=self.out_of)
        return intervals.share(rows["of"], rows["out_of"], rows["cluster"])


@dataclass(frozen=True, kw_only=True)
class Mean(Measure):
    """The mean of any number."""

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        return intervals.mean(column(rows, self.of), rows["cluster"])


@dataclass(frozen=True, kw_only=True)
class Quantile(Measure):
    """The value below which the share `level` of the cases lie."""

    level: float

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        return intervals.quantile(column(rows, self.of), self.level, rows["cluster"])


@dataclass(frozen=True, kw_only=True)
class Difference(Measure):
    """The mean of `of` − `less`, both taken on the same cases."""

    less: pl.Expr

    @property
    def score(self) -> pl.Expr:
        return self.of.cast(pl.Float64) - self.less.cast(pl.Float64)

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        rows = by_case(rows, of=self.of, less=self.less)
        return paired.difference(rows["of"], rows["less"], rows["cluster"])


@dataclass(frozen=True, kw_only=True)
class Reduction(Measure):
    """1 − Σ `of` ÷ Σ `before`, over the cases where `of` is not zero. It can be negative."""

    before: pl.Expr
    if_no_room: str
    """Why there is no figure when the ceiling is zero."""

    def figure(self, tables: Tables) -> Figure:
        figure = super().figure(tables)
        if figure.ceiling == 0:
            return Figure(missing="data", reason=self.if_no_room, ceiling=0)
        return figure

    def lift(self, value: float) -> pl.Expr:
        return pl.when(self.of > 0).then((1 - value) * self.before - self.score).otherwise(0)

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        rows = rows.filter(self.of > 0)
        left = intervals.ratio(column(rows, self.of), column(rows, self.before), rows["cluster"])
        value, high, low = (None if x is None else 1 - x for x in (left.value, left.low, left.high))
        return Estimate(value=value, low=low, high=high, n=left.n)


@dataclass(frozen=True, kw_only=True)
class OfflineMetric(Metric):
    """A metric of steps 1 to 3. Each field after `measure` adds it to one more feature."""

    measure: Measure = field(compare=False)
    gated: bool = False
    """A repeatable loss against an older version is a regression."""
    gate_measure: Measure | None = field(default=None, compare=False)
    """What the versions are compared on, where that is not `measure`."""
    counts: Cases | None = None
    """`suite check` warns when the suite has too few of these to decide its line."""
    requires: tuple[Requirement, ...] = ()
    """What it needs beyond what its step needs. `doctor` says when that is missing."""
    traced_as: Literal["ranking", "outdated", "tasks"] | None = None
    """How the diagnosis traces its failure to an earlier layer. By default it blames `layer`."""
    fails: Callable[[Mapping[str, Any]], object] | None = field(default=None, compare=False)
    """Whether a row of the table "queries" is one of its failing cases."""
    diagnosis_section: Literal["strict", "changes", "merges"] | None = None
    """The part of the card's diagnosis table that also shows it."""
    breakdown: Breakdown | None = None
    in_experiments: Literal["deciding", "quality", "cost"] | None = None
    """A setting's value is "no worse" if it is shown to be so on every deciding metric, and is
    worse on no quality metric. A cost is only reported."""
    compare_axis: str | None = None
    """The axis of `[compare]` that it scores."""
