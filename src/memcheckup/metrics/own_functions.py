"""The figures of a team's own offline metrics, from the values that were stored with the cases."""

from dataclasses import dataclass, field

import polars as pl

from memcheckup.lang import N_, join
from memcheckup.metrics.measures import FAILED, Measure, Tables, by_case
from memcheckup.metrics.offline import Tally, tally
from memcheckup.schema.figure import Figure, too_few
from memcheckup.stats import intervals
from memcheckup.stats.records import Estimate
from memcheckup.steps import Step

TABLES: dict[Step, str] = {"write": "memories", "retrieval": "queries", "tasks": "tasks"}
STORED = pl.Struct({"value": pl.Float64, "error": pl.String, "stamp": pl.String})
"""The column that a metric adds to its step's table. `stamp` is that of the code that gave it."""
NOT_CURRENT = N_("{name} is new, or its code has changed. `memcheckup backfill` scores it.")
_NO_VALUE = N_("Its function returned None for every case.")
_VALUE = pl.col("own_value")


@dataclass(frozen=True, kw_only=True)
class OwnMeasure(Measure):
    name: str
    stamp: str | None
    """None where the code is not at hand, as when CI hands a store on. Any stamp then holds."""
    by_user: bool = False
    """A user is one case, since two versions' memories cannot be paired."""
    of: pl.Expr = field(default_factory=lambda: _VALUE)
    if_none: str = _NO_VALUE

    @property
    def column(self) -> str:
        return f"own_{self.name}"

    def is_current(self, tables: Tables) -> bool:
        rows = tables[self.table]
        if self.column not in rows.columns:
            return False
        stamps = rows[self.column].struct.field("stamp")
        return self.stamp is None or bool((stamps == self.stamp).all())

    def cases(self, tables: Tables) -> pl.DataFrame:
        """None at all where the stored values are not current."""
        rows = tables[self.table].drop("otherwise", strict=False)
        if not self.is_current(tables):
            rows = rows.clear().with_columns(pl.lit(None, STORED).alias(self.column))
        own = pl.col(self.column).struct
        rows = rows.with_columns(
            own_value=own.field("value"), error=pl.coalesce("error", own.field("error"))
        )
        return rows.filter(_VALUE.is_not_null() | FAILED | pl.col("hidden").is_not_null())

    def scored(self, tables: Tables) -> pl.DataFrame:
        rows = super().scored(tables)
        if not self.by_user:
            return rows
        users = rows.group_by("user", maintain_order=True).agg(_VALUE.mean())
        return users.with_columns(case=pl.lit(self.table), cluster="user", asked=pl.lit(""))

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        cases = by_case(rows, of=_VALUE)
        if _is_yes_or_no(rows["own_value"]):
            return intervals.share(cases["of"], [1] * len(cases), cases["cluster"])
        return intervals.number(cases["of"], cases["cluster"])

    def faults(self, tables: Tables) -> tuple[str, ...]:
        """The doubt to attach where the function failed on too many cases."""
        cases = self.cases(tables)
        errors = cases[self.column].struct.field("error").drop_nulls()
        if not Tally(len(cases), len(errors)).doubts:
            return ()
        text = N_(
            "Its function failed on {errors:,} of {cases:,} cases. The first: {error}",
            errors=len(errors),
            cases=len(cases),
            error=errors[0],
        )
        return (text,)

    def figure(self, tables: Tables) -> Figure:
        """The team asked for this metric, so where it has a line, to lack it is never a pass."""
        if not self.is_current(tables):
            return Figure(missing="system", reason=NOT_CURRENT.format(name=self.name))
        figure, values = super().figure(tables), self.scored(tables)["own_value"]
        if figure.missing:
            return figure.model_copy(update={"missing": "system"})
        doubts = tally(tables).doubts or self.faults(tables) or too_few(figure.n)
        update = {"doubts": doubts, "reason": figure.reason and join(doubts)}
        deviation = None if _is_yes_or_no(values) else float(values.to_numpy().std())
        return figure.model_copy(update=update | {"deviation": deviation})

    def is_yes_or_no(self, tables: Tables) -> bool:
        return _is_yes_or_no(self.cases(tables)["own_value"].drop_nulls())

    def span(self, old: Tables) -> float:
        """What `gate.loss` is a share of: 1 for yes or no, and otherwise the width of the middle
        90% of the older version's values."""
        values = Measure.scored(self, old)["own_value"]
        if _is_yes_or_no(values):
            return 1
        low, high = (values.quantile(level, "linear") or 0 for level in (0.05, 0.95))
        return high - low or abs(high) or 1


def _is_yes_or_no(values: pl.Series) -> bool:
    return bool(values.is_in([0.0, 1.0]).all())
