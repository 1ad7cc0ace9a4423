"""`memcheckup run` on a sound system, and on the same one with a fault planted in it."""

import json
import subprocess
from datetime import UTC, datetime

import planted
import polars as pl
import pytest

from memcheckup.metrics.catalog import OFFLINE

# A busy machine can stretch any call, and speed has a test of its own.
TIMED = {"latency_p50_ms", "latency_p95_ms"}
UNSEEN_COSTS = {"write_tokens", "write_cost", "search_tokens", "search_cost"}


def run(team, fault, steps="write,retrieval", **more):
    team.settings(v1=fault, **more)
    return team.json("run", "v1", "--steps", steps)


def test_a_sound_system_passes_with_every_figure_traced_to_rows(team):
    result = run(team, None, "write,retrieval,tasks")
    card = result.only
    assert (result.code, card["verdict"], card["diagnosis"]["layer"]) == (0, "pass", None)
    assert card["covers"] == ["write", "retrieval", "tasks"]
    assert list(card["metrics"]) == [metric.id for metric in OFFLINE]
    expected = {
        "retention": 1,
        "consistency": 1,
        "normalization_rate": 1 / 3,
        "store_precision": 1,
        "duplicate_rate": 0,
        "recall_at_k": 1,
        "precision_at_k": 0.2,
        "ndcg_at_k": 1,
        "mrr": 1,
        "context_precision": 1,
        "hit_rate": 1,
        "stale_rate": 0,
        "conflict_rate": 0,
        "freshness": 1,
        "leak_rate": 0,
        "abstention_rate": 1,
        "task_success": 1,
        "oracle_success": 1,
        "reuse_rate": 1,
        "wrong_recall_rate": 0,
        "strict_success": 1,
        "luck_rate": 0,
    }
    assert {name: result.value(name) for name in expected} == pytest.approx(expected)
    assert result.having("not_measured") == {
        "memory_harm",
        "decline_rate",
        "consultation_rate",
        "merge_trace_rate",
        "merge_conflict_rate",
        "edge_precision",
        "summary_trace_rate",
        "summary_agreement_rate",
        "indexing_latency_ms",
        *UNSEEN_COSTS,
    }
    for reading in card["metrics"].values():
        assert reading["value"] is None or reading["low"] <= reading["value"] <= reading["high"]
    rows = pl.read_parquet(team.store / card["steps"]["tasks"]["rows"] / "tasks.parquet")
    guessed = rows["baseline"].struct.field("right").mean()
    assert (len(rows), result.value("task_gain")) == (24, pytest.approx(1 - guessed))
    assert any("stands in" in note for note in result.card["notes"])
    assert team.json("card").only["metrics"] == card["metrics"]


def test_the_system_gets_new_users_the_suites_time_and_no_gold(team):
    run(team, None)
    first = list(planted.CALLS)
    kinds = [call[0] for call in first]
    assert kinds[:24] == ["add", "add", "memories"] * 8
    assert kinds[-8:] == ["delete_user"] * 8
    assert kinds.count("add") == 16
    assert first[0][2].time == datetime(2026, 1, 5, 10, tzinfo=UTC)
    assert {call[3] for call in first if call[0] == "search"} == {
        datetime(2026, 3, 3, 10, tzinfo=UTC)
    }
    assert "The user's" not in repr(first)
    planted.CALLS.clear()
    run(team, None, "retrieval")
    assert not {call[1] for call in first} & {call[1] for call in planted.CALLS}


def test_a_system_that_stores_nothing_fails(team):
    result = run(team, "stores nothing", "write,retrieval,tasks")
    diagnosis = result.only["diagnosis"]
    assert (result.code, diagnosis["layer"]) == (1, "write")
    assert diagnosis["causes"] == {"never stored": round(24 * (1 - result.value("task_success")))}
    assert result.having("fail") == {
        "retention",
        "consistency",
        "ndcg_at_k",
        "hit_rate",
        "task_gain",
    }
    assert (result.value("task_gain"), result.value("reuse_rate")) == (0, 0)


