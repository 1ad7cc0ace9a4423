import json
import random
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest
from adapter_contract import AWKWARD, NOW, THEN, Contract, opened, session, write
from harness import free_port
from hypothesis import given
from hypothesis import strategies as st
from memory_server import DROP, MemoryServer, Reply
from word_memory import WordMemory

from memcheckup import Memory, Session, Turn
from memcheckup.errors import InputError
from memcheckup.resources.calls import retries
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient, UnsupportedError
from memcheckup.resources.systems.adapters.service.templates import fill

ADD = {"path": "/add", "body": {"user": "{user}", "turns": "{turns}"}}
PER_TURN = {"path": "/add", "per": "turn", "body": {"user": "{user}", "text": "{text}"}}
SEARCH = {"path": "/find", "query": {"user": "{user}", "q": "{query}"}}
LIST = {"path": "/all/{user}"}


@pytest.fixture
def connect(tmp_path, request, monkeypatch):
    """`connect(hook, **options)` gives a driver and its server."""
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)

    def enter(context):
        request.addfinalizer(lambda: context.__exit__(None, None, None))
        return context.__enter__()

    def connect(hook=None, system=None, top="", suffix="", keys=False, **options):
        server = enter(MemoryServer(system or WordMemory(), hook, keys))
        return enter(opened(tmp_path, "http", {"url": server.url + suffix} | options, top)), server

    return connect


def always(body, status=200, headers=None):
    return lambda request, work: Reply(status, body, headers)


class TestProtocol(Contract):
    @pytest.fixture(scope="class")
    @classmethod
    def system(cls, tmp_path_factory):
        folder = tmp_path_factory.mktemp("http")
        with MemoryServer(WordMemory()) as at, opened(folder, "http", {"url": at.url}) as driver:
            yield driver


class Foreign:
    """An API with its own ways: accounts, one note a call, epoch times and pages of at most 7."""

    def __init__(self):
        self.inner, self.accounts = WordMemory(), set()

    def __call__(self, request, work):
        _, _, user, *rest = map(unquote, request.path.split("/"))
        if request.method == "PUT":
            assert user not in self.accounts
            self.accounts.add(user)
            return Reply(201, b"")
        if user not in self.accounts:
            return Reply(404, {"detail": "no such account"})
        if request.method == "DELETE":
            self.accounts.remove(user)
            self.inner.delete_user(user)
            return Reply(204, b"")
        if request.method == "POST":
            body = request.body
            assert body["from"] == "human"
            turn = Turn(body["meta"]["turn"], "user", "", body["content"])
            time = datetime.fromtimestamp(body["meta"]["at"] / 1000, UTC)
            self.inner.add(user, Session(body["thread"], time, [turn]))
            return Reply(202, b"OK", {"Content-Type": "text/plain"})
        query = request.query
        if rest == ["search"]:
            found = self.inner.search(user, query["q"], int(query["top"]), None)
            return Reply(body={"hits": [{"doc": self.shown(m), "rank": m.score} for m in found]})
        stored = self.inner.memories(user)
        start = int(query.get("skip") or query.get("after") or 0)
        start += 7 * (int(query.get("page", 1)) - 1)
        more = {"after": start + 7} if start + 7 < len(stored) else {}
        return Reply(body={"data": {"notes": [self.shown(m) for m in stored[start:][:7]]}} | more)

    def shown(self, memory):
        meta = {"at": memory.created_at.timestamp() * 1000, "turn": memory.sources[0]}
        return {"uuid": memory.id, "content": memory.text, "meta": meta, "created_at": "2099-01-01"}


PAGINGS = {
    "cursor": {"query": {"after": "{cursor}"}, "next": "after"},
    "offset": {"query": {"skip": "{offset}", "limit": 100}},
    "page": {"query": {"page": "{page}"}},
}


