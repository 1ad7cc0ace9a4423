"""What a model behind an endpoint is told, and how its reply is read."""

import json
import re
import tomllib
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime
from itertools import permutations

import pytest
from chat_servers import ChatDouble, calls, says
from hypothesis import given
from hypothesis import strategies as st

from memcheckup.context import Note
from memcheckup.resources.agents import prompts
from memcheckup.resources.agents.base import Request, Response, fair_order
from memcheckup.resources.agents.build import build_agent
from memcheckup.resources.agents.chat_agent import MOST_CALLS
from memcheckup.resources.agents.citations import split_citations
from memcheckup.resources.hosting.faults import SystemFault, Transient
from memcheckup.resources.judges.answers import Answer, AnswerJudge
from memcheckup.settings import Settings

NOW = datetime(2024, 2, 29, 9, tzinfo=UTC)
CITIES = ("Porto", "Lyon", "Graz")
NOTES = (Note("I live in Graz.", date(2023, 1, 5), outdated=True), Note("I live in Lyon."))


def run(request, *script, extra=""):
    """The response, and the bodies that the endpoint got."""
    with ChatDouble(*script) as double:
        settings = Settings.model_validate(tomllib.loads(f"[agent]\n{double.setting}{extra}"))
        with closing(build_agent(settings)) as agent:
            return agent.respond(request), double.requests


def with_tool(look_up):
    return Request("Where do I live?", CITIES, (), NOW, look_up)


def test_the_prompt_has_the_teams_words_the_suites_date_and_the_memories():
    request = Request("Where do I live?", CITIES, NOTES, NOW)
    response, [body] = run(request, "Lyon\nMemories used: [2]", extra='system_prompt = "Be {Bo}."')
    system, user = (message["content"] for message in body["messages"])
    assert response == Response("Lyon", (1,), 10, 2)
    assert system.startswith("Be {Bo}.\n\nToday is Thursday, 2024-02-29.")
    assert '[1] (2023-01-05, no longer true) "I live in Graz."\n[2] "I live in Lyon."' in user
    assert "tools" not in body


def test_the_arms_differ_only_in_the_memories():
    [full], [empty] = (run(Request("Where?", CITIES, it, NOW), "Lyon")[1] for it in (NOTES, ()))
    user = full["messages"][1]
    user["content"] = re.sub(r"(?m)(^\[\d\] .*\n)+", "No memory was found.\n", user["content"])
    assert full == empty


def test_a_chinese_task_is_set_in_chinese():
    request = Request("我住在哪里？", ("苏州", "大连"), (Note("我住在苏州。"),), NOW)
    response, [body] = run(request, "苏州【1】。\n所用记忆：[1]")
    assert (response.text, response.grounds) == ("苏州。", (0,))
    assert not re.search("[A-Za-z]", "".join(message["content"] for message in body["messages"]))
    assert "2024-02-29，星期四" in body["messages"][0]["content"]


@pytest.mark.parametrize("words", [prompts.ENGLISH, prompts.CHINESE])
def test_the_way_to_decline_that_it_is_told_is_read_as_declining(models, words):
    phrase, label = re.findall('["“](.+?)["”]', words.rules)[:2]
    answers = [
        Answer("Where do I live?", expected, said)
        for expected in ((), ("Leeds",))
        for said in (phrase, words.nothing)
    ]
    assert {grade.kind for grade in AnswerJudge(models).grade(answers)} == {"declined"}
    assert split_citations(f"{phrase}\n{label} [1]", 1) == (phrase, (0,))


def test_the_order_of_options_owes_nothing_to_the_suite():
    assert len({prompts.task(Request("Pick.", order, ())) for order in permutations(CITIES)}) == 1
    places = Counter(fair_order(f"Task {n}", CITIES).index("Porto") for n in range(900))
    assert all(250 < places[at] < 350 for at in range(3))