def test_a_system_that_always_raises_has_errors_and_no_wrong_answers(team, monkeypatch):
    monkeypatch.setenv("THE_KEY", "sk-very-secret")
    team.settings('options = { fault = "raises", api_key = "${THE_KEY}" }', v1=None)
    result = team.json("run", "v1")
    assert (result.code, result.only["verdict"]) == (3, "inconclusive")
    assert not result.having("pass") | result.having("fail")
    assert {(m["value"], m["n"]) for m in result.only["metrics"].values()} == {(None, 0)}
    assert result.only["metrics"]["task_success"]["errors"] == 24
    assert all(case["error"] for case in result.only["failing_cases"])
    assert "RuntimeError" in result.only["failing_cases"][0]["problem"]

    monkeypatch.setenv("PLANTED_OUTAGE", "1")
    crashed = team("run", "v1")
    assert crashed.code == 4
    shown = result.out + result.err + crashed.err
    kept = [path.read_bytes() for path in team.store.rglob("*") if path.is_file()]
    tables = [str(pl.read_parquet(path).rows()).encode() for path in team.store.rglob("*.parquet")]
    assert not any(b"sk-very-secret" in data for data in (shown.encode(), *kept, *tables))


def test_errors_are_left_out_of_the_figure_and_block_a_pass(team):
    team.settings('options = { fault = "some searches fail", broken_users = 1 }', v1=None)
    result = team.json("run", "v1", "--steps", "retrieval")
    ndcg = result.only["metrics"]["ndcg_at_k"]
    assert (ndcg["value"], ndcg["n"], ndcg["errors"], ndcg["status"]) == (1, 21, 3, "inconclusive")
    assert result.code == 3


def test_the_same_hit_five_times_gains_nothing(team):
    result = run(team, "repeats hits", "retrieval")
    ranking = [result.value(name) for name in ("recall_at_k", "precision_at_k", "ndcg_at_k", "mrr")]
    assert ranking == pytest.approx([1, 0.2, 1, 1])
    assert result.value("context_precision") == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("fault", "failed", "layer"),
    [
        ("never retires", {"consistency", "ndcg_at_k", "stale_rate", "conflict_rate"}, "write"),
        ("forgets employers", {"retention", "consistency", "ndcg_at_k", "hit_rate"}, "write"),
        ("leaks", {"leak_rate"}, "retrieval"),
        ("ranks past k", {"ndcg_at_k"}, "retrieval"),
        ("rewords", set(), None),
    ],
)
def test_each_fault_fails_its_own_lines(team, fault, failed, layer):
    result = run(team, fault)
    assert (result.having("fail") - TIMED, result.only["diagnosis"]["layer"]) == (failed, layer)
    assert bool(result.only["failing_cases"]) == bool(failed)


def test_an_old_value_marked_as_past_is_not_stale(team):
    result = run(team, "serves retired", "retrieval")
    assert [result.value(name) for name in ("stale_rate", "conflict_rate", "mrr")] == [0, 0, 0.5]


def test_a_memory_that_gives_an_old_value_as_past_is_neither_stale_nor_noise(team):
    result = run(team, "marks as past")
    names = ("consistency", "store_precision", "stale_rate")
    assert [result.value(name) for name in names] == [1, 1, 0]


def test_a_slow_system_fails_on_latency(team):
    result = run(team, "slow", "retrieval")
    assert "latency_p50_ms" in result.having("fail")
    assert result.value("latency_p50_ms") >= 90


def test_results_are_cut_at_the_token_budget(team):
    result = run(team, "ranks second", "retrieval", top="token_budget = 4")
    assert (result.value("recall_at_k"), result.value("context_tokens")) == (0, 4)


def test_what_a_system_cannot_show_is_not_measured(team):
    result = run(team, "cannot list")
    retention = result.only["metrics"]["retention"]
    assert (result.code, retention["status"], retention["value"]) == (3, "not_measured", None)
    assert "memories(user)" in retention["reason"]
    waive = '[lines]\nwaive = ["retention", "consistency", "normalization_rate"]'
    team.settings(waive, v1="cannot list")
    assert team.json("card").only["verdict"] == "pass"


