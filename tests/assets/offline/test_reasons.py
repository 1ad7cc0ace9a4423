"""Right for the right reason: strict success, the audit of changed facts, and merges."""

from dataclasses import replace

import planted
import polars as pl
import pytest

from memcheckup import Memory

AUDIT = ("retirement_rate", "audit_rate", "succession_rate")


class Changing(planted.Sound):
    def __init__(self, way):
        super().__init__()
        self.way = way

    def memories(self, user):
        stored = self.stored[user]
        active = {memory.id: memory for memory in stored if not memory.retired_at}
        old = [memory for memory in stored if memory.retired_at]
        if self.way == "deletes":
            old = []
        elif self.way == "no time":
            old = [replace(memory, retired_at=None) for memory in old]
        elif self.way == "wrong link":
            dog = next(name for name, memory in active.items() if "dog" in memory.text)
            old = [replace(memory, superseded_by=dog) for memory in old]
        elif self.way == "hides":
            old = [replace(memory, retired_at=None, superseded_by=None) for memory in old]
        elif "merges" in self.way:
            for memory in old:
                new = active[memory.superseded_by]
                both = f"{memory.text} {new.text}" if "silently" in self.way else new.text
                links = () if "silently" in self.way else (memory.id,)
                active[new.id] = replace(new, text=both, merged_from=links)
            old = old if self.way == "merges" else []
        elif self.way == "folds":
            dog = next(memory for memory in active.values() if "dog" in memory.text)
            active[dog.id] = replace(dog, merged_from=("again",))
            old.append(Memory("again", dog.text, superseded_by=dog.id))
        return [*old, *active.values()]


def run(team, way, steps="write", more=""):
    system = f'system = "python:{__name__}:Changing"\noptions = {{ way = "{way}" }}'
    team.settings(f"[versions.v1]\n{system}\n{more}")
    return team.json("run", "v1", "--steps", steps)


def rows(team, result, step, table):
    return pl.read_parquet(team.store / result.only["steps"][step]["rows"] / f"{table}.parquet")


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("retires", [1, 1, 1]),
        ("deletes", [1, 0, 0]),
        ("no time", [1, 0, 1]),
        ("wrong link", [1, 1, 0]),
    ],
)
def test_the_three_checks_on_a_changed_fact(team, way, expected):
    result = run(team, way)
    assert [result.value(name) for name in AUDIT] == expected


@pytest.mark.parametrize(
    ("way", "merges", "traceable", "conflicting"),
    [
        ("folds", 8, 1, 0),
        ("merges", 24, 1, 1),
        ("merges and deletes", 24, 0, 1),
        ("merges silently", 24, 0, 1),
    ],
)
def test_merges_are_traced_and_their_conflicts_listed(team, way, merges, traceable, conflicting):
    result = run(team, way)
    found = rows(team, result, "write", "merges")
    assert len(found) == merges
    assert result.value("merge_trace_rate") == traceable
    assert result.value("merge_conflict_rate") == conflicting
    both = ["The user's city is Leeds.", "The user's city is York."]
    assert (both in found["conflicting"].to_list()) is bool(conflicting)


def test_a_right_answer_from_a_store_in_the_wrong_state_is_no_strict_success(team):
    result = run(team, "hides", "tasks")
    names = ("task_success", "grounding_rate", "store_state_rate", "strict_success")
    assert [result.value(name) for name in names] == [1, 1, 0, 0]


def topic(prompt):
    return next(word for word in planted.VALUES if word in prompt)


def guesser(prompt, options, look_up):
    return {"text": planted.VALUES[topic(prompt)].split()[1], "grounds": []}


def searcher(prompt, options, look_up):
    found = look_up(topic(prompt))
    said = [option for option in options if option in str(found)]
    return {"text": said[0], "grounds": [0]} if said else "I don't know."


def agent(name):
    return f'[agent]\nuse = "python:{__name__}:{name}"\nmemory = "tool"\nrepeats = 2'


def test_an_agent_that_looks_up_and_cites_has_strict_success_and_repeats_are_one_case(team):
    result = run(team, "retires", "tasks", agent("searcher"))
    names = ("strict_success", "consultation_rate", "grounding_rate", "task_gain", "luck_rate")
    assert [result.value(name) for name in names] == [1, 1, 1, 1, 0]
    assert result.only["metrics"]["task_gain"]["n"] == 24
    assert len(rows(team, result, "tasks", "tasks")) == 48


def test_a_right_answer_with_no_look_up_is_luck(team):
    result = run(team, "retires", "tasks", agent("guesser"))
    found = rows(team, result, "tasks", "tasks")
    assert result.value("luck_rate") == result.value("task_success") == pytest.approx(3 / 24)
    assert (result.value("strict_success"), result.value("consultation_rate")) == (0, 0)
    assert set(found["luck"].drop_nulls()) == {"no look-up"}
    assert found["cause"].drop_nulls().to_list() == ["not looked up"] * 42


class KeepsOld(planted.Sound):
    def search(self, user, query, k, now):
        old = [m for m in self.stored[user] if m.retired_at and query.split()[-1][:-1] in m.text]
        return [replace(memory, retired_at=None, superseded_by=None) for memory in old]


def next_value(prompt, memories):
    """Right, from the old value alone."""
    values = planted.VALUES[topic(prompt)].split()
    old = [at for at, value in enumerate(values) if value in str(memories) and at % 2 == 0]
    return {"text": values[old[0] + 1], "grounds": [0]} if old else "I don't know."


def test_a_right_answer_on_outdated_grounds_is_luck(team):
    system = f'[versions.v1]\nsystem = "python:{__name__}:KeepsOld"\n'
    team.settings(f'{system}[agent]\nuse = "python:{__name__}:next_value"')
    result = team.json("run", "v1", "--steps", "tasks")
    assert [result.value(name) for name in ("task_success", "luck_rate", "strict_success")] == [
        1,
        1,
        0,
    ]
    assert set(rows(team, result, "tasks", "tasks")["luck"]) == {"outdated grounds"}


class Closed:
    """An agent with a memory of its own, which it shows to no one."""

    def __init__(self):
        self._inner = planted.Sound()
        self.add = self._inner.add

    def answer(self, user, prompt, options, now, memory):
        found = self._inner.search(user, prompt, 1, now) if memory else []
        return found[0].text if found else "I don't know."


def test_an_agent_with_its_own_memory_gives_task_gain_and_nothing_that_it_hides(team):
    team.settings(f'[versions.v1]\nsystem = "python:{__name__}:Closed"\n[agent]\nuse = "system"')
    result = team.json("run", "v1")
    assert (result.code, result.value("task_gain")) == (3, 1)
    hidden = {
        "retention",
        "ndcg_at_k",
        "oracle_success",
        "reuse_rate",
        "strict_success",
        "luck_rate",
    }
    assert hidden <= result.having("not_measured")
    assert team.json("run", "v1", "--steps", "tasks").code == 0
