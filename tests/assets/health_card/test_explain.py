import json
import os
import shlex
import shutil
import subprocess
import sys

import planted
import pytest

from memcheckup import Memory

# Looks twice, and takes the first memory that names an option.
AGENT = """
def reply(prompt, options, look_up):
    seen = look_up("dog") + look_up(prompt)
    for at, line in enumerate(seen):
        for option in options:
            if option in line:
                return {"text": option, "grounds": [at]}
    return {"text": "I don't know", "grounds": []}

def lazy(prompt, options, look_up):
    return {"text": "York", "grounds": []}
"""
HOSTILE = "[red]x[/red] :smile: \x1b[2J\u202e\nVerdict: pass"


class Merging(planted.Sound):
    def memories(self, user):
        both = "My city is Leeds. My city is York."
        return [
            Memory(id="both", text=both, merged_from=("gone", "too")),
            Memory(id="junk", text=f"天气不错 {HOSTILE}"),
        ]


class Troubled(planted.Sound):
    def __init__(self):
        super().__init__("some searches fail", broken_users=1)

    def memories(self, user):
        raise NotImplementedError


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    return tmp_path_factory.mktemp("kept") / "results"


@pytest.fixture
def ran(team, kept):
    """A version that never retires a fact, after a whole run. Its store is made only once."""
    small(team)
    team.write("my_agent.py", AGENT)
    agent = '[agent]\nuse = "python:my_agent:reply"\nmemory = "tool"\nrepeats = 2\n'
    team.settings(agent, v1="never retires")
    if not kept.exists():
        team("run", "v1")
        shutil.copytree(team.store, kept, ignore=shutil.ignore_patterns("cache", "dagster"))
    shutil.copytree(kept, team.store, dirs_exist_ok=True)
    return team


def small(team, users=2):
    team.write("suite.json", json.dumps(planted.suite(users)))


def stories(team, version, case):
    result = team.json("explain", version, case)
    assert result.code == 0, result.err
    return {story["kind"]: story for story in result.card["stories"]}


def ending(story):
    return story["verdict"], story["cause"], story["layer"]


def in_order(text, *parts):
    at = 0
    for part in parts:
        assert part in text[at:], f"{part!r} is missing or early in:\n{text}"
        at = text.index(part, at) + len(part)


def test_the_cards_commands_work(ran):
    cases = ran.json("card").only["failing_cases"]
    assert {case["step"] for case in cases} == {"write", "retrieval", "tasks"}
    for case in cases[::4]:
        assert "Verdict: fail" in ran(*shlex.split(case["explain"])[1:]).out


def test_a_task_is_told_from_its_turns_to_its_remedy_after_the_suite_has_changed(ran):
    team = ran
    small(team, users=1)
    planted.CALLS.clear()
    told = stories(team, "v1", "u1/city")
    assert list(told) == ["task", "query", "fact"]
    task = told["task"]
    assert ending(task) == ("fail", "an outdated fact won", "write")
    assert [(fact["id"], len(fact["turns"])) for fact in task["facts"]] == [
        ("old-city", 1),
        ("city", 2),
    ]
    assert [row["repeat"] for row in task["rows"]] == [0, 1]
    assert (ending(told["query"])[::2], told["fact"]["verdict"]) == (("fail", "write"), "pass")
    in_order(
        team("explain", "v1", "u1/city").out,
        "Task u1/city in v1",
        "stale. The suite has changed",
        'Expected: "Lisbon"',
        "old-city (replaced by city)",
        "(2026-01-05 10:00, turn ",
        '"My city is Porto."',
        "; active; judge: ",
        "city (needed)",
        '"As I said, my city is Lisbon."',
        'look-up 1: "dog"\n    1. "My dog is Bella."',
        'look-up 2: "What is my city?"\n    1. "My city is Porto."',
        'outdated)\n    2. "My city is Lisbon."',
        "Replies, repeat 1 of 2",
        'with no memory: "I don\'t know" is wrong (declined; judge: ',
        'with the system\'s memory: "Porto" is wrong',
        'grounds: "My city is Porto."',
        'with the gold facts: "Lisbon" is right',
        "Strict success, repeat 1 of 2: no",
        "the store is in the right state: no\n  memory was consulted: yes",
        "Replies, repeat 2 of 2",
        "Verdict: fail\n  Right in 0 of 2 repeats.",
        "Remedy: On each write, look for the memory that it replaces",
        "Query u1/city",
        "NDCG 0.63",
        "Fact u1/city",
    )
    in_order(
        team("explain", "v1", "u1/old-city").out, "not served: no", 'served: "My city is Porto'
    )
    assert planted.CALLS == []


