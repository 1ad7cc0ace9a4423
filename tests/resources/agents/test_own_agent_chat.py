"""The chat client, against a double that injects faults."""

import base64
import json
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from adapter_contract import NOW, opened
from chat_servers import DROP, HANG, TRICKLE, ChatDouble, Raw, calls, fails, says
from harness import free_port
from hypothesis import given
from hypothesis import strategies as st

from memcheckup.errors import InputError
from memcheckup.resources.calls import retries
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.calls.web import StatusFault
from memcheckup.resources.hosting.faults import SystemFault, TimedOut
from memcheckup.resources.llm.chat import Chat
from memcheckup.resources.llm.completion import read_completion
from memcheckup.settings.endpoint import Endpoint
from memcheckup.settings.model import CallSettings

KEY = "sk-proj-Zq81mmTr0-x7Lk55aaPe-2v"
HELLO = [{"role": "user", "content": "你好"}]


@pytest.fixture
def serve(monkeypatch):
    """A double with this script, and a client of it."""
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    monkeypatch.setenv("CHAT_PASS", f"{KEY}\n")
    opened = []

    def serve(*script, url="{url}", timeout=60, tries=3, **keys):
        double = ChatDouble(*script)
        keys = {"api_key": "${CHAT_PASS}", "model": "m"} | keys
        base_url = url.format(url=double.url, port=double.server_port)
        endpoint = Endpoint(base_url=base_url, **keys)
        opened.append((double, Chat(endpoint, CallSettings(timeout=timeout, retries=tries - 1))))
        return opened[-1]

    yield serve
    for double, chat in opened:
        chat.close()
        double.__exit__()


def whole(error):
    """All that a log could show of an error, even the causes that a traceback leaves out."""
    return "".join(traceback.format_exception_only(error)) + "".join(
        whole(cause) for cause in (error.__cause__, error.__context__) if cause
    )


def test_it_sends_what_is_set_and_nothing_else(serve):
    double, chat = serve("Hi", temperature=0, headers={"X-Team": "a"}, options={"seed": 3})
    reply = chat.complete(HELLO)
    chat.complete(HELLO, temperature=None, seed=4)
    assert (reply.text, reply.tokens_in, reply.tokens_out) == ("Hi", 10, 2)
    assert double.requests == [
        {"model": "m", "messages": HELLO, "temperature": 0, "seed": 3},
        {"model": "m", "messages": HELLO, "seed": 4},
    ]
    assert (double.headers[0]["Authorization"], double.headers[0]["X-Team"]) == (
        f"Bearer {KEY}",
        "a",
    )


def test_no_key_is_sent_that_the_settings_do_not_name(serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    double, chat = serve("Hi", api_key=None)
    chat.complete(HELLO)
    assert "Authorization" not in double.headers[0]


@pytest.mark.parametrize(
    ("url", "query"),
    [("{url}/", ""), ("{url}/chat/completions", ""), ("{url}?api-version=1", "?api-version=1")],
)
def test_addresses_as_people_paste_them(serve, url, query):
    double, chat = serve("Hi", url=url)
    chat.complete(HELLO)
    assert double.paths == [f"/v1/chat/completions{query}"]


def test_a_login_in_the_address_is_sent_and_never_shown(serve):
    double, chat = serve(fails(400), url="http://me:pw@127.0.0.1:{port}/v1", api_key=None)
    with pytest.raises(StatusFault) as caught:
        chat.complete(HELLO)
    assert double.headers[0]["Authorization"] == f"Basic {base64.b64encode(b'me:pw').decode()}"
    assert "pw" not in whole(caught.value)


def test_passing_faults_are_retried_and_retry_after_is_kept(serve, monkeypatch):
    inside = Raw({"error": {"code": 502, "message": "Upstream"}})
    double, chat = serve(fails(429, retry_after=7), fails(503), DROP, inside, "Hi", tries=5)
    waits = []
    monkeypatch.setattr(chat._over, "wait", waits.append)
    assert chat.complete(HELLO).text == "Hi"
    assert (len(double.requests), waits[0]) == (5, 7)
    assert max(waits[1:]) < 1


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Raw("<html>Welcome</html>"), "did not give JSON"),
        (Raw('{"choices": [{"message": {"content": "Ly'), "did not give JSON"),
        (Raw([]), "not a chat completion"),
        (Raw({"choices": []}), "not a chat completion"),
        (says(7), "not a chat completion"),
        (Raw({"error": "No slot"}), "No slot"),
        (says(None), "empty"),
        (says(" \n"), "empty"),
        (says("", reasoning_content="It is Lyon."), "empty"),
        (says("<think>It is Lyon."), "empty"),
        (says("It is Ly", "length"), "max_tokens"),
        (says("Lyon", "content_filter"), "filter"),
        (says(None, refusal="I cannot."), "refused"),
        (calls({"query": "home"}), "none was offered"),
    ],
)
def test_what_is_not_a_whole_reply_is_a_fault_and_is_not_asked_again(serve, step, words):
    _, chat = serve(step, "Hi")
    with pytest.raises(SystemFault, match=words):
        chat.complete(HELLO)
    assert chat.complete(HELLO).text == "Hi"


