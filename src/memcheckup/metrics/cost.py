"""What memory costs: the time of a write, and the LLM tokens and money that a system spends."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.measures import SCORED, Mean, OfflineMetric, Quantile, Tables, added
from memcheckup.schema.figure import Figure
from memcheckup.stats import intervals
from memcheckup.stats.records import Estimate

WRITES = "writes"
Prices = tuple[float, float]
"""Of a million input tokens, and of a million output tokens."""

_UNKNOWN = pl.lit(None, pl.Float64)
_IN, _OUT, _COST = (added(f"llm_{part}", _UNKNOWN) for part in ("tokens_in", "tokens_out", "cost"))
# Calls that used no LLM add up to a cost of 0 even where the system reports no money at all.
_REPORTED = pl.when(_COST.max() > 0).then(_COST)
_UNTIMED = N_("The writes were not timed.")
_NO_WAIT = N_("The system does not say when its indexing ends.")
_NO_TOKENS = N_("The tokens of these calls were not seen. A system can report them.")
_NO_MONEY = N_("This needs the tokens and the version's prices, or a cost that the system reports.")
_SMALLEST_COIN = 1e-12
_metric = partial(OfflineMetric, better="lower", judges=())
_write = partial(_metric, step="write", layer="write")
_search = partial(_metric, step="retrieval", layer="retrieval")


def priced(tables: Tables, prices: Prices | None) -> Tables:
    """The tables with each call's cost at these prices, where its tokens were seen."""
    if prices is None:
        return tables
    cost = pl.coalesce((_IN * prices[0] + _OUT * prices[1]) / 1e6, _COST)
    return {
        name: rows.with_columns(llm_cost=cost, priced=_IN.is_not_null())
        if name in (WRITES, "queries")
        else rows
        for name, rows in tables.items()
    }


@dataclass(frozen=True, kw_only=True)
class _Time(Quantile):
    """Over the writes that were timed. An earlier release timed none."""

    def figure(self, tables: Tables) -> Figure:
        if self.table not in tables or self.cases(tables).is_empty():
            return Figure(missing="system", reason=self.if_none)
        return super().figure(tables)


@dataclass(frozen=True, kw_only=True)
class _Spent(Mean):
    """It needs every call that worked, since those that report may not be like the others."""

    def figure(self, tables: Tables) -> Figure:
        rows = tables[self.table].filter(SCORED) if self.table in tables else pl.DataFrame()
        if rows.is_empty() or len(rows.filter(self.of.is_not_null())) < len(rows):
            return Figure(missing="system", reason=self.if_none)
        return super().figure(tables)


@dataclass(frozen=True, kw_only=True)
class _Money(_Spent):
    def estimate(self, rows: pl.DataFrame) -> Estimate:
        """The interval is one for counts, so money is counted in very small coins."""
        coins = rows.select(self.of / _SMALLEST_COIN).to_series()
        found = intervals.mean(coins, rows["cluster"])
        value, low, high = (x and x * _SMALLEST_COIN for x in (found.value, found.low, found.high))
        return Estimate(value=value, low=low, high=high, n=found.n)


def _time(column: str, level: float, if_none: str) -> _Time:
    of = pl.col(column)
    return _Time(table=WRITES, of=of, where=of.is_not_null(), level=level, if_none=if_none)


_tokens = partial(_Spent, of=_IN + _OUT, if_none=_NO_TOKENS)
_money = partial(
    _Money,
    of=1000 * pl.when(added("priced", pl.lit(False))).then(_COST).otherwise(_REPORTED),
    if_none=_NO_MONEY,
)
_FEWER_CALLS = "Extract once a session, with a shorter prompt or a smaller model."
_NO_LLM = "Rewrite queries and rerank without an LLM, or send it fewer candidates."

METRICS = (
    _write(
        id="write_latency_p50_ms",
        label="Write time P50",
        label_zh="写入耗时 P50",
        definition="The median time for `add` to take in one session, warmed up, one at a time.",
        remedy="Batch a session's model calls, or write in the background.",
        measure=_time("latency_ms", 0.5, _UNTIMED),
        unit="ms",
    ),
    _write(
        id="write_latency_p95_ms",
        label="Write time P95",
        label_zh="写入耗时 P95",
        definition="The time within which 95% of writes return.",
        remedy="Batch a session's model calls, or write in the background.",
        measure=_time("latency_ms", 0.95, _UNTIMED),
        unit="ms",
    ),
    _write(
        id="indexing_latency_ms",
        label="Indexing wait",
        label_zh="索引等待时间",
        definition="The median time from a user's last write until `wait_until_indexed` returns.",
        remedy="Give the background indexer more workers.",
        measure=_time("indexing_ms", 0.5, _NO_WAIT),
        unit="ms",
    ),
    _write(
        id="write_tokens",
        label="LLM tokens per write",
        label_zh="每次写入的 LLM 用量",
        definition="The mean input and output tokens that the system's LLM uses for a session.",
        remedy=_FEWER_CALLS,
        measure=_tokens(table=WRITES),
        unit="tokens",
    ),
    _write(
        id="write_cost",
        label="Cost of 1,000 writes",
        label_zh="每千次写入的费用",
        definition="What the system spends on 1,000 sessions.",
        remedy=_FEWER_CALLS,
        measure=_money(table=WRITES),
        unit="number",
    ),
    _search(
        id="search_tokens",
        label="LLM tokens per search",
        label_zh="每次检索的 LLM 用量",
        definition="The mean input and output tokens that the system's LLM uses for a query.",
        remedy=_NO_LLM,
        measure=_tokens(table="queries"),
        unit="tokens",
    ),
    _search(
        id="search_cost",
        label="Cost of 1,000 searches",
        label_zh="每千次检索的费用",
        definition="What the system spends on 1,000 queries.",
        remedy=_NO_LLM,
        measure=_money(table="queries"),
        unit="number",
    ),
)
