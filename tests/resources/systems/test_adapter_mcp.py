import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import manual
import planted
import psutil
import pytest
from adapter_contract import NOW, Contract, new_user, opened, session, version, write
from harness import free_port
from mcp_server import on_http
from memory_server import MemoryServer
from paths import SUPPORT
from word_memory import WordMemory

from memcheckup import Edge
from memcheckup.errors import CheckupError, InputError
from memcheckup.resources.calls import retries
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient
from memcheckup.resources.systems.adapters.http import adapter as http
from memcheckup.resources.systems.adapters.mcp import adapter as mcp

SERVER_MEMORY = "@modelcontextprotocol/server-memory"
NOTES = {
    "add": {"tool": "remember", "per": "turn", "arguments": {"note": "{text}"}},
    "search": {
        "tool": "recall",
        "arguments": {"about": "{query}"},
        "pattern": r"- \[(?P<id>\d+)\] (?P<text>.+)",
        "empty_if": "Nothing comes to mind",
    },
}


def stdio(factory, *more):
    return [sys.executable, str(SUPPORT / "mcp_server.py"), factory, *more]


def running(mark):
    found = []
    for child in psutil.Process().children(recursive=True):
        if child.status() != psutil.STATUS_ZOMBIE and mark in " ".join(child.cmdline()):
            found.append(child)
    return found


@pytest.fixture(scope="module")
def server_memory(tmp_path_factory):
    """The command that starts the reference server."""
    if not (shutil.which("node") and (npm := shutil.which("npm"))):
        pytest.skip("the reference memory server needs node and npm")
    folder = tmp_path_factory.mktemp("npm")
    flags = ("--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
    subprocess.run([npm, "install", *flags, f"{SERVER_MEMORY}@2026.8.31"], check=True)
    return ["node", str(folder / "node_modules" / SERVER_MEMORY / "dist/index.js")]


@pytest.fixture(scope="module")
def served():
    """A server's URL, and the statuses with which it will refuse its next requests."""
    refusals = []

    def gate(headers):
        if headers.get(b"authorization") == b"Bearer wrong":
            return 401
        return refusals.pop() if refusals else None

    with on_http(WordMemory(), gate) as url:
        yield url, refusals


class TestProtocolOnHttp(Contract):
    @pytest.fixture(scope="class")
    @classmethod
    def system(cls, served, tmp_path_factory):
        with opened(tmp_path_factory.mktemp("mcp"), "mcp", {"url": served[0]}) as driver:
            yield driver

    def test_the_tools_show_its_abilities(self, system):
        assert system.has("delete_user")
        assert not system.has("wait_until_indexed") and not system.has("answer")

    @pytest.mark.parametrize(
        ("status", "kind", "untouched"),
        [(429, Transient, True), (503, Transient, False), (504, TimedOut, False)],
    )
    def test_a_passing_status_keeps_its_retry_after(self, system, served, status, kind, untouched):
        served[1].append(status)
        with pytest.raises(Transient, match=str(status)) as refused:
            system.add(new_user(), session("Hello."))
        assert (refused.type, refused.value.wait, refused.value.untouched) == (kind, 7, untouched)
        assert system.memories(new_user()) == []


class TestReferenceServer(Contract):
    dates = sources = False

    @pytest.fixture(scope="class")
    @classmethod
    def system(cls, server_memory, tmp_path_factory):
        options = {"command": server_memory, "preset": "server-memory"}
        with opened(tmp_path_factory.mktemp("mcp"), "mcp", options) as driver:
            yield driver
        assert running(server_memory[1]) == []
        assert not list(tmp_path_factory.getbasetemp().glob("npm*/**/memory.jsonl"))

    def test_writes_from_several_threads_are_all_kept_once(self, system):
        users = [new_user() for _ in range(8)]
        with ThreadPoolExecutor(system.workers(8)) as pool:
            list(pool.map(lambda user: system.add(user, session("I knit.")), users * 2))
        assert [len(system.memories(user)) for user in users] == [1] * 8

    def test_the_adapter_does_not_improve_on_its_search(self, system):
        user = new_user()
        write(system, user, session("I play the oboe."))
        assert system.search(user, "Do I play the oboe?", 5, NOW) == []


def test_the_reference_servers_relations_can_be_mapped_to_links(server_memory, tmp_path):
    relation = {"from": "{speaker}", "relationType": "said", "to": "{text}"}
    entities = [
        {"name": it, "entityType": "thing", "observations": []} for it in ("{speaker}", "{text}")
    ]
    options = {
        "command": server_memory,
        "env": {"MEMORY_FILE_PATH": f"{tmp_path}/{{user}}.jsonl"},
        "add": [
            {"tool": "create_entities", "per": "turn", "arguments": {"entities": entities}},
            {"tool": "create_relations", "per": "turn", "arguments": {"relations": [relation]}},
        ],
        "search": {
            "tool": "search_nodes",
            "arguments": {"query": "{query}"},
            "results": "entities",
        },
        "edges": {
            "tool": "read_graph",
            "results": "relations",
            "fields": {"source": "from", "relation": "relationType", "target": "to"},
        },
    }
    with opened(tmp_path, "mcp", options) as driver:
        write(driver, "ann", session("I keep bees."))
        assert driver.edges("ann") == [Edge("Ada", "said", "I keep bees.")]
        assert not driver.has("summaries")


def test_a_server_with_no_users_gets_a_process_for_each(tmp_path):
    options = NOTES | {
        "command": stdio("word_memory:WordMemory", f"{tmp_path}/{{user}}"),
        "env": {"API_KEY": "sk-0123456789"},
    }
    with opened(tmp_path, "mcp", options) as driver:
        write(driver, "ann", session("I keep bees.", "I sell bees."))
        assert [(m.id, m.text) for m in driver.search("ann", "bees", 5, NOW)] == [
            ("0", "I keep bees."),
            ("1", "I sell bees."),
        ]
        assert driver.search("bob", "bees", 5, NOW) == []
        assert len(running(str(tmp_path))) == 2
        for query in ("die", "bees"):
            with pytest.raises(Transient, match=r"has ended.*out of memory, key \*\*\*"):
                driver.search("bob", query, 5, NOW)
    assert running(str(tmp_path)) == []


def test_tool_errors_plain_text_and_silence_are_faults(served, tmp_path):
    options = NOTES | {"url": served[0], "headers": {"X-User": "{user}"}}
    options["search"] = {"tool": "recall", "arguments": {"about": "{query}"}}
    with opened(tmp_path, "mcp", options, "[calls]\ntimeout = 2") as driver:
        for query, kind, words in (
            ("fail: bad filter", SystemFault, "'recall' failed.*bad filter"),
            ("fail: rate limit reached", Transient, "rate limit"),
            ("bees", SystemFault, "plain text.*Set search.pattern"),
            ("hang", TimedOut, "no reply"),
        ):
            with pytest.raises(SystemFault, match=words) as fault:
                driver.search("ann", query, 5, NOW)
            assert isinstance(fault.value, kind)
            assert isinstance(fault.value, Transient) == (kind is not SystemFault)


ADD = {"tool": "remember", "per": "turn", "arguments": {"note": "{user} {text}"}}
ASK = {"user": "{user}", "query": "{query}", "k": "{k}", "now": "{now}"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"add": ADD, "search": {"tool": "serch", "arguments": ASK}}, "Did you mean 'search'"),
        (
            {"add": ADD, "search": {"tool": "search", "arguments": ASK | {"limit": "{k}"}}},
            "no argument 'limit'",
        ),
        (
            {"add": ADD, "search": {"tool": "search", "arguments": {"query": "{user} {query}"}}},
            "needs the argument 'user'",
        ),
        (NOTES, "whose session"),
        ({"command": ["node"]}, "either `command`"),
        ({"env": {"A": "b"}}, "`env` goes with `command`"),
    ],
)
def test_a_bad_mapping_is_refused_before_any_write(served, tmp_path, options, words):
    whole = {"url": served[0]} | options
    with pytest.raises(InputError, match=words), opened(tmp_path, "mcp", whole):
        pass


