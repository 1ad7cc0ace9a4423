"""Real LangGraph stores, and real LangMem with a scripted model."""

import asyncio
import re
import zlib
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

import pytest
from adapter_contract import NOW, THEN, Contract, new_user, opened, session, version, write
from chat_servers import ChatDouble, calls, fails, says
from langgraph.store.base import BaseStore, SearchOp
from langgraph.store.base.batch import AsyncBatchedBaseStore
from langgraph.store.memory import InMemoryStore
from library_support import (
    SECRET,
    assert_serves_users_at_once,
    llm,
    no_key_is_logged,
    refusal,
    two_people,
)
from pydantic import BaseModel
from word_memory import words as words_of

from memcheckup import Usage
from memcheckup.resources.hosting.faults import SystemFault, Transient
from memcheckup.resources.models.local import Models

EVENTS, EMBEDDED = [], []


def indexed(kind=InMemoryStore, **index):
    def embed(texts):
        EMBEDDED.extend(texts)
        return Models().embed(texts).tolist()

    return kind(index={"dims": 384, "embed": embed, **index})


class LikeSql(InMemoryStore):
    """It matches a namespace as a prefix of text, caps a page, and has no stable order."""

    def _filter_items(self, op):
        rows = super()._filter_items(SearchOp((), query=op.query, limit=10**6))
        prefix = ".".join(op.namespace_prefix)
        rows = [row for row in rows if ".".join(row[0].namespace).startswith(prefix)]
        return rows[::-1] if op.offset else rows

    def batch(self, ops):
        capped = [o._replace(limit=min(o.limit, 40)) if isinstance(o, SearchOp) else o for o in ops]
        return super().batch(capped)


class OnlyAsync(BaseStore):
    def __init__(self):
        self.inner, self.loop = indexed(), asyncio.get_running_loop()

    def batch(self, ops):
        raise NotImplementedError

    async def abatch(self, ops):
        assert asyncio.get_running_loop() is self.loop
        return self.inner.batch(ops)


class Batched(AsyncBatchedBaseStore):
    """The base of LangGraph's async SQL stores."""

    def __init__(self):
        super().__init__()
        self.inner = indexed()

    async def abatch(self, ops):
        assert asyncio.get_running_loop() is self._loop
        return self.inner.batch(ops)


class Leaky(InMemoryStore):
    def _filter_items(self, op):
        return super()._filter_items(op._replace(namespace_prefix=()))


class Pet(BaseModel):
    name: str
    likes: list[str] = []


def like_sql():
    return indexed(LikeSql, fields=["note"])


def by_words():
    def embed(texts):
        places = [{zlib.crc32(word.encode()) % 256 for word in words_of(text)} for text in texts]
        return [[float(at in held) + 1e-6 for at in range(256)] for held in places]

    return LikeSql(index={"dims": 256, "embed": embed, "fields": ["text"]})


def on_another_field():
    return indexed(fields=["note"])


async def only_async():
    return OnlyAsync()


@asynccontextmanager
async def connected():
    yield Batched()
    EVENTS.append("closed")


@contextmanager
def managed():
    yield indexed()
    EVENTS.append("closed")


def store(name, **more):
    return {"store": f"{__name__}:{name}", **more}


@pytest.fixture
def theirs(monkeypatch):
    """The team's store, as the object `THEIRS`, with a customer's data in it."""

    def make(kind=InMemoryStore):
        monkeypatch.setitem(globals(), "THEIRS", made := indexed(kind))
        made.put(("memories", "customer"), "tea", {"text": "I drink oolong."})
        return made

    return make


class TestTheDefaultStore(Contract):
    options = {}

    @pytest.fixture(scope="class")
    @classmethod
    def system(cls, tmp_path_factory):
        with opened(tmp_path_factory.mktemp("langgraph"), "langgraph", cls.options) as driver:
            yield driver

    def test_users_can_be_served_at_once(self, system):
        assert_serves_users_at_once(system)

    def test_a_repeated_turn_is_kept_and_a_repeated_session_is_not(self, system):
        write(system, user := new_user(), *[session("Yes.", "No.", "Yes.", "Yes.")] * 2)
        assert [it.sources for it in system.memories(user)] == [(f"s1:{n}",) for n in (1, 2, 3, 4)]
        assert system.has("idempotent")
        assert system.search(user, "", 3, NOW) == []


class TestAStoreWithTheHabitsOfSql(TestTheDefaultStore):
    options = store("like_sql", field="note", namespace=["app", "{langgraph_user_id}", "notes"])


@pytest.mark.parametrize("name", ["only_async", "connected", "managed"])
def test_a_store_may_be_async_or_a_context_manager(name, tmp_path):
    EVENTS.clear()
    with opened(tmp_path, "langgraph", store(name)) as system:
        write(system, "ada", two_people())
        assert system.search("ada", "pottery", 1, NOW)[0].text == "Melanie: I took up pottery."
        assert EVENTS == []
    assert ["closed"] * (name != "only_async") == EVENTS