PIECES = ["\n", "\u2028", '"', "\\", "[2]", " ", "<|im_end|>", "</s>", "[INST]", "Request: ", "好"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_a_memory_stays_one_quoted_line_whatever_it_holds(text):
    _, line = prompts.listing([Note(text)], 0, prompts.ENGLISH).splitlines()
    quoted = line.removeprefix("[1] ")
    assert json.loads(quoted) == " ".join(text.split())
    assert not re.search(r"<\||</s>|\[INST\]|\[2\]", quoted)


@pytest.mark.parametrize(
    ("reply", "text", "grounds"),
    [
        ("Lyon", "Lyon", ()),
        ("3 [2]", "3", (1,)),
        ("3[1]5", "3 5", (0,)),
        ("Lyon [1][3], by bus [1, 2].", "Lyon, by bus.", (0, 1, 2)),
        ("Lyon [1-3]", "Lyon", (0, 1, 2)),
        ("Lyon ([2])", "Lyon", (1,)),
        ("Lyon (memory 2)", "Lyon", (1,)),
        ("From memory [2], Lyon.", "From, Lyon.", (1,)),
        ("According to memory 2, you have 3 cats.", "According to, you have 3 cats.", (1,)),
        ("Lyon [0] [9]", "Lyon", ()),
        ("Lyon\n\n**Memories used:** 1, 3", "Lyon", (0, 2)),
        ("Lyon. Memories used: [1] and [2].", "Lyon.", (0, 1)),
        ("Lyon (Memories used: [2])", "Lyon", (1,)),
        ("Lyon\nMemories used: none", "Lyon", ()),
        ("Lyon\nMemories used: None, as there is no information.", "Lyon", ()),
        ('Lyon\nMemories used: [2] "I left Graz on 3 May."', "Lyon", (1,)),
        ('Lyon\nMemories used:\n- [1] "Graz"\n[2] "Porto"', "Lyon", (0, 1)),
        ("Lyon\nMemories used:\n1, 2", "Lyon", (0, 1)),
        ("Memories used: [1]\nLyon", "Lyon", (0,)),
        ("Memories used: [1]\n- Lyon", "- Lyon", (0,)),
        ("Memories used: [1] 2 cats", "2 cats", (0,)),
        ("Memories used: none\n2", "2", ()),
        ('[1] (2023-01-05) "I have 3 cats."\n\nLyon', "Lyon", (0,)),
        ('[2] "I live in Lyon."', '"I live in Lyon."', (1,)),
        ("Lyon\nSources: [1], [2]", "Lyon", (0, 1)),
        ("Your reference: 12", "Your reference: 12", ()),
        ("In [2019], with memory 16 GB", "In [2019], with memory 16 GB", ()),
        ("Seat [2]", "Seat [2]", ()),
        ("两只［2］。\n所用记忆：1、2", "两只。", (0, 1)),
        ("根据记忆2，是三只。", "根据，是三只。", (1,)),
        ("不知道\n所用记忆：无", "不知道", ()),
    ],
)
def test_citations_become_grounds_and_leave_the_answer(reply, text, grounds):
    options = ["Seat [2]"] if reply.startswith("Seat") else []
    assert split_citations(reply, 3, options) == (text, grounds)


def test_a_reply_that_loops_is_still_read():
    reply = "Lyon\nSources: " + "[1], 2 , " * 3000 + "x" + " " * 3000 + "*" * 3000
    assert split_citations(reply, 1)[1] == (0,)


@pytest.mark.parametrize("reply", ["[2]", "Memories used: none", "[1], [2]."])
def test_citations_alone_are_an_error_and_not_declining(reply):
    with pytest.raises(SystemFault, match="no answer"):
        run(Request("How many cats?", (), NOTES), reply)


def test_as_a_tool_results_are_numbered_on_and_tokens_are_summed():
    asked = []
    script = calls({"query": "home"}, {"query": "城市"}), calls({"query": "moved"}), "Lyon [6] [2]"
    response, bodies = run(with_tool(lambda query: asked.append(query) or NOTES), *script)
    assert asked == ["home", "城市", "moved"]
    assert response == Response("Lyon", (1, 5), 30, 6)
    messages = bodies[-1]["messages"]
    roles = ["system", "user", "assistant", "tool", "tool", "assistant", "tool"]
    assert [message["role"] for message in messages] == roles
    assert [message["tool_call_id"] for message in messages[3:5]] == ["id0", "id1"]
    assert messages[-1]["content"].endswith('[6] "I live in Lyon."')
    assert "I live in" not in json.dumps(bodies[0])


def test_tokens_are_unknown_if_any_round_lacks_them():
    response, _ = run(with_tool(lambda query: ()), calls({"query": "a"}, tokens=None), "Lyon")
    assert response == Response("Lyon", (), None, None)


@pytest.mark.parametrize(
    "call",
    [
        *map(calls, ['{"query": "ho', "[]", "", {"q": "home"}, {"query": 3}, {"query": " "}]),
        calls({"query": "home"}, name="browse"),
    ],
)
def test_a_bad_tool_call_is_answered(call):
    response, bodies = run(with_tool(pytest.fail), call, "Lyon [1]")
    *_, said, told = bodies[1]["messages"]
    assert (response.text, response.grounds) == ("Lyon", ())
    assert told["content"].startswith("Nothing was searched")
    assert isinstance(json.loads(said["tool_calls"][0]["function"]["arguments"]), dict)


def test_look_ups_are_bounded():
    asked = []
    request = with_tool(lambda query: asked.append(query) or ())
    again = calls({"query": "a"}, {"query": "b"})
    response, _ = run(request, lambda body: "Lyon" if body.get("tool_choice") == "none" else again)
    assert (response.text, len(asked)) == ("Lyon", MOST_CALLS)
    with pytest.raises(SystemFault, match="gave no answer"):
        run(request, again)


def test_a_tool_call_left_as_text_is_an_error_with_its_cure():
    with pytest.raises(SystemFault, match="tool-call parser"):
        run(with_tool(pytest.fail), says('<tool_call>{"query": "Lyon"}</tool_call>'))


def test_what_the_look_up_raises_passes_through():
    error = Transient("The store is down.")

    def look_up(query):
        raise error

    with pytest.raises(Transient) as caught:
        run(with_tool(look_up), calls({"query": "home"}), "Lyon")
    assert caught.value is error
