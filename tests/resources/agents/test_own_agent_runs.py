"""A team's own agent through `memcheckup run`."""

import json
import random
import re
import sys

import manual
import planted
import pytest
from chat_servers import DROP, HANG, REAL_MODEL, ChatDouble, Raw, calls, fails, real_server, says
from memory_server import MemoryServer

from memcheckup.resources.calls import retries
from memcheckup.resources.store.attempts import Store

KEY = "sk-proj-Zq81mmTr0-x7Lk55aaPe-2v"
TASKS = 24
RUN = ("run", "v1", "--steps", "tasks")
PAGE = manual.section("connect.md", "Your own agent")


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    yield
    sys.modules.pop("my_agent", None)


def reader(body):
    """A sound model for the planted suite. It takes 100 tokens, and 10 more with a memory."""
    last = body["messages"][-1]
    if "tools" in body and last["role"] == "user":
        return calls({"query": last["content"].partition("\n")[0]}, tokens=(50, 1))
    found = re.search(r'\[(\d)\] \(.*\) ".* is (\w+)\."', last["content"])
    if not found:
        return says("I don't know.\nMemories used: none", tokens=(100, 3))
    return says(f"{found[2]} [{found[1]}]\nMemories used: [{found[1]}]", tokens=(110, 3))


def rows(team):
    return Store(team.store, team.store).current("tasks", "v1").tables["tasks"].to_dicts()


def values(result, *names):
    return [result.value(name) for name in names]


def test_repeats_tokens_and_cost_by_arm_and_nothing_cached(team):
    with ChatDouble(reader) as model:
        extra = "repeats = 2\ninput_price = 2\noutput_price = 10"
        team.settings(f"[agent]\n{model.setting}{extra}", v1=None)
        result = team.json(*RUN, "--workers", 4)
        assert len(model.requests) == TASKS * 2 * 3
        assert all("2026-03-" in body["messages"][0]["content"] for body in model.requests)
        model.script = ["I don't know"]
        again = team.json(*RUN)
    assert (result.code, again.code) == (0, 1)
    names = ("baseline_success", "task_success", "oracle_success", "strict_success", "reuse_rate")
    assert values(result, *names) == [0, 1, 1, 1, 1]
    assert values(again, *names) == [0] * 5
    arms = result.only["agent_use"]["arms"]
    for arm, tokens in (("baseline", 100), ("memory", 110), ("oracle", 110)):
        cost = pytest.approx(48 * (tokens * 2 + 3 * 10) / 1e6)
        assert arms[arm] == {
            "replies": 48,
            "tokens_in": 48 * tokens,
            "tokens_out": 144,
            "cost": cost,
        }


def test_as_a_tool_the_rows_show_whether_memory_was_consulted(team):
    def lazy(body):
        return "I don't know" if "sport" in body["messages"][1]["content"] else reader(body)

    with ChatDouble(lazy) as model:
        team.settings(f'[agent]\n{model.setting}memory = "tool"', v1=None)
        result = team.json(*RUN)
    names = ("consultation_rate", "task_success", "strict_success", "oracle_success")
    assert values(result, *names) == pytest.approx([2 / 3] * 4)
    assert result.value("baseline_success") == 0
    assert {(tuple(r["look_ups"]), r["cause"], r["memory"]["tokens_in"]) for r in rows(team)} == {
        (("What is my city?",), None, 160),
        (("What is my employer?",), None, 160),
        ((), "not looked up", 10),
    }
    # Until it looks something up, the model cannot tell which arm it is in.
    first = [json.dumps(body) for body in model.requests if len(body["messages"]) == 2]
    assert (len(first), len(set(first))) == (3 * TASKS, TASKS)


def test_passing_faults_change_no_figure(team):
    chance, faults = random.Random(0), [fails(429, retry_after=0), fails(503), DROP]
    with ChatDouble(
        lambda b: chance.choice(faults) if chance.random() < 0.2 else reader(b)
    ) as model:
        team.settings(f"[agent]\n{model.setting}", v1=None)
        result = team.json(*RUN)
    assert len(model.requests) > 3 * TASKS
    assert (result.code, result.value("task_gain")) == (0, 1)
    assert not any(row["error"] for row in rows(team))


