"""An agent that is a Python callable, and the settings of every kind of agent."""

import asyncio
import copyreg
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime

import pytest
from tblib import pickling_support

from memcheckup.context import Note
from memcheckup.errors import InputError
from memcheckup.resources.agents.base import Request, Response, fair_order
from memcheckup.resources.agents.build import agent_name, agent_stamp, build_agent, check_agent
from memcheckup.resources.agents.python_agent import PythonAgent
from memcheckup.resources.calls import retries
from memcheckup.resources.calls.breaker import redacted_error
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient
from memcheckup.settings import load_settings
from memcheckup.settings.model import CallSettings

NOW = datetime(2024, 2, 29, tzinfo=UTC)
NOTES = (Note("I live in Graz.", date(2023, 1, 5), outdated=True), Note("I live in Lyon."))
TASK = Request("Where do I live?", ("Porto", "Lyon", "Graz"), NOTES, NOW)
OPENAI = 'use = "openai"\nbase_url = "http://127.0.0.1:1/v1"\nmodel = "m"\n'
PYTHON = 'use = "python:our_bot:reply"\n'


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def settings(table, source="def reply(prompt, memories): return memories[-1]"):
        (tmp_path / "our_bot.py").write_text(source)
        (tmp_path / "checkup.toml").write_text(f"[agent]\n{table}", encoding="utf-8")
        return load_settings(tmp_path / "checkup.toml")

    yield settings
    sys.modules.pop("our_bot", None)


def respond(target, request=TASK, **calls):
    with closing(PythonAgent(target, CallSettings(**calls))) as agent:
        return agent.respond(request)


def with_tool(look_up):
    return Request("Where do I live?", (), (), NOW, look_up)


def test_the_smallest_agent(settings):
    with closing(build_agent(settings(PYTHON))) as agent:
        assert agent.respond(TASK) == Response("I live in Lyon.")


def test_it_gets_only_what_it_names_as_plain_values():
    got = []

    def reply(now, memories, prompt, options, style="terse", **rest):
        got.extend([prompt, options, memories, now, style, rest])
        return "Lyon"

    respond(reply)
    lines = ["[2023-01-05, no longer true] I live in Graz.", "I live in Lyon."]
    assert got == [TASK.prompt, fair_order(TASK.prompt, TASK.options), lines, NOW, "terse", {}]


def test_an_agent_that_takes_no_options_finds_them_in_its_prompt():
    text = respond(lambda prompt, memories: prompt).text
    assert text.startswith(TASK.prompt)
    assert all(f"\n- {option}" in text for option in TASK.options)


@pytest.mark.parametrize(
    ("cited", "grounds"),
    [(None, None), ([], ()), ([1, 1, 7, -1], (1,)), (["I live in Lyon.", "Made up"], (1,))],
)
def test_a_dict_gives_grounds_and_tokens(cited, grounds):
    result = {"text": "<think>Graz?</think>Lyon", "grounds": cited, "tokens_in": 9, "tokens_out": 0}
    assert respond(lambda prompt, memories: result) == Response("Lyon", grounds, 9, 0)


@pytest.mark.parametrize(
    ("result", "cure"),
    [
        (None, "NoneType as its text. Return a str"),
        (["Lyon"], "list as its text"),
        ({}, "Return a str"),
        (" ", "To decline"),
        ({"text": "Lyon", "ground": [1]}, "Did you mean 'grounds'"),
        ({"text": "Lyon", "grounds": 1}, "Return a list"),
        ({"text": "Lyon", "grounds": [False, True]}, "Return a list"),
        ({"text": "Lyon", "tokens_in": "9"}, "Return an int"),
    ],
)
def test_a_wrong_return_is_an_error_with_its_cure(result, cure):
    with pytest.raises(SystemFault, match=cure):
        respond(lambda prompt, memories: result)


def test_an_async_agent_has_one_loop_and_awaits_its_look_ups():
    loops = set()

    async def reply(prompt, look_up):
        loops.add(asyncio.get_running_loop())
        found = [*await look_up("a"), *await look_up("b")]
        return {"text": found[3], "grounds": [3]}

    with closing(PythonAgent(reply, CallSettings())) as agent, ThreadPoolExecutor(4) as pool:
        responses = set(pool.map(agent.respond, [with_tool(lambda query: NOTES)] * 8))
    assert (responses, len(loops)) == ({Response("I live in Lyon.", (3,))}, 1)


def test_a_passing_fault_is_retried_and_grounds_count_the_lost_look_up():
    faults = [ConnectionResetError()]

    def reply(prompt, look_up):
        found = look_up(prompt)
        if faults:
            raise faults.pop()
        return {"text": found[1], "grounds": [1]}

    assert respond(reply, with_tool(lambda query: NOTES)).grounds == (3,)


@pytest.mark.parametrize("kind", [ValueError, SystemExit])
@pytest.mark.parametrize("is_async", [False, True])
def test_a_bug_is_one_error_with_no_key_in_it(kind, is_async, monkeypatch):
    monkeypatch.setenv("BOT_API_KEY", "sk-81mmTr0x7Lk")
    tries = []

    def reply(prompt, memories):
        tries.append(prompt)
        raise kind("bad sk-81mmTr0x7Lk")

    async def later(prompt, memories):
        reply(prompt, memories)

    with pytest.raises(SystemFault, match=r"test_own_agent_python.py, line \d+: bad \*\*\*") as got:
        respond(later if is_async else reply)
    assert (len(tries), got.value.__context__) == (1, None)


