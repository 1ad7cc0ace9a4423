"""`edges` and `summaries` come through every kind of host and adapter unchanged."""

import ast
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from adapter_contract import THEN, opened, session, version, write
from doctor_systems import CLOCK
from linked import Linked
from mcp_server import on_http
from memory_server import PAGE, MemoryServer, Reply
from paths import SUPPORT
from word_memory import WordMemory

from memcheckup import Edge, Memory, contract
from memcheckup.doctor.examine import examine
from memcheckup.resources.hosting import host
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings import load_settings

MOVED = THEN + timedelta(days=30)


def assert_carried(driver):
    write(
        driver,
        "ada",
        session("My city is Leeds."),
        session("My city is 杭州.", id="s2", time=MOVED),
    )
    assert driver.edges("ada") == [
        Edge("ada", "city", "Leeds", ("s1:1",), MOVED),
        Edge("ada", "city", "杭州", ("s2:1",)),
    ]
    assert driver.summaries("ada")[0] == Memory("s1", "My city is Leeds.", ("s1:1",))
    assert (driver.edges("bob"), driver.summaries("bob")) == ([], [])


@pytest.mark.parametrize("kind", ["Linked", "Async"])
def test_in_this_process(tmp_path, kind):
    with opened(tmp_path, f"python:linked:{kind}", {}) as driver:
        assert_carried(driver)


def test_in_another_process(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(SUPPORT))
    monkeypatch.setattr(
        "adapter_contract.version", lambda *it: version(*it) + f"python = '{sys.executable}'\n"
    )
    with opened(tmp_path, "python:linked:Async", {}) as driver:
        assert_carried(driver)
    for module in (contract, host):
        ast.parse(Path(module.__file__).read_text(encoding="utf-8"), feature_version=(3, 8))


def test_over_http_with_every_page(tmp_path):
    with MemoryServer(Linked()) as server, opened(tmp_path, "http", {"url": server.url}) as driver:
        assert_carried(driver)
        write(driver, "eve", session(*(f"My thing{at} is red." for at in range(PAGE + 5))))
        assert len(driver.edges("eve")) == PAGE + 5


def test_over_mcp(tmp_path):
    with on_http(Linked()) as url, opened(tmp_path, "mcp", {"url": url}) as driver:
        assert_carried(driver)


@pytest.mark.parametrize("status", [404, 501])
def test_a_service_that_lacks_them_is_asked_once(tmp_path, status):
    def hook(request, work):
        return Reply(status, {}) if request.name == "edges" else work()

    server = MemoryServer(WordMemory(), hook)
    with server, opened(tmp_path, "http", {"url": server.url}) as driver:
        for user in ("ada", "bob"):
            write(driver, user, session("Hello."))
            with pytest.raises(UnsupportedError):
                driver.edges(user)
    assert [request.name for request in server.requests].count("edges") == 1


def test_a_mapped_api_names_the_path_that_is_wrong(tmp_path):
    link = {"head": {"name": "Ada"}, "type": "LIKES", "tail": {"name": "tea"}}
    with MemoryServer(hook=lambda request, work: Reply(200, {"links": [link]})) as server:
        fields = {"source": "head.name", "relation": "type", "target": "tail.name"}
        options = {
            "url": server.url,
            "fields": {"id": "uuid", "text": "content", "sources": "turns"},
            "add": {"path": "/{user}", "body": "{turns}"},
            "search": {"path": "/{user}/{query}"},
            "edges": {"path": "/{user}/graph", "results": "links", "fields": fields},
        }
        with opened(tmp_path, "http", options) as driver:
            assert driver.edges("ada") == [Edge("Ada", "LIKES", "tea")]
        fields["target"] = "tail"
        with opened(tmp_path, "http", options) as driver:
            with pytest.raises(SystemFault, match=r"edges\.fields\.target to one of .*'tail.name'"):
                driver.edges("ada")
            assert not driver.has("summaries")


@pytest.mark.parametrize(
    ("gives", "words"),
    [
        ("nothing", "list of Edge"),
        ("tuples", r"Edge\(source, relation, target\)"),
        ("no end", "not a str"),
        ("bad time", "last week"),
    ],
)
def test_malformed_links_are_a_fault(tmp_path, gives, words):
    system = opened(tmp_path, "python:linked:Malformed", {"gives": gives})
    with system as driver, pytest.raises(SystemFault, match=words):
        driver.edges("ada")


@pytest.mark.parametrize(
    ("system", "options", "status"),
    [
        ("linked:Linked", {}, "pass"),
        ("linked:Pooled", {}, "fail"),
        ("linked:Malformed", {"gives": "tuples"}, "fail"),
        ("word_memory:WordMemory", {}, None),
    ],
)
def test_the_doctor_reads_them(tmp_path, system, options, status):
    (path := tmp_path / "checkup.toml").write_text(version("v1", f"python:{system}", options))
    report = examine(SystemSpec.of(load_settings(path), "v1"), 55, CLOCK)
    assert (check := report.checks.get("structure")) is None or check.status == status
    assert (check is None) == (status is None) == bool(report.metrics["edge_precision"])
    assert report.verdict == (status or "pass")