def foreign(paging):
    fields = {"id": "uuid", "text": "content", "created_at": "meta.at", "sources": "meta.turn"}
    notes, none = "/accounts/{user}/notes", {"empty_if": "no such account"}
    body = {"content": "{text}", "from": "{role}", "thread": "{session}"}
    return {
        "fields": fields,
        "roles": {"user": "human"},
        "add": [
            {"per": "user", "method": "put", "path": "/accounts/{user}"},
            {
                "per": "turn",
                "path": notes,
                "body": body | {"meta": {"at": "{time:unix_ms}", "turn": "{turn}"}},
            },
        ],
        "search": none
        | {
            "path": "/accounts/{user}/search",
            "query": {"q": "{query}", "top": "{k}"},
            "results": "hits",
            "fields": {name: f"doc.{path}" for name, path in fields.items()} | {"score": "rank"},
        },
        "memories": none | {"path": notes, "results": "data.notes"} | paging,
        "delete": none | {"method": "DELETE", "path": "/accounts/{user}"},
    }


class TestMapping(Contract):
    @pytest.fixture(scope="class", params=PAGINGS)
    @classmethod
    def system(cls, request, tmp_path_factory):
        with MemoryServer(hook=Foreign()) as server:
            options = {"url": server.url} | foreign(PAGINGS[request.param])
            with opened(tmp_path_factory.mktemp("http"), "http", options) as driver:
                yield driver


@given(st.text() | st.sampled_from(AWKWARD))
def test_any_text_is_filled_in_as_it_is(text):
    template = {"a": ["{text}", "<{text}|{k}>"], "k": "{k}", "q": "{ id } {{k}}", "c": "{cursor}"}
    filled = fill(template, {"text": text, "k": 5, "cursor": None})
    assert filled == {"a": [text, f"<{text}|5>"], "k": 5, "q": "{ id } {k}"}


def test_times_are_sent_in_the_format_asked_for():
    forms = ["{time}", "{time:unix}", "{time:unix_ms}", "{time:%Y/%m/%d %H:%M}"]
    sent = ["2021-03-14T09:26:53Z", 1615714013, 1615714013000, "2021/03/14 09:26"]
    assert fill(forms, {"time": THEN}) == sent


@pytest.mark.parametrize(
    ("value", "form"),
    [
        ("2021-03-14T17:26:53+08:00", None),
        ("2021-03-14 09:26:53", None),
        (1615714013, None),
        ("1615714013000", None),
        (1615714013000000, None),
        ("Sun, 14 Mar 2021 09:26:53 GMT", None),
        ("14/03/2021 09.26.53", "%d/%m/%Y %H.%M.%S"),
    ],
)
def test_times_are_read_in_the_usual_formats(connect, value, form):
    fields = {"created_at": "at", "retired_at": "end"} | ({"time_format": form} if form else {})
    reply = [{"text": "x", "at": value, "end": "0001-01-01T00:00:00Z"}]
    driver, _ = connect(always(reply), add=ADD, search=SEARCH, fields=fields)
    [memory] = driver.search("u", "x", 5, NOW)
    assert (memory.created_at, memory.retired_at) == (THEN, None)


def test_the_protocol_on_the_wire(connect):
    whole = Memory("m1", "Old.", ("t1",), 0.5, THEN, NOW, "m2", ("a", "b"))

    class Agent(WordMemory):
        def search(self, user, query, k, now):
            return [whole]

        def answer(self, user, prompt, options, now, memory):
            return options[memory]

    headers = {"Authorization": "Bearer abc\n", "X-User": "{user}"}
    driver, server = connect(system=Agent(), suffix="/?tenant=7", headers=headers)
    driver.add("u", session("Hello."))
    assert driver.search("u", "old", 3, NOW) == [whole]
    assert [driver.answer("u", "Which?", ["no", "yes"], NOW, on) for on in (False, True)] == [
        "no",
        "yes",
    ]
    turns = [{"id": "s1:1", "role": "user", "speaker": "Ada", "text": "Hello."}]
    now = "2022-04-18T09:26:53Z"
    assert [(request.path, request.body) for request in server.requests[:3]] == [
        ("/add", {"user": "u", "session": "s1", "time": "2021-03-14T09:26:53Z", "turns": turns}),
        ("/search", {"user": "u", "query": "old", "k": 3, "now": now}),
        (
            "/answer",
            {
                "user": "u",
                "prompt": "Which?",
                "options": ["no", "yes"],
                "now": now,
                "memory": False,
            },
        ),
    ]
    for request in server.requests:
        assert (request.headers["Authorization"], request.headers["X-User"]) == ("Bearer abc", "u")
        assert request.query == {"tenant": "7"}