@pytest.mark.parametrize("hides", [False, True])
def test_what_the_look_up_raises_passes_through_even_if_the_agent_hides_it(hides):
    errors = []

    def broken(query):
        errors.append(Transient("The store is down."))
        raise errors[-1]

    def reply(prompt, look_up):
        try:
            return look_up(prompt)[0]
        except Exception:
            if not hides:
                raise
            return "I don't know"

    with pytest.raises(Transient) as caught:
        respond(reply, with_tool(broken))
    assert errors == [caught.value]


@pytest.mark.parametrize("is_async", [False, True])
def test_an_agent_that_hangs_times_out_and_then_ends_the_run(is_async):
    released = threading.Event()

    async def later(prompt, memories):
        await asyncio.Event().wait()

    target = later if is_async else lambda prompt, memories: released.wait()
    with closing(PythonAgent(target, CallSettings(timeout=0.02))) as agent:
        for expected in (TimedOut, TimedOut, Outage):
            with pytest.raises(expected):
                agent.respond(TASK)
    released.set()


def test_a_try_that_was_given_up_on_can_look_nothing_up():
    kept = []
    respond(lambda prompt, look_up: kept.append(look_up) or "Lyon", with_tool(pytest.fail))
    assert kept[0]("home") == []


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        ('use = "opnai"', 2, "Did you mean 'openai'"),
        ('use = "our_bot:reply"', 2, "python:my_agent:reply"),
        ('use = "python:module:callable"', 2, "did not load"),
        ('use = "http"', 2, '"system"'),
        ('repeats = 2\nmodel = "m"', 3, 'set use = "openai"'),
        ('memory = "tool"', 2, "reads no `memory`"),
        ('use = "system"\nmemory = "tool"', 3, "reads no `memory`"),
        (f"{PYTHON}temperature = 0", 3, "reads no `temperature`"),
        ('use = "openai"\nmodel = "m"', 2, "needs `base_url`"),
        ('use = "openai"\nbase_url = "http://127.0.0.1:1"', 2, "needs `model`"),
        ('use = "openai"\nbase_url = "localhost:8000"', 3, "http://localhost:8000/v1"),
        ('use = "openai"\nbase_url = "http://localhost:PORT"', 3, "http://localhost:8000/v1"),
        (f'{OPENAI}api_key = "${{NOT_SET_HERE}}"', 5, "NOT_SET_HERE is not set"),
        (f'{OPENAI}api_key = "“sk-secret”"', 5, "ASCII"),
        (f'{OPENAI}headers = {{ "X Team" = "sk-secret" }}', 5, "ASCII"),
        (f"{OPENAI}options = {{ stream = true }}", 5, "'stream' cannot be set"),
        (f"{OPENAI}options = {{ day = 2024-01-01 }}", 5, "quotes"),
        (f"{OPENAI}input_price = 1", 5, "both"),
        ('use = "python:our_bot:answer"', 2, "did not load"),
        (f'{PYTHON}memory = "tool"', 2, "no parameter 'look_up'"),
    ],
)
def test_bad_settings_are_refused_with_their_line(settings, table, line, words):
    with pytest.raises(InputError, match=f"checkup.toml, line {line}: ") as caught:
        check_agent(settings(table))
    assert words in str(caught.value)
    assert "sk-secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def reply(prompt, **rest): ...", "no parameter 'memories'"),
        ("def reply(prompt, memory): ...", "Did you mean 'memories'"),
        ("def reply(prompt, /, memories): ...", "Remove the /"),
        ("class reply: ...", "not a function"),
        ("def reply(:", "SyntaxError"),
        ("raise SystemExit(1)", "SystemExit at our_bot.py, line 1"),
    ],
)
def test_a_callable_that_cannot_be_an_agent_is_refused(settings, source, words):
    with pytest.raises(InputError, match=words):
        check_agent(settings(PYTHON, source))


def test_the_stamp_follows_what_can_alter_a_reply(settings):
    def stamp(*given):
        return agent_stamp(settings(*given))

    extras = [
        "",
        "temperature = 0",
        "max_tokens = 9",
        'memory = "tool"',
        'system_prompt = "Hi"',
        'revision = "2"',
        "options = { top_p = 0.5 }",
        'headers = { X-Route = "b" }',
    ]
    tables = [OPENAI + extra for extra in extras]
    tables += [OPENAI.replace('"m"', '"n"'), OPENAI.replace(":1/", ":2/"), PYTHON, ""]
    stamps = [*map(stamp, tables), stamp(PYTHON, "raise SystemExit")]
    assert len(set(stamps)) == len(stamps)
    assert stamp(f'{OPENAI}api_key = "${{NOT_SET_HERE}}"\ninput_price = 1') == stamp(OPENAI)
    assert len({stamp(f'{OPENAI}headers = {{ api-key = "{key}" }}') for key in "ab"}) == 1
    assert len({stamp(f'{PYTHON}revision = "2"', source) for source in "ab"}) == 1


def test_names_for_the_card(settings):
    names = [agent_name(settings(table)) for table in ("", OPENAI, f'{PYTHON}revision = "2"')]
    assert names == ["", "m", "python:our_bot:reply (2)"]


def test_a_blanked_error_has_no_causes_though_dask_makes_copies_keep_them(monkeypatch):
    monkeypatch.setitem(copyreg.dispatch_table, SystemFault, pickling_support.pickle_exception)
    fault = SystemFault("It failed.")
    fault.__cause__ = fault.__context__ = ValueError("bad sk-81mmTr0x7Lk")
    clean = redacted_error(fault, str)
    assert (str(clean), clean.__cause__, clean.__context__) == ("It failed.", None, None)
