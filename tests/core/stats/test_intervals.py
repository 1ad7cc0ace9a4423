import json
import runpy

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import TOP
from scipy.stats import binomtest, quantile_test, ttest_rel
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from memcheckup.stats import intervals, paired
from memcheckup.stats.agreement import wilson
from memcheckup.stats.clusters import design_effect

BENCHMARKS = TOP / "benchmarks"


@pytest.fixture(scope="module")
def simulation():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(BENCHMARKS)
        return runpy.run_path(str(BENCHMARKS / "interval_coverage.py"))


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
    assert wilson(found.value, found.n) == pytest.approx(expected, abs=1e-9)


def test_published_intervals(reference_data):
    oracles = json.loads((reference_data / "statistics/oracles.json").read_text())
    for case in oracles["proportion"]:
        found = rate([1] * case["x"] + [0] * (case["n"] - case["x"]), range(case["n"]))
        assert [found.low, found.high] == pytest.approx(case["ci95"]["wilson"], abs=1e-4)
        alone = paired.p_value(*arms([[0, case["x"]], [case["n"] - case["x"], 0]]))
        assert alone == pytest.approx(case["exact_p_vs_half"], abs=1e-5)
    paired_cases = {case["name"]: case for case in oracles["paired_2x2"]}
    for case in (paired_cases["cavo_2012"], paired_cases["edge"]):
        found = paired.difference(*arms(case["table"]))
        assert found.value == pytest.approx(case["diff"], abs=1e-4)
        assert [found.low, found.high] == pytest.approx(case["ci95"]["tango"], abs=1e-4)
    cavo = paired_cases["cavo_2012"]
    assert paired.p_value(*arms(cavo["table"])) == pytest.approx(cavo["mcnemar_exact_p"], abs=1e-6)


@given(st.lists(st.integers(0, 25), min_size=4, max_size=4).filter(lambda c: c[1] + c[2]))
def test_a_gain_is_clear_of_zero_just_where_mcnemars_chi_square_says_so(counts):
    table = [counts[:2], counts[2:]]
    found = paired.difference(*arms(table))
    significant = mcnemar(table, exact=False, correction=False).pvalue < 0.05
    assert (not found.low <= 0 <= found.high) == significant


def test_with_many_users_every_interval_meets_statsmodels_clustered_one():
    draw, users = np.random.default_rng(2), np.arange(3000) // 10
    habit = draw.beta(2, 2, 300)[users]
    scores, others = draw.beta(4 * habit, 4 - 4 * habit), draw.binomial(3, habit**2) / 3
    wholes = draw.integers(1, 6, 3000)
    parts, counts, ones = draw.binomial(wholes, habit), draw.poisson(80 * habit), np.ones(3000)
    for found, tops, bottoms in [
        (rate(scores, users), scores, ones),
        (intervals.share(parts, wholes, users), parts, wholes),
        (intervals.ratio(parts, wholes, users), parts, wholes),
        (intervals.mean(counts, users), counts, ones),
        (paired.difference(scores, others, users), scores - others, ones),
    ]:
        model = sm.WLS(tops / bottoms, ones, weights=bottoms)
        fit = model.fit(cov_type="cluster", cov_kwds={"groups": users}, use_t=True)
        low, high = fit.conf_int()[0]
        assert found.value == pytest.approx(fit.params[0])
        assert (found.low, found.high) == pytest.approx((low, high), abs=0.04 * (high - low))


def test_the_design_effect_is_that_of_statsmodels():
    outcomes, users = clustered(np.random.default_rng(1), 40, 10, 0.5, 0.5)
    model = sm.OLS(outcomes.astype(float), np.ones(400))
    robust = model.fit(cov_type="cluster", cov_kwds={"groups": users}).bse[0]
    plan = design_effect(outcomes - outcomes.mean(), np.ones(400), users)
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


@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=30
    )
)
def test_any_sample_gets_an_interval_around_its_value_within_the_range(cases):
    first, second, users = np.array(cases).T
    for found, least, most in [
        (rate(first / 3, users), 0, 1),
        (paired.difference(first / 3, second / 3, users), -1, 1),
        (intervals.ratio([*first, 1], [*second + 1, 1], [*users, 0]), 0, 10),
        (intervals.quantile(first, 0.5, users), 0, 10),
        (intervals.quantile(first, 0.95, users), 0, 100),
    ]:
        assert least <= found.low <= found.value <= found.high <= most
    there = paired.difference(first / 3, second / 3, users)
    back = paired.difference(second / 3, first / 3, users)
    assert (back.low, back.high) == pytest.approx((-there.high, -there.low), abs=1e-6)
    assert 0 < paired.p_value(first / 3, second / 3, users) <= 1