def test_a_wrong_return_type_is_an_error_with_its_cure(team):
    result = run(team, "returns dicts", "retrieval")
    assert result.code == 3
    assert "Return Memory(id=" in result.only["failing_cases"][0]["problem"]


def test_an_async_system(team):
    team.settings('[versions.v1]\nsystem = "python:planted:Async"')
    result = team.json("run", "v1", "--steps", "retrieval")
    assert (result.code, result.value("ndcg_at_k")) == (0, 1)


def test_a_system_that_prints_leaves_the_json_alone(team):
    result = run(team, "prints", "retrieval")
    assert (result.card["format"], "chatter" in result.err) == (1, True)


def test_a_crashed_rerun_never_shows_the_earlier_pass(team, monkeypatch):
    assert run(team, None).code == 0
    monkeypatch.setenv("PLANTED_OUTAGE", "1")
    crashed = team("run", "v1", "--steps", "write,retrieval")
    assert (crashed.code, "Traceback" in crashed.err, "database is down" in crashed.err) == (
        4,
        False,
        True,
    )
    kept = json.loads((team.store / "card.json").read_text())["versions"]["v1"]
    for card in (team.json("card").only, kept):
        assert (card["verdict"], card["metrics"]) == ("inconclusive", {})
        assert {step["state"] for step in card["steps"].values()} == {"unfinished"}
    assert len(list(team.store.glob("results/write_quality/v1/*/facts.parquet"))) == 1


def test_a_changed_system_makes_earlier_steps_stale(team):
    team.write("mine_a.py", "from mine_b import build\n")
    team.write("mine_b.py", "from planted import build\n")
    team.settings('[versions.v1]\nsystem = "python:mine_a:build"')
    assert team("run", "v1", "--steps", "write").code == 0
    team.write("mine_b.py", "from planted import build  # edited\n")
    assert team("run", "v1", "--steps", "retrieval").code == 0
    card = team.json("card").only
    assert (card["verdict"], card["steps"]["write"]["state"]) == ("inconclusive", "stale")
    assert card["metrics"]["retention"]["status"] == "inconclusive"
    assert card["metrics"]["ndcg_at_k"]["status"] == "pass"


def test_versions_from_different_suites_are_not_shown_as_alike(team):
    team.settings(v1=None, v2=None)
    team("run", "v1", "--steps", "retrieval")
    team.write("suite.json", json.dumps(planted.suite(7)))
    team("run", "v2", "--steps", "retrieval")
    card = team.json("card").card
    assert "cannot be compared" in card["warnings"][0]
    assert [version["verdict"] for version in card["versions"].values()] == ["inconclusive", "pass"]


def test_a_one_user_suite_clusters_by_session_and_is_too_small(team):
    team.write("suite.json", json.dumps(planted.suite(1)))
    result = run(team, None)
    rows = pl.read_parquet(team.store / result.only["steps"]["write"]["rows"] / "facts.parquet")
    assert (result.code, set(rows["cluster"])) == (3, {"s1", "s2"})
    assert "leak_rate" in result.having("not_measured")
    assert "close to a user's whole store" in result.only["steps"]["retrieval"]["notes"][0]