def test_a_server_that_cannot_be_reached(served, tmp_path, monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    for options, code, words in (
        ({"command": ["no-such-program"]}, 2, "cannot be started"),
        ({"command": [sys.executable, "-c", "exit('no licence')"]}, 4, "no licence"),
        ({"url": f"http://127.0.0.1:{free_port()}/mcp"}, 4, "no connection"),
        ({"url": served[0] + "-wrong"}, 4, "404.*Check `url`"),
        ({"url": served[0], "headers": {"Authorization": "Bearer wrong"}}, 4, "401.*`headers`"),
    ):
        with pytest.raises(CheckupError, match=words) as error, opened(tmp_path, "mcp", options):
            pass
        assert error.value.exit_code == code


def test_one_system_scores_the_same_as_a_class_over_http_and_over_mcp(team):
    def quality(name):
        metrics = team.json("run", name).card["versions"][name]["metrics"]
        return {id_: m for id_, m in metrics.items() if "latency" not in id_}

    with MemoryServer(planted.Sound()) as server:
        over_http = version("over_http", "http", {"url": server.url})
        over_mcp = version("over_mcp", "mcp", {"command": stdio("planted:Sound")})
        team.settings(over_http + over_mcp, direct=None)
        direct, *others = map(quality, ("direct", "over_http", "over_mcp"))
    assert direct["retention"]["value"] == direct["consistency"]["value"] == 1
    assert 0 < direct["normalization_rate"]["value"] < 1 and direct["task_gain"]["value"] > 0
    assert others == [direct, direct]


def test_the_manual_names_every_option_and_its_examples_are_sound():
    page = manual.section("connect.md", "Services")
    contract = manual.section("connect.md", "Python")
    for model in (http.Options, http.HttpCall, mcp.Options, mcp.Tool, type(mcp.Options().fields)):
        assert [key for key in model.model_fields if f"`{key}`" not in page + contract] == []
    for block in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
        for entry in tomllib.loads(block)["versions"].values():
            options = {"http": http, "mcp": mcp}[entry["system"]].Options(**entry["options"])
            if options.mapped:
                options.check(getattr(options, "per_user", False))