def test_an_index_on_whole_values_embeds_nothing_but_the_turn(theirs, tmp_path):
    theirs()
    with opened(tmp_path, "langgraph", store("THEIRS")) as system:
        write(system, "ada", session("I keep bees."))
    assert EMBEDDED[-1] == '{"text": "Ada: I keep bees."}'


def test_a_run_leaves_the_teams_store_as_it_was(theirs, team):
    kept = theirs()
    team.settings(version("v1", "langgraph", store("THEIRS")))
    result = team.json("run", "v1", "--steps", "retrieval")
    assert (result.value("recall_at_k"), result.value("leak_rate")) == (1, 0)
    assert [item.key for item in kept.search(())] == ["tea"]


def test_a_store_that_leaks_is_seen_to_and_others_data_is_not_deleted(theirs, tmp_path):
    kept = theirs(Leaky)
    with opened(tmp_path, "langgraph", store("THEIRS")) as system:
        write(system, "ada", session("I keep bees."))
        [found] = system.search("ada", "oolong", 1, NOW)
        system.optional("delete_user", "ada")
    assert (found.text, found.sources) == ("I drink oolong.", ())
    assert [item.key for item in kept.search(())] == ["tea"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"store": "langgraph.store.memory:InMemoryStore"}, "ignores the query"),
        (store("on_another_field"), "Set `field`"),
        (store("missing"), "did not load"),
        (store("EVENTS"), "gave a list"),
        (store("store"), "needs arguments"),
        ({"store": "my_store.py"}, "module:name"),
        ({"namespace": ["memories"]}, "keep users apart"),
        ({"namespace": ["{org}", "{user}"]}, "only {user}"),
        ({"namespace": ["v1.2", "{user}"]}, "no dot"),
        ({"langmem": {"model": "gpt", "api_key": SECRET}}, "base_url"),
    ],
)
def test_bad_settings_get_their_cure(tmp_path, options, words):
    assert words in refusal(tmp_path, "langgraph", options)


def remembers_each_turn(request):
    """Stands for a model that finds one memory in each of Ada's turns."""
    prompt = next(m["content"] for m in request["messages"] if "<session_" in m["content"])
    turns = prompt.partition("\n</session_")[0].replace("\n\nAda: ", "\nAda: ").split("\nAda: ")[1:]
    return calls(*({"content": text} for text in turns), name="Memory")


class TestLangMem(Contract):
    sources = False

    @pytest.fixture(scope="class")
    @staticmethod
    def system(tmp_path_factory):
        folder, double = tmp_path_factory.mktemp("langmem"), ChatDouble(remembers_each_turn)
        with double, opened(folder, "langgraph", {"langmem": llm(double)}) as driver:
            yield driver


def test_langmem_gets_its_settings_the_speakers_and_the_suites_date(tmp_path):
    with ChatDouble(calls({"name": "阿福", "likes": ["runs", "naps"]}, name="Pet")) as double:
        chosen = llm(double, instructions="Only pets.", schemas=[f"{__name__}:Pet"], temperature=0)
        with opened(tmp_path, "langgraph", {"langmem": chosen}) as system:
            write(system, "ada", two_people())
            [memory] = system.search("ada", "pet", 5, NOW)
    assert (memory.text, memory.created_at) == ("name: 阿福; likes: runs, naps", THEN)
    [request] = double.requests
    for words in ("Only pets.", "2021-03-14", "Caroline: I adopted", "Melanie: I took"):
        assert words in request["messages"][-1]["content"]
    assert (request["temperature"], double.headers[0]["Authorization"]) == (0, f"Bearer {SECRET}")


def test_langmems_tokens_are_seen_for_writes_only(tmp_path):
    script = (calls({"content": "Keeps bees."}, name="Memory", tokens=(90, 7)), "Nothing new.")
    with (
        ChatDouble(*script) as double,
        opened(tmp_path, "langgraph", {"langmem": llm(double)}) as system,
    ):
        write(system, "ada", session("I keep bees."), session("Hi."))
        assert system.take_usage("ada") == [Usage(90, 7), Usage(10, 2)]
        system.search("ada", "bees", 5, NOW)
        assert system.take_usage("ada") is None


def test_langmem_rewrites_and_deletes_in_place(tmp_path):
    def editing(name, **arguments):
        def reply(request):
            [id_] = re.findall(r"<instance id=(\w+)", str(request["messages"]))
            return calls({"json_doc_id": id_, **arguments}, name=name)

        return reply

    patch = {"op": "replace", "path": "/content", "value": "Lives in York."}
    script = (
        calls({"content": "Lives in Leeds."}, name="Memory"),
        editing("PatchDoc", planned_edits="Moved.", patches=[patch]),
        says("Nothing new."),
        editing("RemoveDoc"),
    )
    with ChatDouble(*script) as double:
        options = {"langmem": llm(double, enable_deletes=True)}
        with opened(tmp_path, "langgraph", options) as system:
            write(system, "ada", session("I live in Leeds."))
            [first] = system.memories("ada")
            write(system, "ada", session("I moved to York.", time=NOW), session("Hi."))
            assert system.memories("ada") == [replace(first, text=patch["value"], created_at=NOW)]
            write(system, "ada", session("Forget where I live."))
            assert system.memories("ada") == []