def test_bad_replies_are_errors_and_no_key_is_kept_or_shown(team, monkeypatch):
    monkeypatch.setenv("AGENT_PASS", f"{KEY}\n")
    bad = {
        "York": Raw(f"<html>Bearer {KEY}</html>"),
        "Nokia": says("Nok", "length"),
        "Lisbon": fails(400, f"Too long for {KEY}"),
        "Kyoto": says(""),
        "golf": says(f"golf, says {KEY}"),
    }

    def faulty(body):
        value = re.search(r'is (\w+)\."', body["messages"][1]["content"])
        return bad.get(value and value[1]) or reader(body)

    with ChatDouble(faulty) as model:
        team.settings(f'[agent]\n{model.setting}api_key = "${{AGENT_PASS}}"', v1=None)
        result = team.json(*RUN)
        assert (result.code, *values(result, "task_success", "wrong_recall_rate")) == (3, 1, 0)
        assert sum(bool(row["error"]) for row in rows(team)) == 4
        shown = [result.out, result.err, str(rows(team))]
        model.script = [fails(401, f"Incorrect key: {KEY[:14]}…")]
        refused = team(*RUN)
    assert (refused.code, "`api_key`" in refused.err) == (2, True)
    files = [path for path in team.store.rglob("*") if path.is_file()]
    assert any("dagster" in path.parts for path in files)
    assert [path for path in files if KEY[:14].encode() in path.read_bytes()] == []
    assert KEY[:14] not in "".join([*shown, refused.out, refused.err])


def test_an_endpoint_that_hangs_ends_the_run_and_resume_asks_only_the_rest(team):
    with ChatDouble(*[reader] * 30, HANG) as model:
        team.settings(f"[agent]\n{model.setting}[calls]\ntimeout = 3\nretries = 0", v1=None)
        stopped = team(*RUN)
        assert (stopped.code, "Traceback" in stopped.err) == (4, False), stopped.err
        team.settings(f"[agent]\n{model.setting}", v1=None)
        model.script, model.requests = [reader], []
        result = team.json(*RUN, "--resume")
    assert (result.code, result.value("task_gain")) == (0, 1)
    assert len(model.requests) == 3 * TASKS - 30


def test_bad_settings_are_refused_before_the_system_is_called(team):
    team.settings('[agent]\nuse = "openai"\nmodel = "m"', v1=None)
    team("run", "v1").assert_refused("checkup.toml, line 6", "base_url")
    assert planted.CALLS == []


def test_the_python_agent_in_the_docs(team):
    team.write("my_agent.py", re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    team.settings(re.search(r'\[agent\]\nuse = "python.*', PAGE)[0], v1=None)
    result = team.json(*RUN)
    assert (result.code, result.value("task_gain")) == (0, 1)
    assert "strict_success" in result.having("not_measured")


def test_an_async_python_agent_can_look_up_in_an_async_system(team):
    team.write(
        "my_agent.py",
        "async def reply(prompt, options, look_up):\n"
        "    found = await look_up(prompt)\n"
        "    named = [it for it in options if it in ''.join(found)]\n"
        "    return {'text': [*named, 'No idea'][0], 'grounds': found}\n",
    )
    system = '[versions.v1]\nsystem = "python:planted:Async"\n'
    team.settings(f'{system}[agent]\nuse = "python:my_agent:reply"\nmemory = "tool"')
    result = team.json(*RUN, "--workers", 3)
    assert values(result, "task_gain", "consultation_rate", "grounding_rate") == [1, 1, 1]


class Remembering(planted.Sound):
    def answer(self, user, prompt, options, now, memory):
        found = self.search(user, prompt, 1, now) if memory else []
        return found[0].text if found else "I don't know"


def test_an_http_agent_with_its_own_memory(team):
    with MemoryServer(Remembering()) as server:
        table = re.search(r"\[versions.v1\].*?(?=```)", PAGE, re.S)[0]
        team.settings(table.replace("http://localhost:8080", server.url))
        result = team.json(*RUN)
    assert values(result, "baseline_success", "task_success") == [0, 1]
    assert {"oracle_success", "reuse_rate", "strict_success"} <= result.having("not_measured")


def test_a_real_model_server(team):
    suite = planted.suite(1)
    suite["users"][0]["tasks"] = [{"id": "dog", "prompt": "What is my dog called?"}]
    suite["users"][0]["tasks"][0] |= {"answer": "Rex", "needs": ["dog"]}
    team.write("suite.json", json.dumps(suite))
    with real_server(team.folder) as url:

        def run(extra="", base_url=url, model=REAL_MODEL):
            keys = f'base_url = "{base_url}"\nmodel = "{model}"\ntemperature = 0\nmax_tokens = 80'
            team.settings(f'[agent]\nuse = "openai"\n{keys}\n{extra}', v1=None)
            return team.json(*RUN)

        result, [row] = run(), rows(team)
        assert values(result, "baseline_success", "task_success") == [0, 1], row
        assert row["oracle"]["right"] == ("Rex" in row["oracle"]["text"])
        assert row["memory"]["tokens_in"] > row["baseline"]["tokens_in"] > 50
        # This model's chat template has no place for tools.
        assert values(run('memory = "tool"'), "consultation_rate", "task_success") == [0, 0]
        for wrong, cure in ((run(model="other"), "`model`"), (run("", url[:-3]), "`base_url`")):
            assert (wrong.code, cure in wrong.err) == (2, True), wrong.err