@pytest.mark.parametrize(
    "content",
    [
        "<think>Graz?\nNo.</think>\n\nLyon",
        "Graz? No.</think>Lyon",
        "<thinking>Graz</thinking>Lyon<think>or Graz</think>",
        "<thought>Graz? [1] says so.</thought>Lyon",
        "Graz? No.</thought>Lyon<thought>or Graz",
        "<Reasoning>Graz</Reasoning> Lyon",
        "<seed:think>Graz</seed:think>Lyon",
        "[THINK]Graz[/THINK]Lyon",
        "<|channel>thought\nGraz<channel|>Lyon",
        "<|channel|>analysis<|message|>Graz<|end|><|channel|>final<|message|>Lyon",
        [{"type": "text", "text": "Graz?", "thought": True}, {"type": "text", "text": "Lyon"}],
        [{"type": "thinking", "thinking": "Graz?"}, {"type": "text", "text": "Lyon"}],
    ],
)
def test_reasoning_is_not_the_answer(content):
    assert read_completion(says(content).body, False).text == "Lyon"


def test_a_systems_own_answer_is_without_its_reasoning(tmp_path):
    (tmp_path / "echoes.py").write_text(
        "class Echo:\n    add = print\n    def answer(self, user, prompt, *_): return prompt\n"
    )
    with opened(tmp_path, "python:echoes:Echo", {}) as system:
        assert system.answer("ada", "<thought>Graz?</thought>Lyon", (), NOW, True) == "Lyon"
        with pytest.raises(SystemFault, match="only its reasoning"):
            system.answer("ada", "<thought>Lyon, or", (), NOW, True)


@pytest.mark.parametrize(
    ("model", "name"),
    [
        ("gpt-5-mini", "max_completion_tokens"),
        ("openai/o4-mini", "max_completion_tokens"),
        ("gpt-4o", "max_tokens"),
        ("marco-o1", "max_tokens"),
    ],
)
def test_a_length_is_sent_under_the_name_that_the_model_takes(serve, model, name):
    double, chat = serve("Hi", model=model, max_tokens=90)
    chat.complete(HELLO)
    assert double.requests == [{"model": model, "messages": HELLO, name: 90}]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["type", "text", "function", "name", "arguments"]), inner)
    ),
    max_leaves=6,
)


@given(JSON, JSON, JSON, JSON)
def test_any_json_is_a_completion_or_a_fault(content, tool_calls, tokens, body):
    for it in (body, says(content, tokens=(tokens, tokens), tool_calls=tool_calls).body):
        try:
            reply = read_completion(it, True)
        except SystemFault:
            continue
        assert reply.text or reply.tool_calls
        assert reply.tokens_in is None or (type(reply.tokens_in) is int and reply.tokens_in >= 0)


