"""The parts of the audit's judging that are exact: passages, quotations and a log's coverage."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheckup import Memory, Session, Turn
from memcheckup.assets.audit.coverage import coverage
from memcheckup.resources.judges.dialogue import Dialogue, shown
from memcheckup.resources.judges.grounding import GroundingJudge
from memcheckup.resources.judges.passages import LONGEST, size

MAY = datetime(2026, 5, 4, 9, tzinfo=UTC)


def session(*texts, time=MAY):
    """The assistant speaks first."""
    sides = (("assistant", "assistant"), ("user", "Ines"))
    return Session(str(time), time, [Turn(str(n), *sides[n % 2], t) for n, t in enumerate(texts)])


def test_a_short_answer_is_read_after_its_question():
    [passage] = Dialogue([session("Which city?", "Porto")], None).passages
    assert shown([passage, passage]) == "Assistant: Which city? User (Ines): Porto"


@given(st.lists(st.text("ab 。.,中", min_size=1, max_size=400), min_size=1, max_size=6))
def test_passages_are_short_and_lose_no_letter(texts):
    passages = Dialogue([session("Hi", " ".join(texts))], None).passages
    assert all(size(passage.own.text) <= LONGEST + 1 for passage in passages)
    for letter in "ab中":
        assert sum(it.own.text.count(letter) for it in passages) >= "".join(texts).count(letter)


def test_a_quotation_needs_no_model_unless_it_is_given_to_the_wrong_speaker():
    judge = GroundingJudge([session("Try the night train.", "I live in Porto. I cycle.")], None)
    quotes = [
        "I cycle.",
        "Ines: I live in Porto.",
        "assistant: Try the night train.\nuser: I cycle",
    ]
    assert all(claim.supported for text in quotes for claim in judge._claims(text))
    assert judge._claims("Ines: Try the night train.") == ["Ines: Try the night train."]


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (MAY + timedelta(minutes=3), "logged"),
        (MAY.replace(hour=0), "logged"),
        (MAY - timedelta(hours=5), "outside"),
        (MAY - timedelta(days=90), "outside"),
        (MAY + timedelta(days=9), "unknown"),
        (None, "unknown"),
    ],
)
def test_what_a_log_can_speak_for(made, expected):
    memory = Memory("m", "Lives in Porto", created_at=made)
    assert coverage([memory], [session("Hi", "Hello")]) == [expected]
    assert coverage([memory], []) == ["outside"]
