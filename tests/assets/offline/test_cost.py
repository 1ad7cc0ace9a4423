"""The time of writes, and the tokens and money that a system spends."""

import json
import shutil
import sys
from contextlib import closing

import planted
import polars as pl
import pytest
from adapter_contract import NOW, opened, session, version
from memory_server import MemoryServer, Reply
from paths import SUPPORT
from word_memory import WordMemory

from memcheckup import Usage
from memcheckup.assets import provenance
from memcheckup.assets.offline.recording.collect import Collector
from memcheckup.assets.offline.recording.record import key
from memcheckup.assets.offline.scoring import cost as scoring
from memcheckup.assets.offline.trial import Trial
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.metrics import cost

SPENT = ("write_tokens", "write_cost", "search_tokens", "search_cost")
PRICES = "input_price = 2\noutput_price = 10.0\n"
STEPS = ("--steps", "write,retrieval")


def spender(**options):
    return version("v1", "python:spending:Spender", options)


def recorded(team, settings, workers=1, prices=None):
    """The figures of the writes, and what each search spent, with no judging."""
    team.settings(settings)
    project = Project.open(team.folder / "checkup.toml")
    record = provenance.new_record(project, "v1")
    with closing(Trial(project, "v1", record, workers)) as trial:
        with closing(Collector(trial)) as collector:
            collector.gather(["write", "retrieval"])
        trial.record = provenance.records(project, "v1").open(record.id)
        tables = cost.priced(scoring.tables(trial), prices)
        searches = {
            trial.recorded(user, key("retrieval", query.id)).usage
            for user in project.suite.users
            for query in user.queries
        }
    return {m.id: m.measure.figure(tables) for m in cost.METRICS if m.step == "write"}, searches


def test_prices_apply_to_a_stored_run_and_what_is_unseen_has_no_row(team):
    team.settings(spender())
    first = team.json("run", "v1", *STEPS)
    assert [first.value(name) for name in SPENT] == [1200, None, 60, None]
    assert first.only["steps"]["write"]["errors"] == 0
    team("card", "--output", "card.html")
    page = (team.folder / "card.html").read_text("utf-8")
    assert "LLM tokens per write" in page and "Cost of 1,000" not in page

    team.settings(spender() + PRICES)
    priced = team.json("card", "--output", "card.html")
    assert {step["state"] for step in priced.only["steps"].values()} == {"done"}
    assert [priced.value(name) for name in SPENT] == pytest.approx([1200, 4, 60, 0.2])
    assert "Cost of 1,000 searches" in (team.folder / "card.html").read_text("utf-8")
    resumed = team.json("run", "v1", "--resume", *STEPS)
    assert resumed.only["metrics"] == priced.only["metrics"]


@pytest.mark.parametrize(("workers", "timed"), [(1, 15), (4, 3)])
def test_only_warm_writes_that_were_made_alone_are_timed(team, workers, timed):
    figures, searches = recorded(team, spender(cost=0.001), workers)
    assert figures["write_latency_p95_ms"].n == timed
    assert (figures["write_tokens"].value, figures["write_tokens"].n) == (1200, 16)
    assert figures["write_cost"].value == pytest.approx(2)
    assert searches == {Usage(50, 10, 0.001)}


def test_indexing_in_the_background_is_paid_for_and_timed_apart(team):
    figures, _ = recorded(team, spender(fault="background"))
    assert figures["write_tokens"].value == 1200
    assert (figures["indexing_latency_ms"].value >= 50, figures["indexing_latency_ms"].n) == (
        True,
        8,
    )


def test_a_system_in_another_python_reports_too(team):
    for name in ("spending.py", "word_memory.py"):
        shutil.copy(SUPPORT / name, team.folder)
    settings = spender() + f"python = {json.dumps(sys.executable)}\n"
    figures, searches = recorded(team, settings, prices=(2, 10))
    assert (figures["write_cost"].value, searches) == (pytest.approx(4), {Usage(50, 10)})


@pytest.mark.parametrize("fault", ["running total", "sometimes", "a dict", "negative", "nan"])
def test_a_faulty_report_is_not_measured_and_loses_no_write(team, fault):
    figures, _ = recorded(team, spender(fault=fault), prices=(2, 10))
    assert [figures[name].missing for name in SPENT[:2]] == ["system", "system"]
    assert figures["write_latency_p50_ms"].n == 15


def test_the_interval_of_a_cost_does_not_depend_on_the_currency():
    [measure] = [metric.measure for metric in cost.METRICS if metric.id == "write_cost"]
    tokens = [900 + 37 * (at % 11) for at in range(40)]
    rows = pl.DataFrame({"llm_tokens_in": tokens, "cluster": [str(at % 10) for at in range(40)]})
    rows = rows.with_columns(llm_tokens_out=0, error=None, hidden=None)
    small, large = (measure.figure(cost.priced({"writes": rows}, (it, 0))) for it in (0.01, 100))
    assert small.low < small.value < small.high
    assert small.value == pytest.approx(sum(tokens) / 40 * 1e-5)
    assert (small.low * 1e4, small.high * 1e4) == pytest.approx((large.low, large.high), rel=1e-4)


def test_a_service_reports_on_the_protocol_and_a_fixed_wait_is_no_measurement(team):
    def hook(request, work):
        reply, usage = work(), {"tokens_in": 300, "tokens_out": 20}
        return Reply(body={"usage": usage}) if request.name == "add" else reply

    with MemoryServer(planted.build(), hook) as server:
        figures, searches = recorded(
            team, version("v1", "http", {"url": server.url, "settle": 0.001})
        )
    assert (figures["write_tokens"].value, searches) == (320, {Usage()})
    assert figures["indexing_latency_ms"].missing == "system"


def test_usage_is_mapped_from_any_reply(tmp_path):
    def hook(request, work):
        return Reply(body={"hits": [], "bill": {"total": "41", "usd": 0.002}})

    usage = {"tokens_in": "bill.total", "cost": "bill.usd"}
    add = {"path": "/add", "per": "turn", "body": {"u": "{user}", "t": "{text}"}, "usage": usage}
    search = {"path": "/find", "body": {"u": "{user}", "q": "{query}"}, "results": "hits"}
    with MemoryServer(WordMemory(), hook) as server:
        options = {"url": server.url, "add": add, "search": search}
        with opened(tmp_path, "http", options) as system:
            system.add("ada", session("One.", "Two."))
            assert system.take_usage("ada") == [Usage(41, 0, 0.002)] * 2
            system.search("ada", "one", 5, NOW)
            assert system.take_usage("ada") is None


def test_one_price_without_the_other_is_refused(team):
    team.settings(spender() + "input_price = 2")
    with pytest.raises(InputError, match="both input_price and output_price"):
        Project.open(team.folder / "checkup.toml")
