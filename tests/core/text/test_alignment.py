"""What is settled exactly before a model reads a text, and which part of a long one it reads."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheckup.resources.judges import passages
from memcheckup.text.alignment import aligned


@pytest.mark.parametrize(
    ("text", "gold", "has", "lacks"),
    [
        ("Lives in Hangzhou", "用户住在杭州。", "杭州", "Hangzhou"),
        ("Lives in Suzhou", "用户住在杭州。", "Suzhou", "杭州"),
        ("Her manager is Xiaoming Zeng", "经理是曾小明", "小明", "Xiaoming"),
        ("体重130斤", "The user weighs 65 kg.", "65 kg", "130"),
        ("体重120斤", "The user weighs 65 kg.", "120", "65"),
        ("(Maya, LIVES_IN, Leeds)", "Maya lives in Leeds.", "lives in", "_"),
        ("2024-03-02: I moved yesterday.", "Moved on 1 March 2024.", "1 march 2024", "yesterday"),
    ],
)
def test_what_is_equal_is_written_as_the_gold_writes_it(text, gold, has, lacks):
    written, _ = aligned(text, gold)
    assert has.casefold() in written.casefold() and lacks not in written


def test_an_alias_becomes_the_value():
    assert aligned("Works at Big Blue", "Works at IBM", ("IBM", "Big Blue"))[0] == "Works at IBM"


@given(st.text("ab 中，。.\n", max_size=900), st.data())
def test_passages_are_short_and_their_parts_lose_no_word(text, data):
    parts = passages.parts(text)
    assert [c for c in "".join(parts) if c.isalpha()] == [c for c in text if c.isalpha()]
    if parts:
        at = data.draw(st.integers(0, len(parts) - 1))
        places = passages.around(parts, at)
        assert at in places
        assert sum(passages.size(parts[place]) for place in places) <= passages.LONGEST
