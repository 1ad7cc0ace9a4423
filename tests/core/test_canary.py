import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheckup.canary import in_canary


def test_the_formula_is_the_documented_one():
    # printf ':alice' | sha256sum
    point = 0x3B8D3234 / 2**32
    assert in_canary("alice", point + 1e-9)
    assert not in_canary("alice", point)


def test_the_share_is_met_and_a_salt_draws_other_users():
    users = [f"用户{number}" for number in range(20_000)]
    plain = {user for user in users if in_canary(user)}
    salted = {user for user in users if in_canary(user, salt="spring")}
    assert 900 < len(plain) < 1100
    assert 20 < len(plain & salted) < 80


@given(st.text(), st.floats(0, 1), st.floats(0, 1))
def test_a_larger_share_keeps_everyone(user, one, other):
    assert in_canary(user, min(one, other)) <= in_canary(user, max(one, other))
    assert in_canary(user, 1) and not in_canary(user, 0)


@pytest.mark.parametrize("share", [5, -0.1, float("nan")])
def test_a_share_that_is_no_fraction_is_refused(share):
    with pytest.raises(ValueError, match="from 0 to 1"):
        in_canary("alice", share)


def test_an_id_must_be_text():
    with pytest.raises(TypeError, match="must be text"):
        in_canary(7)
