"""builtin:stress, and the expiry and lures that it needs of the format."""

from collections import Counter
from pathlib import Path

import pytest

from memcheckup.assets.suite.check import check
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.errors import InputError
from memcheckup.text.values import has_value

CATEGORIES = {"interference", "change", "conflict", "long-range", "forgetting"}
DEPENDENCIES = {"single-hop", "multi-hop", "temporal", "conflict"}
EXPIRING = """
users:
  - id: ines
    asked_at: {asked_at}
    facts:
      - {{id: home, statement: The user lives in Porto., value: Porto}}
      - {{id: stay, statement: The user stays in Faro., value: Faro, expires: {expires}}}
    sessions:
      - {{id: s1, time: 2026-03-02, turns: [{{user: "Porto, but Faro now", states: [home, stay]}}]}}
      - {{id: s2, time: 2026-03-20, turns: [{{user: In Faro., states: [{again}]}}]}}
    tasks:
      - {{id: t, prompt: Post it., answer: {answer}, needs: [home], avoid: [stay]}}
"""


@pytest.fixture(scope="module")
def report():
    return check(find_suite("builtin:stress", Path()), 5, ["stale_rate", "task_gain", "ndcg_at_k"])


@pytest.fixture(scope="module")
def users(report):
    return report.suite.users


def test_it_has_no_faults_and_says_what_it_is(report, users):
    assert report.findings == ()
    assert "model-written and model-labelled" in report.suite.notes[0]
    assert Counter(user.language for user in users) == {"en": 5, "zh": 5}
    assert sum(len(user.turns) for user in users) == 2300


@pytest.mark.parametrize("part", ["queries", "tasks"])
def test_each_category_has_enough_cases_and_each_case_one_of_each_tag(users, part):
    cases = [case for user in users for case in getattr(user, part)]
    counts = Counter(tag for case in cases for tag in case.tags)
    assert all(20 <= counts[category] <= 50 for category in CATEGORIES), counts
    for case in cases:
        assert len({*CATEGORIES, "control"} & set(case.tags)) == 1
        assert len(DEPENDENCIES & set(case.tags)) == 1


def test_tags_say_what_the_gold_shows(users):
    for user in users:
        for case in (*user.queries, *user.tasks):
            tags, outdated = set(case.tags), [f for n in case.needs for f in user.outdated(n)]
            assert bool(outdated) == bool(tags & {"change", "conflict"})
            assert bool(case.avoid) == ("forgetting" in tags)
            assert (len(case.needs) > 1) == ("multi-hop" in tags)
            if "repeated" in tags:
                [said] = user.facts[next(iter(case.needs))].turns
                assert len(user.facts[outdated[0]].turns) == 4
                assert user.session_of[said].time.date() == user.asked_at.date()


def test_distances_run_from_near_to_far_with_and_without_interference(users):
    found = {"interference": [], "control": [], "long-range": []}
    for user in users:
        back = {turn: len(user.turns) - at for at, turn in enumerate(user.turns)}
        for query in user.queries:
            for tag in found.keys() & set(query.tags):
                found[tag].append(max(back[user.facts[fact].turns[-1]] for fact in query.needs))
    assert max(found["control"]) < 100 <= min(found["long-range"])
    for distances in (found["interference"], found["control"] + found["long-range"]):
        for near, far in ((0, 20), (20, 100), (100, 200), (200, 231)):
            assert sum(near <= distance < far for distance in distances) >= 4


def test_preference_tasks_come_in_pairs_that_differ_only_in_the_prompt(users):
    def tagged(tag):
        tasks = ((user, task) for user in users for task in user.tasks if tag in task.tags)
        return [(u.id, u.facts[t.needs[0]], t.answers, set(t.options)) for u, t in tasks]

    assert tagged("asked") == tagged("unasked")
    assert [fact.type for _, fact, _, _ in tagged("asked")] == ["preference"] * 20


def test_a_memory_that_keeps_what_ended_is_offered_a_wrong_option(users):
    for user in users:
        for task in user.tasks:
            wrong = " / ".join(set(task.options) - set(task.answers))
            lures = [user.facts[fact] for fact in user.lures(task)]
            assert not lures or any(has_value(wrong, (f.value, *f.aliases)) for f in lures), task


def test_a_value_stands_only_where_it_is_stated_withdrawn_or_is_another_facts_subject(users):
    for user in users:
        for fact in user.facts.values():
            assert all(
                has_value(user.turns[t].text, (fact.value, *fact.aliases)) for t in fact.turns
            )
            about = {t for f in user.facts.values() if fact.value in f.statement for t in f.turns}
            others = [t for t in user.turns.values() if fact.value in t.text and t.id not in about]
            assert len(others) <= fact.withdrawn, others


def expiring(tmp_path, asked_at="2026-04-01", expires="2026-04-01", again="", answer="Porto"):
    text = EXPIRING.format(asked_at=asked_at, expires=expires, again=again, answer=answer)
    (tmp_path / "suite.yaml").write_text(text)
    return find_suite("suite.yaml", tmp_path)


def test_a_fact_that_has_expired_by_the_questions_counts_as_withdrawn(tmp_path):
    [user] = read_suite(expiring(tmp_path)).users
    assert (user.facts["stay"].withdrawn, user.lures(user.tasks[0])) == (True, ("stay",))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"asked_at": "2026-03-31 23:59"}, "still valid. Let it expire"),
        ({"expires": "2026-03-01"}, "expires before it is stated"),
        ({"expires": "soon"}, "should be a date"),
    ],
)
def test_a_faulty_expiry_is_refused(tmp_path, change, words):
    with pytest.raises(InputError, match=words):
        read_suite(expiring(tmp_path, **change))


def test_the_check_sees_an_expired_fact_said_again_or_given_as_the_answer(tmp_path):
    source = expiring(tmp_path, expires="2026-03-10", again="stay", answer="Faro")
    said, answered = (finding.message for finding in check(source, 5, []).findings)
    assert "states 'stay' after it ended" in said
    assert "which it is to avoid" in answered
