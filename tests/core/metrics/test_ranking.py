import json
from statistics import fmean

import pytest
import pytrec_eval
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheckup.metrics.ranking import score

ITEMS = st.sampled_from([f"d{at}" for at in range(15)])
GRADES = st.dictionaries(ITEMS, st.integers(0, 2)).filter(lambda grades: any(grades.values()))


@settings(max_examples=500)
@given(GRADES, st.lists(ITEMS, unique=True, min_size=1), st.integers(1, 12))
def test_agrees_with_trec_eval(grades, ranked, k):
    measures = {f"recall.{k}", f"P.{k}", f"ndcg_cut.{k}", "recip_rank"}
    run = {"q": {item: float(-rank) for rank, item in enumerate(ranked[:k])}}
    theirs = pytrec_eval.RelevanceEvaluator({"q": grades}, measures).evaluate(run)["q"]
    ours = score([[item] for item in ranked], grades, k)
    assert (ours.recall, ours.precision, ours.ndcg, ours.reciprocal_rank) == pytest.approx(
        (theirs[f"recall_{k}"], theirs[f"P_{k}"], theirs[f"ndcg_cut_{k}"], theirs["recip_rank"]),
        abs=1e-9,
    )


@given(GRADES, st.lists(st.sets(ITEMS, max_size=4), min_size=1, max_size=4))
def test_a_repeated_result_earns_nothing_and_no_score_passes_one(grades, covers):
    once = score(covers, grades, 10)
    assert score(covers + covers, grades, 10) == once
    assert 0 <= once.ndcg <= 1


def test_a_result_earns_the_grades_of_all_that_it_is_first_to_cover():
    found = score([[], ["a", "b"], ["a"]], {"a": 2, "b": 1, "c": 1}, 5)
    assert (found.recall, found.precision, found.reciprocal_rank) == (2 / 3, 1 / 5, 1 / 2)
    assert found.ndcg == pytest.approx((3 / 1.5849625) / (2 + 1 / 1.5849625 + 1 / 2))


def test_nothing_returned_scores_zero():
    found = score([], {"a": 2}, 5)
    assert (found.recall, found.precision, found.ndcg, found.reciprocal_rank) == (0, 0, 0, 0)


def test_reproduces_the_madial_figures(reference_data):
    lines = (reference_data / "madial/BGE_M3_dense_zh_top_20_ids.json").read_text("utf-8")
    scores = [
        score([[str(i)] for i in row["top_20_ids"]], {str(i): 1 for i in row["relevant_id"]}, 5)
        for row in map(json.loads, lines.splitlines())
    ]
    means = [
        round(fmean(getattr(one, name) for one in scores), 4)
        for name in ("recall", "precision", "ndcg", "reciprocal_rank")
    ]
    assert means == [0.5857, 0.2525, 0.5392, 0.6495]