@pytest.mark.parametrize(
    ("step", "url", "cure"),
    [
        (fails(401, f"Incorrect key {KEY[:14]}***{KEY[-4:]}"), "{url}", "`api_key`"),
        (fails(400, f"API key not valid: {KEY[:14]}"), "{url}", "`api_key`"),
        (fails(403), "{url}", "`api_key`"),
        (fails(402), "{url}", "credit"),
        (fails(404, "The model `m` does not exist."), "{url}", "`model`"),
        (fails(400, "Invalid model name passed in"), "{url}", "`model`"),
        (Raw("", 308, {"Location": "/elsewhere"}), "{url}", "`base_url`"),
        ("Hi", "http://127.0.0.1:{port}", "`base_url`"),
    ],
)
def test_a_wrong_key_address_or_model_ends_the_run_at_once(serve, step, url, cure):
    double, chat = serve(step, url=url)
    for _ in range(2):
        with pytest.raises(InputError, match=cure) as caught:
            chat.complete(HELLO)
        assert KEY[:14] not in whole(caught.value)
    assert len(double.requests) == 1


def test_nothing_listening_ends_the_run_at_the_first_call(serve):
    _, chat = serve(url=f"http://127.0.0.1:{free_port()}/v1", tries=100)
    with pytest.raises(Outage, match="Start the server"):
        chat.complete(HELLO)


@pytest.mark.parametrize("step", [HANG, TRICKLE, DROP, fails(500), fails(429), says("")])
def test_an_endpoint_that_stays_dead_is_an_outage_after_a_few_calls(serve, step):
    double, chat = serve(step, timeout=0.1 if step in (HANG, TRICKLE) else 60)
    with pytest.raises(Outage, match="in a row"):
        for _ in range(10):
            with pytest.raises(SystemFault):
                chat.complete(HELLO)
    assert len(double.requests) <= 10


def test_a_hang_is_a_time_out(serve):
    _, chat = serve(HANG, timeout=0.1)
    with pytest.raises(TimedOut):
        chat.complete(HELLO)


def test_a_wait_of_hours_is_an_outage(serve):
    _, chat = serve(fails(429, retry_after=7200))
    with pytest.raises(Outage, match="7,200 seconds"):
        chat.complete(HELLO)


@pytest.mark.parametrize("status", [400, 403, 500])
def test_a_task_that_always_fails_is_no_outage_until_everything_does(serve, status):
    double, chat = serve("Hi", lambda body: fails(status) if body["messages"] == HELLO else "OK")
    chat.complete(HELLO)
    for _ in range(25):
        with pytest.raises(SystemFault):
            chat.complete(HELLO)
    double.script = [fails(status)]
    with pytest.raises(Outage):
        for _ in range(10):
            with pytest.raises(SystemFault):
                chat.complete(HELLO)


def test_a_refused_response_format_is_no_outage(serve):
    _, chat = serve(lambda body: fails(400) if "response_format" in body else "Hi")
    for _ in range(12):
        with pytest.raises(StatusFault):
            chat.complete(HELLO, response_format={"type": "json_object"})
    assert chat.complete(HELLO).text == "Hi"


@pytest.mark.parametrize("status", [200, 400, 500])
@pytest.mark.parametrize("padding", range(150, 200, 7))
def test_a_key_that_the_server_repeats_is_in_no_error(serve, status, padding):
    _, chat = serve(Raw(f"{'x ' * (padding // 2)}Bearer {KEY} {'y ' * 50}", status))
    with pytest.raises(SystemFault) as caught:
        chat.complete(HELLO)
    assert KEY[:12] not in whole(caught.value)


def test_threads_each_get_their_own_reply(serve):
    _, chat = serve(lambda body: json.dumps(body["messages"]))
    asked = [[{"role": "user", "content": str(n)}] for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert [json.loads(reply.text) for reply in pool.map(chat.complete, asked)] == asked