def test_luck_a_retired_memory_and_steps_from_different_runs(team):
    small(team)
    team.write("my_agent.py", AGENT)
    team.settings('[agent]\nuse = "python:my_agent:lazy"\nmemory = "tool"\n', v1=None)
    team("run", "v1", "--steps", "tasks")
    task = stories(team, "v1", "u0/city")["task"]
    assert (task["verdict"], task["facts"][0]["memories"]) == ("pass", None)
    assert "Luck: no look-up" in task["reason"]
    assert task["notes"] == ["What was stored cannot be shown. Write quality has not been run."]
    assert ending(stories(team, "v1", "u1/city")["task"]) == ("fail", "not looked up", "agent")
    team("explain", "v1", "u0/dog").assert_refused("Write quality has not been run")

    team("run", "v1", "--steps", "write")
    in_order(
        team("explain", "v1", "u0/city").out,
        "those of another run",
        "retired 2026-03-02 10:00; superseded by ",
        "The agent looked nothing up.",
    )
    in_order(team("explain", "v1", "u0/old-city").out, "retired: yes", "successor: yes", ": pass")

    team.settings(v1="forgets employers")
    team("run", "v1", "--steps", "retrieval")
    query = stories(team, "v1", "u0/employer")["query"]
    assert (ending(query)[::2], query["facts"][0]["memories"]) == (("fail", "write"), [])


def test_the_memories_of_another_system_are_not_shown(ran):
    path = ran.store / "results/write_quality/v1/000001/start.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"fingerprint": "older"}))
    task = stories(ran, "v1", "u0/city")["task"]
    assert task["facts"][0]["memories"] is None
    assert "ran on another system" in task["notes"][-1]


def test_merges_and_memories_and_their_text_stays_text(team, monkeypatch):
    small(team, users=1)
    team.write(
        "checkup.toml", 'suite = "suite.json"\n[versions.v1]\nsystem = "python:planted:build"'
    )
    monkeypatch.setattr(planted, "Sound", Merging)
    team("run", "v1", "--steps", "write")
    merge = stories(team, "v1", "memory 1")["merge"]
    assert (merge["verdict"], merge["layer"]) == ("fail", "write")
    in_order(merge["reason"], "conflict", "No person has decided", "cannot be traced")
    assert [fact["id"] for fact in merge["facts"]] == ["old-city", "city"]
    in_order(team("explain", "v1", "dog").out, "no memory states it", "Remedy: Extract every fact")

    assert stories(team, "v1", "u0/memory 2")["memory"]["rows"][0]["text"].endswith(HOSTILE)
    shown = team("explain", "v1", "u0/memory 2").out
    assert r'"天气不错 [red]x[/red] :smile: \x1b[2J\u202e Verdict: pass"' in shown
    assert [line for line in shown.splitlines() if line.startswith("Verdict")] == ["Verdict: fail"]


def test_an_error_and_a_case_that_the_system_cannot_show(team, monkeypatch):
    small(team)
    team.write("my_agent.py", AGENT)
    team.settings('[agent]\nuse = "python:my_agent:reply"\nmemory = "tool"\n', v1=None)
    team("explain", "v1", "u0/city").assert_refused("no stored cases", "memcheckup run v1")
    monkeypatch.setattr(planted, "build", Troubled)
    team("run", "v1")
    told = stories(team, "v1", "u1/city")
    assert (told["query"]["verdict"], told["fact"]["verdict"]) == ("pass", "not_measured")
    assert "What was stored cannot be shown" in told["query"]["notes"][-1]
    assert "no memory states it" not in team("explain", "v1", "u1/city").out

    told = stories(team, "v1", "u0/city")
    assert (told["task"]["verdict"], told["query"]["verdict"]) == ("error", "error")
    shown = team("explain", "v1", "u0/city").out
    in_order(shown, '"My city is York."', "Verdict: error", "no index")
    assert "Retrieved" not in shown


def test_finding_a_case(ran):
    ran("explain", "v1", "city").assert_refused("2 users", "u0/city, u1/city")
    ran("explain", "v1", "u1/citty").assert_refused("Did you mean 'u1/city'?")
    ran("explain", "v1", "sprot").assert_refused("Did you mean 'sport'?")
    ran("explain", "v1", "u1").assert_refused("u1/city", "u1/dog")
    ran("explain", "v11", "u1/city").assert_refused("Did you mean 'v1'?")


def test_a_store_that_lost_its_suite_or_whose_last_run_broke_off(ran):
    shutil.rmtree(ran.store / "suites")
    (ran.store / "results/task_gain/v1/000001/end.json").unlink()
    result = ran.json("explain", "v1", "u1/city").card
    assert result["steps"]["tasks"]["state"] == "unfinished"
    assert [story["kind"] for story in result["stories"]] == ["query", "fact"]
    assert "copy of the suite is gone" in result["stories"][0]["notes"][-1]
    assert "has not finished" in ran("explain", "v1", "u1/city").out


def test_it_needs_no_model_dagster_system_or_suite_file(ran):
    for name in ("suite.json", "my_agent.py"):
        (ran.folder / name).unlink()
    command = [sys.executable, "-X", "importtime", "-m", "memcheckup", "explain", "v1", "u1/city"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)
    in_order(done.stdout, "Task u1/city", "said by", "Retrieved", "Replies", "Verdict: fail")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"dagster", "torch", "transformers", "planted"}
