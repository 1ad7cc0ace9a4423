import json

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from memcheckup.stats import intervals, paired
from memcheckup.stats.clusters import design


def rate(outcomes, clusters):
    return intervals.share(outcomes, np.ones(len(outcomes)), clusters)


def arms(table):
    (both, first), (second, neither) = table
    counts = [both, first, second, neither]
    return np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts), np.arange(sum(counts))


def clustered(draw, users, each, truth, correlation):
    rates = draw.beta(truth * (1 / correlation - 1), (1 - truth) * (1 / correlation - 1), users)
    return (draw.random((users, each)) < rates[:, None]).ravel(), np.repeat(np.arange(users), each)


@given(st.integers(0, 60), st.integers(1, 60))
def test_independent_cases_get_wilsons_interval(hits, misses):
    found = rate([1] * hits + [0] * misses, range(hits + misses))
    expected = proportion_confint(hits, hits + misses, method="wilson")
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-9)


def test_published_intervals(reference_data):
    oracles = json.loads((reference_data / "statistics/oracles.json").read_text())
    for case in oracles["proportion"]:
        found = rate([1] * case["x"] + [0] * (case["n"] - case["x"]), range(case["n"]))
        assert [found.low, found.high] == pytest.approx(case["ci95"]["wilson"], abs=1e-4)
    for case in (case for case in oracles["paired_2x2"] if "newcombe" in case["ci95"]):
        found = paired.difference(*arms(case["table"]))
        assert found.value == pytest.approx(case["diff"], abs=1e-4)
        assert [found.low, found.high] == pytest.approx(case["ci95"]["newcombe"], abs=1e-4)


def test_the_design_effect_is_that_of_statsmodels():
    outcomes, users = clustered(np.random.default_rng(1), 40, 10, 0.5, 0.5)
    model = sm.OLS(outcomes.astype(float), np.ones(400))
    robust = model.fit(cov_type="cluster", cov_kwds={"groups": users}).bse[0]
    plan = design(outcomes - outcomes.mean(), np.ones(400), users)
    assert plan.effect == pytest.approx((robust / model.fit().bse[0]) ** 2)
    assert plan.freedom == pytest.approx(39)


@pytest.mark.parametrize("outcome", [0, 0.5, 1])
@pytest.mark.parametrize("users", [1, 2, 30])
def test_no_interval_collapses(outcome, users):
    outcomes, clusters = [outcome] * 60, np.arange(60) % users
    for found in (
        rate(outcomes, clusters),
        intervals.mean(outcomes, clusters),
        paired.difference(outcomes, outcomes, clusters),
    ):
        assert found.low <= found.value <= found.high
        assert found.high - found.low > 0.01


def test_copies_of_a_users_case_add_no_certainty():
    outcomes = np.arange(30) % 2
    once = rate(outcomes, np.arange(30))
    copied = rate(np.repeat(outcomes, 20), np.repeat(np.arange(30), 20))
    assert copied.n == 600
    assert copied.high - copied.low >= once.high - once.low


@pytest.mark.parametrize(("each", "truth"), [(10, 0.5), (10, 0.8), (3, 0.7), (2, 0.9)])
def test_coverage_at_the_bundled_suites_size(each, truth):
    draw = np.random.default_rng(0)
    found = [rate(*clustered(draw, 22, each, truth, 0.15)) for _ in range(1000)]
    assert 0.93 <= np.mean([one.low <= truth <= one.high for one in found]) <= 0.985


def test_quantiles_match_numpy_and_their_intervals_cover():
    draw, users = np.random.default_rng(0), np.arange(150) % 22
    samples = draw.exponential(size=(400, 150))
    for level in (0.5, 0.95):
        found = [intervals.quantile(sample, level, users) for sample in samples]
        assert found[0].value == np.quantile(samples[0], level)
        assert np.mean([one.low <= -np.log(1 - level) <= one.high for one in found]) >= 0.93


@given(st.lists(st.integers(0, 25), min_size=4, max_size=4).filter(lambda c: sum(c) > 1))
def test_the_paired_test_is_never_bolder_than_mcnemars(counts):
    table = [counts[:2], counts[2:]]
    assert paired.p_value(*arms(table)) >= mcnemar(table, exact=True).pvalue - 1e-12


def test_the_paired_test_finds_a_drop_and_few_false_ones():
    draw = np.random.default_rng(0)

    def found(second_rate):
        first, users = clustered(draw, 22, 6, 0.8, 0.1)
        return paired.p_value(first, draw.random(132) < second_rate, users) < 0.05

    assert np.mean([found(0.8) for _ in range(400)]) <= 0.05
    assert np.mean([found(0.55) for _ in range(100)]) >= 0.9


@settings(max_examples=8)
@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_holm_matches_statsmodels(p_values):
    assert paired.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])