@pytest.mark.parametrize(
    ("kind", "suite", "truth", "correlation"),
    [
        ("share", "22 × 2", 0.5, 0.0),
        ("share", "22 × 3", 0.9, 0.2),
        ("share", "22 × 6", 0.8, 0.2),
        ("share", "22 × 10", 0.5, 0.0),
        ("share", "unequal", 0.98, 0.5),
        ("share, 3 repeats", "22 × 10", 0.05, 0.5),
        ("NDCG", "22 × 10", 0.05, 0.5),
        ("NDCG", "22 × 6", 0.8, 0.2),
        ("context precision", "22 × 10", 0.02, 0.5),
        ("normalization", "22 × 10", 0.98, 0.5),
        ("normalization", "22 × 6", 0.5, 0.2),
        ("context size", "22 × 6", 0.5, 0.2),
        ("task gain", "22 × 6", 0.8, 0.2),
        ("task gain, 3 repeats", "22 × 2", 0.5, 0.2),
        ("regression, NDCG", "22 × 10", 0.02, 0.5),
        ("latency P50", "22 × 6", 0.5, 0.2),
        ("latency P95", "22 × 2", 0.5, 0.2),
    ],
)
def test_coverage_at_the_bundled_suites_size(simulation, kind, suite, truth, correlation):
    where = simulation["world"](simulation["SUITES"][suite], truth, correlation, 1000)
    covered = np.mean(simulation["covered"](simulation["KINDS"][kind], where))
    assert 0.93 <= covered <= (0.98 if 0.2 <= truth <= 0.8 else 1)


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_a_quantile_is_numpys_and_its_interval_lies_just_inside_the_exact_one(level):
    sample = np.random.default_rng(0).exponential(size=600)
    found = intervals.quantile(sample, level, range(600))
    exact = quantile_test(sample, p=level).confidence_interval()
    assert found.value == pytest.approx(np.quantile(sample, level))
    ranks = np.searchsorted(np.sort(sample), [exact.low, found.low, found.high, exact.high])
    assert ranks[1] - ranks[0] in (0, 1)
    assert ranks[3] - ranks[2] in (0, 1)


def test_the_slowest_of_a_few_searches_does_not_bound_p95():
    times = np.arange(100.0, 130)
    assert intervals.quantile(times, 0.95, range(30)).high > times.max()


@given(st.lists(st.integers(0, 25), min_size=4, max_size=4).filter(lambda c: sum(c) > 1))
def test_the_paired_test_is_never_bolder_than_mcnemars(counts):
    table = [counts[:2], counts[2:]]
    assert paired.p_value(*arms(table)) >= mcnemar(table, exact=True).pvalue - 1e-12


def test_means_of_repeats_are_tested_as_warily_as_single_tries():
    same, users = np.ones(44), np.arange(44)
    five_lost = np.where(users < 5, 0.0, 1.0)
    for scale in (1, 2 / 3):
        found = paired.p_value(same * scale, five_lost * scale, users)
        assert found == pytest.approx(binomtest(0, 5).pvalue)
    first, second = np.random.default_rng(0).binomial(3, [[0.6], [0.5]], (2, 200)) / 3
    by_t = ttest_rel(first, second).pvalue
    assert by_t <= paired.p_value(first, second, range(200)) <= 2 * by_t


@pytest.mark.parametrize("score", ["thrice", "ndcg"])
def test_graded_scores_raise_few_false_alarms(simulation, score):
    where = simulation["world"]((6,) * 22, 0.5, 0.5, 1000)
    assert simulation["alarms"](where, simulation[score]) <= 0.06


@pytest.mark.parametrize("line", ["a gain not clear of 0", "lines.strict, retention"])
def test_the_advised_cases_mostly_settle_a_line(simulation, line):
    followed = simulation["followed"](simulation["OPEN"][line], 200)
    assert 0.62 <= np.mean([settled for _, settled in followed]) <= 0.85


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