def test_a_write_resent_after_a_lost_reply_has_the_same_key(connect):
    def lose_the_first(request, work):
        reply = work()
        return DROP if len(server.requests) == 1 else reply

    driver, server = connect(lose_the_first, keys=True, idempotent=True)
    with pytest.raises(Transient) as lost:
        driver.add("u", session("Hello."))
    for user in ("u", "v"):
        driver.add(user, session("Hello."))
    assert (lost.value.untouched, driver.has("idempotent")) == (False, True)
    assert [len(driver.memories(user)) for user in "uv"] == [1, 1]
    assert not connect()[0].has("idempotent")


@pytest.mark.parametrize(("idempotent", "status"), [(False, 429), (True, 503)])
def test_turns_that_are_safe_to_resend_are_retried_within_the_session(connect, idempotent, status):
    dice, stored = random.Random(1), []

    def flaky(request, work):
        if stored and dice.random() < 0.3:
            return Reply(status)
        stored.append(request.body["text"])
        return Reply()

    driver, server = connect(flaky, add=PER_TURN, search=SEARCH, idempotent=idempotent)
    texts = [f"Turn {n}." for n in range(30)]
    driver.add("u", session(*texts))
    assert stored == texts
    assert len({r.headers["Idempotency-Key"] for r in server.requests}) == 30 < len(server.requests)


@pytest.mark.parametrize(
    ("good", "failure", "untouched", "requests"),
    [
        (0, Reply(429), True, 1),
        (1, Reply(429), False, 10),
        (1, Reply(503), False, 2),
        (1, DROP, False, 2),
    ],
)
def test_half_a_session_is_never_untouched(connect, good, failure, untouched, requests):
    def hook(request, work):
        return Reply() if len(server.requests) <= good else failure

    driver, server = connect(hook, add=PER_TURN, search=SEARCH)
    with pytest.raises(Transient) as failed:
        driver.add("u", session("One.", "Two.", "Three."))
    assert (failed.value.untouched, len(server.requests)) == (untouched, requests)


def test_a_long_listing_gets_through_a_flaky_server(connect):
    driver, server = connect()
    driver.add("u", session(*map(str, range(400))))
    server.hook = lambda request, work: DROP if len(server.requests) % 2 else work()
    assert [memory.text for memory in driver.memories("u")] == [*map(str, range(400))]


def test_a_server_that_hangs_or_is_down(connect, tmp_path):
    driver, server = connect(lambda *_: server.closing.wait(), top="[calls]\ntimeout = 0.1")
    with pytest.raises(TimedOut):
        driver.search("u", "x", 5, NOW)
    url = f"http://ann:hunter2secret@127.0.0.1:{free_port()}/?key=sk-0123456789"
    with opened(tmp_path, "http", {"url": url}) as driver, pytest.raises(Transient) as down:
        driver.add("u", session("Hello."))
    assert down.value.untouched
    assert "hunter2" not in str(down.value) and "sk-0" not in str(down.value)