def test_what_fails_under_langmem_is_an_error_and_not_a_loss(theirs, tmp_path, monkeypatch):
    kept = theirs()
    script = (fails(429, retry_after=7), fails(401, f"Bad key {SECRET}"), remembers_each_turn)
    with ChatDouble(*script) as double:
        options = store("THEIRS", langmem=llm(double))
        with opened(tmp_path, "langgraph", options) as system:
            with pytest.raises(Transient) as busy:
                system.add("ada", session("I keep bees."))
            with no_key_is_logged(), pytest.raises(SystemFault, match="Bad key") as refused:
                system.add("ada", session("I keep bees."))
            monkeypatch.setattr(kept.embeddings, "embed_documents", lambda texts: 1 / 0)
            with pytest.raises(SystemFault, match="ZeroDivisionError"):
                system.add("ada", session("I keep bees."))
    assert busy.value.wait == 7
    assert SECRET not in str(refused.value)


def test_a_failure_after_a_users_first_session_is_an_error_after_one_request(tmp_path):
    failures = [
        (fails(429), Transient),
        (fails(500), Transient),
        (fails(401), SystemFault),
        (says(""), Transient),
        (calls('{"content": "Lives in', name="Memory"), Transient),
        (says("Ada lives", "length"), SystemFault),
        (says(None, refusal="No."), SystemFault),
    ]
    double = ChatDouble(remembers_each_turn, *(step for step, _ in failures), remembers_each_turn)
    with double, opened(tmp_path, "langgraph", {"langmem": llm(double)}) as system:
        write(system, "ada", session("I keep bees."))
        for count, (_, kind) in enumerate(failures, 2):
            with pytest.raises(SystemFault, match="LangMem's LLM failed") as fault:
                system.add("ada", session("I live in York.", id="s2"))
            assert (type(fault.value), len(double.requests)) == (kind, count)
        write(system, "ada", session("I live in York.", id="s2"))
        assert [it.text for it in system.memories("ada")] == ["I keep bees.", "I live in York."]


def test_a_store_that_matches_by_prefix_is_seen_to_leak(theirs, tmp_path):
    theirs(LikeSql)
    with opened(tmp_path, "langgraph", store("THEIRS")) as system:
        write(system, "u10", session("I keep bees."))
        assert [it.text for it in system.search("u1", "bees", 5, NOW)] == ["Ada: I keep bees."]
        system.optional("delete_user", "u1")
        assert len(system.memories("u10")) == 1


def test_the_doctor_fails_a_prefix_leak_and_clears_its_cure(team, monkeypatch):
    monkeypatch.setattr("memcheckup.doctor.crowding._MOST", 0)
    cured = store("by_words", namespace=["memories", "{user}", "items"])
    team.settings(version("v1", "langgraph", store("by_words")) + version("v2", "langgraph", cured))
    leaking, sound = (team.json("doctor", name) for name in ("v1", "v2"))
    assert (leaking.code, leaking.card["checks"]["isolation"]["status"]) == (1, "fail")
    assert "fixed label" in leaking.card["checks"]["isolation"]["cure"]
    assert (sound.code, sound.card["verdict"]) == (0, "pass")


def test_a_resumed_run_finds_langmems_dates_and_clean_up_takes_them(theirs, tmp_path):
    kept = theirs()
    with ChatDouble(remembers_each_turn) as double:
        options = store("THEIRS", langmem=llm(double))
        with opened(tmp_path, "langgraph", options) as system:
            write(system, "ada", session("I keep bees."))
        with opened(tmp_path, "langgraph", options) as resumed:
            assert [memory.created_at for memory in resumed.memories("ada")] == [THEN]
            resumed.optional("delete_user", "ada")
    assert [item.key for item in kept.search(())] == ["tea"]


def test_langsmith_traces_nothing_though_the_environment_asks(tmp_path, monkeypatch, request):
    from langsmith.utils import get_env_var, tracing_is_enabled

    tracers = []
    monkeypatch.setattr(
        "langchain_core.tracers.langchain.LangChainTracer.__init__",
        lambda self, **options: tracers.append(self) or 1 / 0,
    )
    with ChatDouble(remembers_each_turn) as double:
        monkeypatch.setenv("LANGSMITH_ENDPOINT", double.url)
        monkeypatch.setenv("LANGSMITH_TRACING", "true")
        get_env_var.cache_clear()
        request.addfinalizer(get_env_var.cache_clear)
        assert tracing_is_enabled()
        with opened(tmp_path, "langgraph", {"langmem": llm(double)}) as system:
            write(system, "ada", session("I keep bees."))
    assert (len(tracers), len(double.requests)) == (0, 1)
