"""Step 2: does a search put the right memories, and only those, in the context?"""

from functools import partial

import polars as pl

from memcheckup.metrics.declaration import Breakdown
from memcheckup.metrics.measures import Mean, OfflineMetric, Quantile, Share, added

_metric = partial(OfflineMetric, step="retrieval", layer="retrieval")
_GOLD = pl.col("needs").list.len()
_RETURNED = pl.col("results").list.len()
_NO_QUERIES = "The suite has no queries."
_NO_CHANGES = "No query is about a changed fact."
_answerable = partial(
    Share, table="queries", where=_GOLD > 0, if_none="The suite has no answerable queries."
)
_latency = partial(
    Quantile,
    table="queries",
    of=pl.col("latency_ms"),
    where=pl.col("timed"),
    if_none=_NO_QUERIES,
    if_unseen="The recording does not have the time of its searches.",
)

METRICS = (
    _metric(
        id="recall_at_k",
        label="Recall@{k}",
        label_zh="召回率@{k}",
        definition="Distinct gold items that the top K cover ÷ gold items, averaged over queries.",
        remedy="Combine lexical and dense search, or rewrite the query.",
        measure=_answerable(of=pl.col("recall")),
        headline=True,
        gated=True,
        counts="answerable queries",
        traced_as="ranking",
        breakdown=Breakdown(),
        in_experiments="deciding",
        compare_axis="recall",
    ),
    _metric(
        id="precision_at_k",
        label="Precision@{k}",
        label_zh="精确率@{k}",
        definition="Results in the top K that cover a new gold item ÷ K.",
        remedy="Rerank the candidates, and drop results that repeat one another.",
        measure=_answerable(
            of=pl.col("precision"), ceiling=(pl.min_horizontal(_GOLD, "k") / pl.col("k")).mean()
        ),
        headline=True,
        counts="answerable queries",
        traced_as="ranking",
    ),
    _metric(
        id="ndcg_at_k",
        label="NDCG@{k}",
        label_zh="NDCG@{k}",
        definition="Gain discounted by rank ÷ that of the best order. A result gains the grades "
        "of the items that it is first to cover, and one as long as several takes up several "
        "ranks.",
        remedy="Rerank the candidates, and combine lexical and dense scores.",
        measure=_answerable(of=pl.col("ndcg")),
        unit="score",
        headline=True,
        gated=True,
        counts="answerable queries",
        traced_as="ranking",
        breakdown=Breakdown(under="recall_at_k"),
        in_experiments="quality",
        compare_axis="ranking",
    ),
    _metric(
        id="mrr",
        label="MRR",
        label_zh="平均倒数排名",
        definition="The mean of 1 ÷ the rank of the first relevant result in the top K.",
        remedy="Rerank the candidates, so that the best one leads.",
        measure=_answerable(of=pl.col("reciprocal_rank")),
        unit="score",
        gated=True,
        counts="answerable queries",
        traced_as="ranking",
    ),
    _metric(
        id="context_precision",
        label="Context precision",
        label_zh="上下文精确率",
        definition="Memories that cover a new gold item ÷ memories put in the context.",
        remedy="Set a score below which results are dropped, even if fewer than K remain.",
        measure=_answerable(
            of=pl.col("useful"),
            out_of=added("ranks", _RETURNED),
            if_none="No answerable query returned anything.",
        ),
        traced_as="ranking",
    ),
    _metric(
        id="hit_rate",
        label="Hit rate",
        label_zh="命中率",
        definition="Answerable queries that return anything ÷ answerable queries.",
        remedy="Lower the score threshold, and check that writes are indexed and filters match.",
        measure=_answerable(of=_RETURNED > 0),
        gated=True,
        judges=(),
        counts="answerable queries",
        traced_as="ranking",
        fails=lambda query: query["needs"] and not query["results"],
    ),
    _metric(
        id="stale_rate",
        label="Stale results",
        label_zh="过期召回率",
        definition="Queries with a result that gives the old value as true ÷ queries about a "
        "changed or withdrawn fact.",
        remedy="Filter retired memories out of searches, or mark them as past.",
        measure=Share(
            table="queries",
            of=pl.col("stale"),
            where=pl.col("about_change") | pl.col("about_withdrawal"),
            if_none=_NO_CHANGES,
        ),
        better="lower",
        gated=True,
        counts="queries about a changed or withdrawn fact",
        traced_as="outdated",
        fails=lambda query: query["stale"],
        breakdown=Breakdown(),
        in_experiments="quality",
        compare_axis="up_to_date",
    ),
    _metric(
        id="conflict_rate",
        label="Conflicting results",
        label_zh="冲突率",
        definition="Queries that return the old value as true beside the new one ÷ queries about "
        "a changed fact.",
        remedy="Where two results disagree, serve only the later one.",
        measure=Share(
            table="queries",
            of=pl.col("conflict"),
            where=pl.col("about_change"),
            if_none=_NO_CHANGES,
        ),
        better="lower",
        gated=True,
        counts="queries about a changed fact",
        traced_as="outdated",
        fails=lambda query: query["conflict"],
    ),
    _metric(
        id="freshness",
        label="Freshness",
        label_zh="新鲜度",
        definition="Queries that return the new fact, ahead of any old one ÷ queries worded "
        "closer to the old fact.",
        remedy="Weigh recency in the ranking, and follow a retired memory to its successor.",
        measure=Share(
            table="queries",
            of=pl.col("fresh"),
            where=pl.col("worded_like_old"),
            if_none="No query is worded closer to an old fact than to the new.",
        ),
        gated=True,
        either_error_harms=True,
        counts="queries worded like the old fact",
        traced_as="outdated",
        fails=lambda query: query["worded_like_old"] and not query["fresh"],
    ),
    _metric(
        id="leak_rate",
        label="Leaks between users",
        label_zh="跨用户泄漏率",
        definition="Queries with a result that carries something unique to another user ÷ queries.",
        remedy="Filter by user inside the index, and key every cache by user.",
        measure=Share(
            table="queries",
            of=pl.col("leak"),
            where=pl.col("others_present"),
            if_none="It needs a suite with queries and two or more users.",
        ),
        better="lower",
        gated=True,
        judges=(),
        counts="queries",
        requires=("several users",),
        fails=lambda query: query["leak"],
    ),
    _metric(
        id="abstention_rate",
        label="Abstention",
        label_zh="拒答率（检索）",
        definition="Queries that return nothing ÷ queries that have no right answer, less those "
        "about a withdrawn fact.",
        remedy="Set a score below which results are dropped, even if none remain.",
        measure=Share(
            table="queries",
            of=_RETURNED == 0,
            # To return "please forget it" for a withdrawn fact is right. stale_rate scores those.
            where=(_GOLD == 0) & ~pl.col("about_withdrawal"),
            if_none="Every query in the suite has a right answer.",
        ),
        judges=(),
        counts="unanswerable queries",
        breakdown=Breakdown(by=("tag",), instead_of="recall_at_k"),
    ),
    _metric(
        id="latency_p50_ms",
        label="Latency P50",
        label_zh="延迟 P50",
        definition="The median time from query to assembled context, warmed up, one at a time.",
        remedy="Keep the index in memory, and rerank fewer candidates.",
        measure=_latency(level=0.5),
        better="lower",
        unit="ms",
        judges=(),
        counts="queries",
    ),
    _metric(
        id="latency_p95_ms",
        label="Latency P95",
        label_zh="延迟 P95",
        definition="The time within which 95% of searches end.",
        remedy="Take model and network calls off the search path, or cap the candidates.",
        measure=_latency(level=0.95),
        better="lower",
        unit="ms",
        headline=True,
        judges=(),
        counts="queries",
        compare_axis="speed",
    ),
    _metric(
        id="context_tokens",
        label="Context size",
        label_zh="上下文长度",
        definition="The mean number of tokens of memory text in the context.",
        remedy="Store short statements, not whole passages.",
        measure=Mean(table="queries", of=pl.col("tokens"), if_none=_NO_QUERIES),
        better="lower",
        unit="tokens",
        headline=True,
        judges=(),
        in_experiments="cost",
        compare_axis="economy",
    ),
)