def test_a_404_means_unsupported_only_at_an_address_known_to_be_right(connect):
    driver, _ = connect(lambda request, work: work() if request.name == "search" else Reply(404))
    with pytest.raises(UnsupportedError):
        driver.memories("u")
    driver, _ = connect(suffix="/wrong")
    for call in (lambda: driver.memories("u"), lambda: driver.optional("delete_user", "u")):
        with pytest.raises(SystemFault, match=r"404.*Check `url`") as wrong:
            call()
        assert not isinstance(wrong.value, UnsupportedError)


def test_a_404_is_a_fault_on_a_mapped_route_or_one_that_has_answered(connect):
    driver, server = connect()
    assert driver.memories("u") == []
    server.hook = always({"detail": "no such user"}, 404)
    mapped, _ = connect(add=ADD, search=SEARCH, memories=LIST | {"empty_if": "no such user"})
    for system in (driver, mapped):
        with pytest.raises(SystemFault, match="404") as fault:
            system.memories("u")
        assert not isinstance(fault.value, UnsupportedError)


def test_a_mapped_api_gets_no_call_of_the_protocol(connect):
    driver, server = connect(always([]), add=ADD, search=SEARCH)
    write(driver, "u", session("Hello."))
    driver.optional("delete_user", "u")
    assert [request.path for request in server.requests] == ["/add"]
    assert not any(map(driver.has, ("memories", "delete_user", "wait_until_indexed", "answer")))


@pytest.mark.parametrize(
    ("reply", "mapping", "cure"),
    [
        ({"data": {"items": []}}, {}, "Set memories.results to one of 'data.items'"),
        ({"items": []}, {"results": "data"}, "Set memories.results to one of 'items'"),
        ([{"memory": "x"}], {}, "Set memories.fields.text to one of 'memory'"),
        (
            [{"text": "x", "on": 1}],
            {"fields": {"created_at": "at"}},
            "created_at to one of 'text', 'on'",
        ),
        (
            [{"text": "x", "at": "3 May"}],
            {"fields": {"created_at": "at"}},
            "Set fields.time_format",
        ),
        ([{"text": "x"}], {"fields": {"user": "owner"}}, "no 'owner'"),
        ({"items": None, "error": "quota"}, {"results": "items"}, "reports a failure.*quota"),
        ({"items": ["x"], "has_more": True}, {"results": "items"}, "more pages .'has_more'"),
        (
            {"items": ["x"], "meta": {"nextCursor": "c"}},
            {"results": "items", "next": "next", "query": {"c": "{cursor}"}},
            "more pages .'meta.nextCursor'",
        ),
        ([{"id": 1, "text": "x"}], {"query": {"p": "{page}"}}, "the same page twice"),
        (b"<html>Sign in</html>", {}, "did not give JSON"),
    ],
)
def test_a_reply_that_does_not_fit_is_a_fault_with_its_cure(connect, reply, mapping, cure):
    driver, _ = connect(always(reply), add=ADD, search=SEARCH, memories=LIST | mapping)
    with pytest.raises(SystemFault, match=cure):
        driver.memories("u")


@pytest.mark.parametrize(
    "reply",
    [
        Reply(body={"success": False}),
        Reply(body=b"<html>Sign in</html>", headers={"Content-Type": "text/html"}),
        Reply(307, headers={"Location": "/elsewhere"}),
    ],
)
def test_a_write_that_stored_nothing_is_no_success(connect, reply):
    with pytest.raises(SystemFault):
        connect(lambda *_: reply)[0].add("u", session("Hello."))


@pytest.mark.parametrize(
    ("reply", "results", "texts"),
    [
        (["a", "b"], "", ["a", "b"]),
        ({"items": None}, "items", []),
        ({"groups": [{"facts": ["a"]}, {"facts": ["b", "c"]}]}, "groups.*.facts", ["a", "b"]),
        ({"body": json.dumps({"documents": [["a"]]})}, "body.documents.0", ["a"]),
    ],
)
def test_replies_of_other_shapes_are_cut_at_k_where_k_is_not_sent(connect, reply, results, texts):
    driver, _ = connect(always(reply), add=ADD, search=SEARCH | {"results": results})
    assert [memory.text for memory in driver.search("u", "x", 2, NOW)] == texts


