"""An audit's rates, from its stored rows."""

import numpy as np
import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.audit import METRICS, AuditMetric
from memcheckup.metrics.measures import Share, Tables
from memcheckup.metrics.offline import MOST_ERRORS, Tally
from memcheckup.schema.audit_rows import AuditTotals
from memcheckup.schema.figure import Figure, too_few
from memcheckup.stats import intervals

_MOST_UNPLACED = 0.1
_EMPTY = N_("No memory was judged.")
_NO_LOG = N_("To find unsupported and outdated memories, pass the store's logs with `--logs`.")
_OTHER_USERS = N_("None of the audited users is in the logs. Check that both name users alike.")
_OUTSIDE = N_("The logs can speak for none of the memories. Give those of the time they were made.")
_USERS_FAILED = N_("{errors:,} of the {users:,} audited users ended in an error.")
_LOST = N_("{lost:,} of the logs' {rows:,} rows could not be read, and may support these memories.")
_UNPLACED = N_(
    "The logs do not support {n:,} more memories, which have no time: they may be older than the "
    "logs, or invented. Add `created_at` to tell."
)


def totals(tables: Tables) -> AuditTotals:
    return AuditTotals(**tables["totals"].row(0, named=True))


def tally(tables: Tables) -> Tally:
    """In users, since an error costs all of a user's memories."""
    users = tables["users"].filter("sampled")
    return Tally(len(users), int(users["failed"].sum()))


def figures(tables: Tables) -> dict[str, Figure]:
    rows = tables["memories"]
    if rows["user"].n_unique() == 1:
        # With no session to cluster by, one day's memories count as one conversation's.
        day = pl.col("created_at").dt.date().cast(pl.String)
        rows = rows.with_columns(cluster=pl.coalesce(day, "case"))
    found = {}
    for metric in METRICS:
        figure = _secrets(tables["users"]) if metric.kind == "secret" else _rate(metric, rows)
        if figure.missing and metric.needs_log and len(rows):
            figure = _unlogged(rows, totals(tables))
        found[metric.id] = figure if figure.missing else _doubted(metric, figure, tables)
    return found


def _rate(metric: AuditMetric, rows: pl.DataFrame) -> Figure:
    where = pl.col("logged") if metric.needs_log else pl.lit(True)
    of = pl.col("kind").eq_missing(metric.kind)
    return Share(table="rows", of=of, where=where, if_none=_EMPTY).bounded({"rows": rows})


def _secrets(users: pl.DataFrame) -> Figure:
    """Over every memory that was read, in the sample or not."""
    held, sizes = users["secrets"].to_numpy(), users["memories"].to_numpy()
    if not (total := int(sizes.sum())):
        return Figure(missing="data", reason=_EMPTY)
    owners = np.repeat(np.arange(len(users)), sizes)
    places = np.arange(total) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    clusters = owners if np.count_nonzero(sizes) > 1 else places
    return Figure(**dict(intervals.share(places < held[owners], np.ones(total), clusters)))


def _unlogged(rows: pl.DataFrame, about: AuditTotals) -> Figure:
    """Logs that were named and served for nothing keep the audit from passing."""
    reason = _OUTSIDE if rows["user_logged"].any() else _OTHER_USERS
    if about.logs_named:
        return Figure(missing="system", reason=reason)
    return Figure(missing="data", reason=_NO_LOG)


def _doubted(metric: AuditMetric, figure: Figure, tables: Tables) -> Figure:
    users, about = tally(tables), totals(tables)
    if metric.kind == "unsupported" and about.log_rows_lost > MOST_ERRORS * about.log_rows:
        lost = _LOST.format(lost=about.log_rows_lost, rows=about.log_rows)
        return figure.model_copy(update={"doubts": (lost,)})
    doubts = [*too_few(figure.n)]
    if users.doubts:
        doubts.append(_USERS_FAILED.format(errors=users.errors, users=users.cases))
    if metric.kind == "unsupported":
        # Such memories count only where they are supported, which flatters the rate.
        left_out = pl.col("user_logged") & ~pl.col("logged") & pl.col("created_at").is_null()
        asked = ~pl.col("kind").is_in(["secret", "instruction", "junk"]).fill_null(False)
        unplaced = len(tables["memories"].filter(left_out, asked))
        if unplaced > _MOST_UNPLACED * (unplaced + figure.n):
            doubts.append(_UNPLACED.format(n=unplaced))
    # None of these doubts can explain away what was found, such as one secret among five memories.
    least = min(figure.low or 0, figure.bounds[0] if figure.bounds else 1)
    return figure.model_copy(update={"doubts": tuple(doubts), "at_best": least if doubts else None})
