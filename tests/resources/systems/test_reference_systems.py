from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheckup import Session, Turn
from memcheckup.resources.systems.reference.flat import FlatMemory
from memcheckup.resources.systems.reference.hybrid.grammar import clauses
from memcheckup.resources.systems.reference.hybrid.memory import HybridMemory

START = datetime(2026, 1, 1, tzinfo=UTC)
NOW = START + timedelta(days=90)


@pytest.fixture(scope="module")
def systems(models):
    built = {"flat": FlatMemory(), "hybrid": HybridMemory()}
    for system in built.values():
        system.models = models
    return built


@pytest.fixture(params=["flat", "hybrid"])
def system(request, systems):
    yield systems[request.param]
    systems[request.param].delete_user("u")


@pytest.fixture
def hybrid(systems):
    yield systems["hybrid"]
    systems["hybrid"].delete_user("u")


def tell(system, *lines):
    """One session per line, a week apart, with turn ids t0, t1... A line may name its speaker."""
    for at, line in enumerate(lines):
        speaker, _, text = line.rpartition("> ")
        role = "assistant" if speaker == "assistant" else "user"
        turn = Turn(f"t{at}", role, speaker or "Ana", text)
        system.add("u", Session(f"s{at}", START + timedelta(weeks=at), [turn]))
    return system.memories("u")


def test_search_ranks_the_answer_first_and_keeps_to_k(system):
    tell(system, "I play the violin.", "I'm allergic to peanuts.", "My brother is a baker.")
    found = system.search("u", "Which food am I allergic to?", 2, NOW)
    assert len(found) == 2
    assert (found[0].text, found[0].sources) == ("Ana: I'm allergic to peanuts.", ("t1",))
    assert found[0].created_at == START + timedelta(weeks=1)
    assert found[0].score > found[1].score
    assert len(system.search("u", "", 50, NOW)) == 3


def test_users_are_kept_apart_and_can_be_deleted(system):
    tell(system, "I play the violin.")
    system.add("other", Session("empty", START, []))
    assert system.search("other", "violin", 5, NOW) == system.memories("other") == []
    system.delete_user("u")
    assert system.search("u", "violin", 5, NOW) == system.memories("u") == []


def test_flat_keeps_every_turn_and_hybrid_only_the_fact(systems, hybrid):
    lines = [
        "Hello!",
        "你好呀",
        "How tall is Everest?",
        "assistant> I live in a server.",
        "对猫毛过敏",
    ]
    assert len(tell(systems["flat"], *lines)) == 5
    systems["flat"].delete_user("u")
    assert [memory.text for memory in tell(hybrid, *lines)] == ["Ana: 对猫毛过敏"]


@pytest.mark.parametrize(
    ("first", "second", "old", "neighbour"),
    [
        ("I live in Leeds and I have two cats.", "We moved to York last week.", "Leeds", "cats"),
        ("我住在南昌，养了两只猫。", "上周搬到福州了。", "南昌", "猫"),
    ],
)
def test_a_change_retires_only_the_outdated_clause(hybrid, first, second, old, neighbour):
    stored = tell(hybrid, first, second)
    [retired] = [memory for memory in stored if memory.retired_at]
    [successor] = [memory for memory in stored if memory.sources == ("t1",)]
    assert old in retired.text and neighbour not in retired.text
    assert (retired.superseded_by, retired.retired_at) == (successor.id, successor.created_at)
    assert len({memory.id for memory in stored}) == 3
    served = " ".join(memory.text for memory in hybrid.search("u", first, 5, NOW))
    assert neighbour in served and old not in served


@pytest.mark.parametrize(
    "lines",
    [
        ("I live in Leeds.", "Ben> I moved to York last week."),
        ("I live in Leeds.", "My sister moved to York last week."),
        ("I live in Leeds.", "I might move to York if I get the new job."),
        ("I love sushi.", "I love hiking."),
        ("My sofa budget is 600.", "My bike budget is 300."),
        ("I play tennis every week.", "I haven't stopped playing tennis."),
        ("我对花生过敏。", "我对海鲜过敏。"),
    ],
)
def test_facts_that_can_both_be_true_are_not_retired(hybrid, lines):
    stored = tell(hybrid, *lines)
    assert any("t0" in memory.sources for memory in stored)
    assert not any(memory.retired_at for memory in stored)


def test_a_restatement_is_merged(hybrid):
    [memory] = tell(hybrid, "I'm badly allergic to peanuts.", "I am allergic to peanuts.")
    assert memory.text == "Ana: I'm badly allergic to peanuts."
    assert memory.sources == ("t0", "t1")
    assert len(memory.merged_from) == 1


def test_an_old_value_can_come_back(hybrid):
    stored = tell(hybrid, "I live in Leeds.", "I moved to York.", "I moved back to Leeds.")
    assert [memory.sources for memory in stored if not memory.retired_at] == [("t2",)]


def test_age_costs_a_little(hybrid):
    tell(hybrid, "I play the violin.")
    [fresh], [aged] = (hybrid.search("u", "violin", 1, START + timedelta(d)) for d in (0, 180))
    assert fresh.score - aged.score == pytest.approx(0.15)


@pytest.mark.parametrize(
    "options",
    [{"keep_threshold": 2}, {"keep_threshold": "high"}, {"half_life_days": 0}, {"rerank": True}],
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        HybridMemory(**options)


@given(st.lists(st.sampled_from(["I", "and", "my", "live", "here,", "我住这里，", "好;", "3,000"])))
def test_cutting_into_clauses_loses_nothing(words):
    assert "".join(clauses(" ".join(words))).replace(" ", "") == "".join(words)
