import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from statsmodels.stats.proportion import confint_proportions_2indep

from memcheckup.stats.arms import Arm, bounds, mismatched, relative_change, spent


def independent(events, users):
    return Arm.of(np.arange(users) < events, np.arange(users))


def people(draw, users, rate):
    """Heavy and light users, each with a rate of their own."""
    sizes = 1 + draw.poisson(draw.lognormal(1, 1, users))
    events = draw.binomial(sizes, np.minimum(rate * draw.gamma(2, 1 / 2, users), 1))
    return Arm(*np.array([sizes, events, events], dtype=float))


def test_with_one_case_a_user_it_is_the_textbook_interval_for_a_ratio():
    change = relative_change(independent(60, 500), independent(700, 9500), True, 0.05)
    low, high = confint_proportions_2indep(60, 500, 700, 9500, compare="ratio", method="score")
    assert (change.low + 1, change.high + 1) == pytest.approx((low, high), rel=0.01)


def test_with_many_users_it_agrees_with_clustered_standard_errors():
    draw = np.random.default_rng(0)
    users = np.repeat(np.arange(3000), draw.integers(1, 9, 3000))
    turns = 1 + draw.poisson(draw.gamma(2, 1, 3000)[users])
    fit = sm.OLS(turns, np.ones(len(turns))).fit(cov_type="cluster", cov_kwds={"groups": users})
    low, high = bounds(Arm.of(turns, users), None, False, 0.05)
    assert high - low == pytest.approx(np.ptp(fit.conf_int()), rel=0.05)


def test_a_a_runs_seldom_fail():
    draw = np.random.default_rng(1)

    def fails():
        pairs = [(people(draw, 40, rate), people(draw, 760, rate)) for rate in (0.03, 0.07, 0.25)]
        return any(relative_change(*pair, True, 0.05 / 3).low > 0 for pair in pairs)

    assert sum(fails() for _ in range(500)) <= 25


def test_a_rise_from_7_to_12_percent_is_caught_with_300_canary_users():
    draw = np.random.default_rng(2)
    changes = [
        relative_change(people(draw, 300, 0.12), people(draw, 5700, 0.07), True, 0.01)
        for _ in range(100)
    ]
    assert sum(change.low > 0 for change in changes) >= 90


def test_one_very_busy_user_cannot_fail_a_canary():
    users = np.r_[np.arange(100).repeat(10), np.full(5000, 100)]
    repeats = np.r_[np.arange(1000) % 14 == 0, np.ones(5000)]
    change = relative_change(Arm.of(repeats, users), independent(700, 10_000), True, 0.05)
    assert change.value > 10 and change.low < 0


def test_a_control_at_zero_still_lets_a_worse_canary_fail():
    assert relative_change(independent(20, 100), independent(0, 1900), True, 0.01).low > 0


def test_no_events_at_all_clears_a_canary_only_once_it_is_large():
    assert relative_change(independent(0, 50), independent(0, 950), True, 0.01).high > 0.25
    assert relative_change(independent(0, 5000), independent(0, 95_000), True, 0.01).high < 0.25


cases = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5)), min_size=1, max_size=40)


@given(cases, cases, st.booleans())
def test_an_interval_is_finite_holds_its_value_and_never_collapses(new, old, binary):
    canary, control = (
        Arm.of([min(value, 1) if binary else value for value, _ in arm], [user for _, user in arm])
        for arm in (new, old)
    )
    change = relative_change(canary, control, binary, 0.01)
    assert np.isfinite([change.value, change.low, change.high or 0]).all()
    assert change.low <= change.value + 1e-9
    assert change.high is None or change.value - 1e-9 <= change.high > change.low


def test_all_weekly_looks_together_spend_the_error_rate_once():
    assert 0.999 < sum(map(spent, range(1, 10_000))) < 1


@pytest.mark.parametrize("users", [0, 20, 35, 50, 65, 90, 1000])
def test_sample_ratio_check_agrees_with_scipy(users):
    assert mismatched(users, 1000, 0.05) == (binomtest(users, 1000, 0.05).pvalue < 0.001)
