"""Which of a week's stored rows count against a metric, and what to say of each."""

import polars as pl

from memcheckup.assets.case_rows import rows_of
from memcheckup.lang import N_
from memcheckup.metrics.measures import added
from memcheckup.metrics.online import OnlineMetric
from memcheckup.metrics.own import ColumnMetric
from memcheckup.resources.store.attempts import Attempt

PROBLEMS = {
    "correction": N_("The user corrected a reply."),
    "repeat": N_("The user had asked this before."),
    "kept": N_("A reply broke a preference that the user had stated."),
    "stale": N_("A look-up returned a retired memory."),
    "conflict": N_("A look-up's results contradict each other."),
    "hit": N_("A look-up found nothing."),
    "completed": N_("The task was not completed."),
    "turns_to_completion": N_("It took more turns than control's mean."),
    "value": N_("On a metric of your own it is worse than control's mean."),
}
"""By the metric's column, the most telling first."""
FAULTS = pl.Schema(
    {
        **dict.fromkeys(("event_key", "user_id", "session_id"), pl.String()),
        "timestamp": pl.Datetime("us", "UTC"),
        "column": pl.String(),
        "metric": pl.String(),
        "unsure": pl.Boolean(),
        # The key of a question's earlier asking, or the session that stated a preference.
        "earlier": pl.String(),
    }
)


def faulty_rows(attempt: Attempt, metric: OnlineMetric, keep: pl.Expr) -> pl.DataFrame:
    """Of the rows that `keep` selects, those that count against the metric, as `FAULTS`."""
    value, table, counted = pl.col(metric.column), metric.table, pl.lit(True)
    if isinstance(metric, ColumnMetric):
        table, counted = "own", (pl.col("key") == metric.key) & (pl.col("per") == metric.per)
        value = value if metric.blank is None else value.fill_null(metric.blank)
    if attempt.end is None or table not in attempt.end.tables:
        return FAULTS.to_frame()
    faulty = ~value if metric.better == "higher" else value
    if metric.unit in ("turns", "number"):
        with attempt.scanned(table) as rows:
            mean = pl.coalesce(value.filter(pl.col("arm") == "control").mean(), value.mean())
            usual = pl.lit(rows.filter(counted).select(mean).collect().item(), pl.Float64)
        faulty = value < usual if metric.better == "higher" else value > usual
    return rows_of(attempt, table, keep & counted & faulty).select(
        "event_key",
        "user_id",
        "session_id",
        "timestamp",
        column=pl.lit(metric.column),
        metric=pl.lit(metric.id),
        unsure=added(f"{metric.column}_unsure", False).fill_null(False),
        earlier=pl.coalesce(
            pl.col("^repeat_of$" if metric.column == "repeat" else "^stated_in$"),
            pl.lit(None, pl.String),
        ),
    )
