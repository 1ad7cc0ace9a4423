"""Recall, precision, NDCG and reciprocal rank at 5, for each of 100,000 simulated queries.

Each library starts from its own form of the data in Python's dicts, and has had a first run.
"""

import random
import warnings
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import pytrec_eval
import ranx
from timing import Row, in_turn

from memcheckup.metrics import ranking

_QUERIES, _K = 100_000, 5


def run(scratch: Path) -> Iterator[Row]:
    warnings.simplefilter("ignore")
    draw, items = random.Random(0), [f"d{at}" for at in range(20)]
    grades = {
        f"q{at}": {item: draw.randint(1, 2) for item in draw.sample(items, draw.randint(1, 4))}
        for at in range(_QUERIES)
    }
    found = {query: draw.sample(items, _K) for query in grades}
    covers = {query: [[item] for item in ranked] for query, ranked in found.items()}
    scores = {q: {item: float(_K - at) for at, item in enumerate(r)} for q, r in found.items()}

    def ours() -> float:
        return fmean([ranking.score(covers[q], gold, _K).ndcg for q, gold in grades.items()])

    def trec() -> float:
        measures = {"recall.5", "P.5", "ndcg_cut.5", "recip_rank"}
        each = pytrec_eval.RelevanceEvaluator(grades, measures).evaluate(scores)
        return fmean([one["ndcg_cut_5"] for one in each.values()])

    def numba() -> float:
        measures = ["recall@5", "precision@5", "ndcg@5", "mrr@5"]
        return float(ranx.evaluate(ranx.Qrels(grades), ranx.Run(scores), measures)["ndcg@5"])

    assert abs(ours() - trec()) < 1e-9 and abs(ours() - numba()) < 1e-9
    own, *others = in_turn(ours, trec, numba, rounds=3)
    source = f"{own:.2f} s; pytrec_eval {others[0]:.2f} s, ranx {others[1]:.2f} s"
    yield Row("against the faster of the two", min(others) / own, "× as fast", source, least=1)