def test_waiting_polls_until_the_reply_says_done(connect):
    def hook(request, work):
        return Reply(body={"queue": {"left": 2 - len(server.requests)}})

    wait = {"path": "/status/{user}", "until": {"queue.left": 0}}
    driver, server = connect(hook, add=ADD, search=SEARCH, wait=wait)
    driver.optional("wait_until_indexed", "u")
    assert len(server.requests) == 2
    assert connect(add=ADD, search=SEARCH, settle=1)[0].has("wait_until_indexed")


def test_deleting_by_id_takes_only_that_users_memories(connect):
    stored = [{"id": n, "text": "x", "owner": owner} for n, owner in enumerate(["u", "real", "u"])]
    mapping = {"memories": {"path": "/all"}, "delete": {"method": "DELETE", "path": "/notes/{id}"}}
    driver, server = connect(
        always(stored), add=ADD, search=SEARCH, fields={"user": "owner"}, **mapping
    )
    driver.optional("delete_user", "u")
    assert [r.path for r in server.requests if r.method == "DELETE"] == ["/notes/0", "/notes/2"]


def test_a_mapped_agent_sees_the_options_and_needs_no_search(connect):
    body = {"user": "{user}", "message": "{prompt}", "use_memory": "{memory}"}
    answer = {"path": "/chat", "body": body, "results": "choices.0.text"}
    driver, server = connect(always({"choices": [{"text": "tea"}]}), add=ADD, answer=answer)
    assert driver.answer("u", "Which?", ["tea", "milk"], NOW, False) == "tea"
    assert server.requests[0].body == {
        "user": "u",
        "message": "Which?\n- tea\n- milk",
        "use_memory": False,
    }
    with pytest.raises(UnsupportedError):
        driver.search("u", "x", 5, NOW)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"url": "localhost:8000"}, "give an address such as"),
        ({"headers": {"X-Key": "密钥"}}, "one line of ASCII"),
        ({"search": SEARCH | {"pth": "/"}}, "Did you mean 'path'"),
        ({"add": ADD | {"bdy": {}}}, "Did you mean 'body'"),
        ({"search": SEARCH | {"path": "/{usr}"}}, "Did you mean 'user'"),
        ({"search": LIST}, "never sends {query}"),
        ({"search": {"path": "/{query}"}}, "`search` does not say which user"),
        ({"search": {"path": "/{query}/{k}", "fields": {"user": "u"}}}, "would use up {k}"),
        ({"add": ADD | {"body": {"user": "{user}", "text": "{text}"}}}, 'Set per = "turn"'),
        ({"add": ADD | {"body": "{turns}"}}, "whose session"),
        ({"add": {"path": "/{user}"}}, "sends no text"),
        ({"add": ADD | {"path": "/{time:epoch}"}}, "is not a format"),
        ({"add": ADD | {"results": "x"}}, "'results' belongs in search"),
        ({"add": []}, "needs both"),
        ({"memories": {"path": "/{user}/{cursor}"}}, "needs `next`"),
        ({"delete": {"path": "/reset"}}, "`delete` does not say which user"),
        ({"memories": LIST, "delete": {"path": "/{id}"}}, "`fields.user` to show whose"),
        ({"answer": {"path": "/{user}/{prompt}"}}, "never sends {memory}"),
    ],
)
def test_a_bad_mapping_is_refused_with_its_line(tmp_path, options, words):
    whole = {"url": "http://127.0.0.1:1", "add": ADD, "search": SEARCH} | options
    with pytest.raises(InputError) as refused, opened(tmp_path, "http", whole):
        pass
    assert "checkup.toml, line 4" in str(refused.value) and words in str(refused.value)
