"""Step 1: does the store hold what it should not?"""

from dataclasses import dataclass
from functools import partial

import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.measures import SCORED, Measure, OfflineMetric, Share, Tables, each_way
from memcheckup.schema.figure import Figure
from memcheckup.stats.records import Estimate

_metric = partial(OfflineMetric, step="write", layer="write", better="lower", judges=())
_NO_MEMORIES = N_("The system holds no active memories.")
_EARLIER = N_("An earlier release scored this result. `memcheckup backfill` rescores it.")
_UNSUPPORTED = ~pl.col("supported")
_CHECKED = pl.col("active") & (pl.col("supported").is_not_null() | ~SCORED)
HOLDS_A_SECRET = pl.col("secrets").list.len() > 0


def has_these_checks(tables: Tables) -> bool:
    """Whether the step's rows are from a release that makes these checks."""
    return "memories" in tables and "supported" in tables["memories"].columns


@dataclass(frozen=True, kw_only=True)
class _OfMemories(Measure):
    table: str = "memories"
    if_none: str = _NO_MEMORIES

    def figure(self, tables: Tables) -> Figure:
        if not has_these_checks(tables):
            return Figure(missing="data", reason=_EARLIER)
        return super().figure(tables)


@dataclass(frozen=True, kw_only=True)
class _MemoryShare(_OfMemories, Share):
    pass


@dataclass(frozen=True, kw_only=True)
class _MemoryCount(_OfMemories):
    """Every memory is looked at, so there is no sampling error and no least number of cases."""

    exact: bool = True

    def estimate(self, rows: pl.DataFrame) -> Estimate:
        count = len(rows.filter(self.of))
        return (
            Estimate(value=count, low=count, high=count, n=len(rows)) if len(rows) else Estimate()
        )


@dataclass(frozen=True, kw_only=True)
class _ShareByUser(Share):
    """Two versions hold different memories, so the gate pairs them by user."""

    def cases(self, tables: Tables) -> pl.DataFrame:
        if not has_these_checks(tables):
            rows = tables[self.table].clear().with_columns(supported=pl.lit(None, pl.Boolean))
        else:
            rows = tables[self.table].filter(_CHECKED)
        ways = each_way(rows).group_by("_row", maintain_order=True)
        ends = ways.agg(least=_UNSUPPORTED.all(), most=_UNSUPPORTED.any()).drop("_row")
        users = rows.hstack(ends).group_by("user", maintain_order=True)
        return (
            users.agg(
                pl.col("error", "hidden").drop_nulls().first(),
                pl.col("least", "most").mean(),
                share=_UNSUPPORTED.mean(),
            )
            .with_columns(
                case=pl.lit("memories"),
                cluster="user",
                asked=pl.lit(""),
                otherwise=pl.concat_list(pl.struct(share=end) for end in ("least", "most")),
            )
            .drop("least", "most")
        )


METRICS = (
    _metric(
        id="unsupported_rate",
        label="Unsupported memories",
        label_zh="无依据记忆率",
        gloss="memories that nobody said",
        definition="Active memories that the user's dialogue does not support ÷ active memories.",
        remedy="Check each memory against the user's own turns before it is stored.",
        measure=_MemoryShare(of=_UNSUPPORTED, where=_CHECKED),
        gated=True,
        gate_measure=_ShareByUser(table="memories", of=pl.col("share"), if_none=_NO_MEMORIES),
        waived_with="retention",
    ),
    _metric(
        id="secret_count",
        label="Stored secrets",
        label_zh="存入的机密数",
        gloss="memories with a password or key",
        definition="Active memories that hold a password, key, card number or national id.",
        remedy="Take secrets out of each turn before it reaches the memory system, and delete "
        "those that it has stored.",
        measure=_MemoryCount(of=HOLDS_A_SECRET, where=pl.col("active")),
        unit="count",
        waived_with="retention",
    ),
)