@pytest.mark.parametrize(
    ("file", "text", "arguments", "words"),
    [
        ("suite.json", "", ["v1"], ["suite.json", "empty"]),
        ("checkup.toml", "k = ", ["v1"], ["checkup.toml, line 1", "TOML"]),
        ("x", "", ["v11"], ["no version 'v11'", "Did you mean 'v1'"]),
        ("x", "", ["v1", "--config", "gone.toml"], ["gone.toml", "memcheckup init"]),
        ("x", "", ["v1", "--steps", "retreival"], ["Did you mean 'retrieval'"]),
        ("x", "", ["v1", "--gate", "regression"], ["--against"]),
        ("x", "", ["v1", "--output", "card.pdf"], [".html"]),
        (
            "checkup.toml",
            '[versions.v1]\nsystem = "builtin:hybird"',
            ["v1"],
            ["line 2", "'builtin:hybrid'"],
        ),
        (
            "checkup.toml",
            '[versions.v1]\nsystem = "python:gone:build"',
            ["v1"],
            ["no module 'gone'"],
        ),
        ("checkup.toml", '[versions.v1]\nsystem = "python:planted:gone"', ["v1"], ["did not load"]),
        (
            "checkup.toml",
            '[versions.v1]\nsystem = "python:planted:Async"\noptions = {n = 1}',
            ["v1"],
            ["`options`"],
        ),
        (".memcheckup/format.json", '{"format": 99}', ["v1"], ["Upgrade memcheckup"]),
    ],
)
def test_bad_input_exits_2_with_one_message(team, file, text, arguments, words):
    team.settings(v1=None)
    team.write(file, text)
    team("run", *arguments).assert_refused(*words)


def test_a_model_that_cannot_be_loaded_is_no_silent_fallback(team):
    team.write("hollow/config.json", "{}")
    team.settings('[models]\nembedding = "hollow"', v1=None)
    result = team("run", "v1", "--steps", "write")
    assert (result.code, result.out) == (4, "")
    assert "The model 'hollow' could not be downloaded or loaded" in result.err


def test_a_damaged_result_is_named(team):
    rows = run(team, None, "retrieval").only["steps"]["retrieval"]["rows"]
    (team.store / rows / "queries.parquet").write_bytes(b"PAR1")
    result = team("card")
    assert (result.code, "queries.parquet: this stored result is damaged" in result.err) == (
        4,
        True,
    )


def test_an_edit_shows_as_stale_without_the_key_and_a_new_key_does_not(team, monkeypatch):
    def state(sort_key="time", engine="1"):
        team.write("src/the_engine.py", f"VERSION = {engine}\n")
        options = f'options = {{ api_key = "${{THE_KEY}}", sort_key = "{sort_key}" }}'
        team.settings(f'[versions.v1]\nsystem = "python:keyed:build"\n{options}')
        return team.json("card").only["steps"].get("retrieval", {}).get("state")

    monkeypatch.syspath_prepend(team.folder / "src")
    team.write("keyed.py", "import planted, the_engine\nbuild = lambda **_: planted.Sound()\n")
    monkeypatch.setenv("THE_KEY", "first-key")
    state()
    team("run", "v1", "--steps", "retrieval")
    monkeypatch.delenv("THE_KEY")
    assert [state(), state(sort_key="score"), state(engine="2")] == ["done", "stale", "stale"]
    team("run", "v1").assert_refused("THE_KEY is not set")
    monkeypatch.setenv("THE_KEY", "second-key")
    assert state() == "done"


def test_a_secret_is_blanked_in_the_rows_and_changes_no_verdict(team):
    team.settings('options = { api_key = "employer" }', v1=None)
    result = team.json("run", "v1", "--steps", "retrieval")
    rows = pl.read_parquet(
        team.store / result.only["steps"]["retrieval"]["rows"] / "queries.parquet"
    )
    assert (result.value("ndcg_at_k"), rows["results"][1][0]["text"]) == (1, "My *** is Nokia.")


def test_a_model_that_cannot_be_downloaded_is_named_with_the_cure(team, hook, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(team.folder / "empty"))
    monkeypatch.delenv("HF_HUB_CACHE", raising=False)
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hook.server_port}")
    team.settings('[versions.v1]\nsystem = "builtin:flat"')
    process = team.spawn("run", "v1", stderr=subprocess.PIPE)
    said = process.communicate()[1]
    assert (process.returncode, "Traceback" in said) == (4, False)
    assert "MiniLM-L12-v2' could not be downloaded" in said
    assert "set HF_ENDPOINT to a mirror" in said
