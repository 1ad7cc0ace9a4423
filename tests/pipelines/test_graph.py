"""The Dagster definitions, and what they record."""

import json
import os
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import dagster as dg
import planted
import polars as pl
import pytest
from dagster._core.definitions.data_version import CachingStaleStatusResolver
from dagster._core.definitions.partitions.context import partition_loading_context
from dagster._core.loader import LoadingContextForTest
from harness import WEEK
from ticking import Daemon

from memcheckup.assets.alerts import Notifier
from memcheckup.assets.health_card import build
from memcheckup.assets.names import Names, parse_partition
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.pipelines.definitions import build_definitions
from memcheckup.pipelines.instance import bury_killed_runs, open_instance
from memcheckup.steps import ASSET_NAMES
from memcheckup.weeks import last_ended

HALF = "[online]\ncanary_share = 0.5\n"


@pytest.fixture
def instance(team):
    team.settings()
    suite = planted.suite()
    team.write("suite.json", json.dumps({"users": [u | {"tasks": []} for u in suite["users"]]}))
    with open_instance(Project.open(team.folder / "checkup.toml")) as opened:
        yield opened


def definitions(team):
    return build_definitions(team.folder / "checkup.toml")


def unsynced(loaded, instance, partitions):
    """What Dagster's UI shows as missing or stale."""
    graph = loaded.resolve_asset_graph()
    resolver = CachingStaleStatusResolver(instance, graph, LoadingContextForTest(instance))
    with partition_loading_context(dynamic_partitions_store=instance):
        return {
            (key, step)
            for key, step in partitions
            if resolver.get_status(dg.AssetKey(ASSET_NAMES[step]), key).value != "FRESH"
        }


def evaluations(instance):
    runs = instance.get_runs()
    kind = dg.DagsterEventType.ASSET_CHECK_EVALUATION
    logs = [log for run in runs for log in instance.all_logs(run.run_id, of_type=kind)]
    return [log.dagster_event.event_specific_data for log in logs]


def test_the_graph_loads_without_settings(tmp_path):
    loaded = build_definitions(tmp_path / "checkup.toml")
    dg.Definitions.validate_loadable(loaded)
    parents = {
        spec.key.path[0]: {dep.asset_key.path[0] for dep in spec.deps}
        for spec in loaded.resolve_all_asset_specs()
    }
    offline = {"write_quality", "retrieval_quality", "task_gain"}
    inputs = {"suite", "memory_system", "test_settings"}
    assert parents == {
        **{name: set() for name in (*inputs, "agent", "log_files")},
        "write_quality": inputs,
        "retrieval_quality": {"write_quality", *inputs},
        "task_gain": {"retrieval_quality", "agent", *inputs},
        "logged_week": {"log_files"},
        "online_events": {"logged_week"},
        "online_metrics": {"online_events", "logged_week"},
        "breakdowns": offline,
        "soak": {"memory_system"},
        "audit": set(),
        "experiments": {"agent", *inputs},
        "health_card": {*offline, "online_metrics", "breakdowns", "soak", "experiments", "audit"},
    }
    steps = loaded.resolve_assets_def("task_gain")
    assert (steps.can_subset, {key.path[0] for key in steps.keys}) == (True, offline)


def test_one_command_is_one_run_and_builds_one_card(team, instance, monkeypatch):
    monkeypatch.setenv("OUR_API_KEY", "sk-0123456789abcdef")
    team.settings('[versions."sk-0123456789abcdef"]\nsystem = "python:planted:build"')
    built, read = [], build.read_steps
    monkeypatch.setattr(build, "read_steps", lambda *given: built.append(1) or read(*given))
    assert team("run", "sk-0123456789abcdef", "--steps", "write,retrieval").code == 0
    [run] = instance.get_runs()
    said = [log.user_message for log in instance.all_logs(run.run_id) if not log.dagster_event]
    assert len(built) == 1
    assert any("writing sessions" in line for line in said)
    assert not any("0123456789abcdef" in line for line in said)
    made = {key.path[0] for key in instance.get_asset_keys()}
    assert "health_card" in made
    assert not instance.get_materialized_partitions(dg.AssetKey("task_gain"))


def test_only_the_card_asset_publishes_and_the_card_reads_the_breakdowns(team, instance):
    suite = planted.suite()
    for user in suite["users"]:
        user["queries"][0]["tags"] = ["first"]
    team.write("suite.json", json.dumps(suite))
    team.settings(v1=None)
    Names().register(instance, ["v1"], [])
    job = definitions(team).resolve_job_def("offline_checkup")

    def materialize(*assets):
        keys = list(map(dg.AssetKey, assets))
        job.execute_in_process(instance=instance, partition_key="v1", asset_selection=keys)

    materialize("retrieval_quality", "breakdowns")
    assert not list(team.store.glob("card*"))
    path = team.store / "breakdowns/v1.parquet"
    about = {k: v for k, v in pl.read_parquet_metadata(path).items() if k != "ARROW:schema"}
    pl.read_parquet(path).with_columns(n=77).write_parquet(path, metadata=about)
    materialize("health_card")
    card = json.loads((team.store / "card.json").read_text())["versions"]["v1"]
    slices = [
        one for dimension in card["breakdowns"]["slices"].values() for one in dimension.values()
    ]
    assert {figure["n"] for one in slices for figure in one.values()} == {77}


def test_dagster_and_a_dry_run_agree_on_what_is_stale(team, instance):
    team.settings(HALF, v2=None)
    team("run", "v2"), team("ingest", team.log("a.csv"))
    later = WEEK + timedelta(weeks=5)
    every = [("v2", step) for step in ("write", "retrieval", "tasks")]
    every += [(f"v2|{week}", "online") for week in (WEEK, later)]
    team("ingest", team.log("b.csv", later))

    def both():
        loaded = definitions(team)
        Daemon(loaded, instance).tick("new_versions")
        plan = team.json("backfill", "--dry-run").card["backfill"]["plan"]
        due = {("v2", p["step"]) if "step" in p else (f"v2|{p['week']}", "online") for p in plan}
        assert unsynced(loaded, instance, every) == due
        return len(due)

    assert both() == 0
    team("run", "v2", "--steps", "write")
    assert both() == 0
    team.settings(HALF + "[tasks]\nsample = 7", v2=None)
    assert both() == 1
    team.settings(HALF, v2="ranks second")
    assert both() == 3
    Project.open(team.folder / "checkup.toml").logs.ingest([team.log("c.csv", later, users=101)])
    assert both() == 4
    team("backfill")
    assert both() == 0


def test_a_team_can_give_its_own_system_agent_and_notifier(team, instance):
    team.write("suite.json", json.dumps({"users": planted.suite()["users"][:1]}))
    team.settings(v1=None)
    Names().register(instance, ["v1"], [])
    sent, asked = [], []
    own = {
        "system": SimpleNamespace(
            build=lambda version: planted.build(fault="ranks second"), revision=lambda version: "7"
        ),
        "agent": SimpleNamespace(
            reply=lambda prompt, memories: asked.append(prompt) or "I do not know.", revision="a"
        ),
        "notifier": SimpleNamespace(send=lambda title, body: sent.append(title)),
    }
    loaded = build_definitions(team.folder / "checkup.toml", resources=own)
    job = loaded.resolve_job_def("offline_checkup")
    job.execute_in_process(instance=instance, partition_key="v1")
    card = json.loads((team.store / "card.json").read_text())["versions"]["v1"]
    assert {step["state"] for step in card["steps"].values()} == {"done"}
    assert (card["metrics"]["mrr"]["value"], card["metrics"]["task_success"]["value"]) == (0.5, 0)
    Notifier(Project(Project.open(team.folder / "checkup.toml").settings, **own)).crash("v1")
    assert asked and "v1" in sent[-1]
    with pytest.raises(InputError, match="notifier"):
        build_definitions(team.folder / "checkup.toml", resources={"notifer": 1})


def test_checks_are_partitioned_and_assets_carry_their_figures(team, instance):
    team.settings(HALF, v1="ranks second", v2=None)
    team("run", "v1", "--steps", "retrieval"), team("run", "v2", "--steps", "retrieval")
    team("ingest", team.log("log.csv", repeating=60))
    found = {(e.check_name, e.partition): e for e in evaluations(instance)}
    assert (found["ndcg_at_k", "v1"].passed, found["ndcg_at_k", "v2"].passed) == (False, True)
    assert found["ndcg_at_k", "v1"].severity == dg.AssetCheckSeverity.ERROR
    assert not found["repeat_question_rate", f"v2|{WEEK}"].passed
    assert ("completion_rate", f"v2|{WEEK}") not in found, "the log cannot exercise this line"
    users = pl.read_parquet(team.store / f"logs/weeks/v2/{WEEK}/users.parquet")
    assert (len(users), users["rows"].sum()) == (200, 400)
    latest = instance.get_latest_materialization_event(dg.AssetKey("retrieval_quality"))
    shown = {key: item.value for key, item in latest.asset_materialization.metadata.items()}
    assert (shown["ndcg_at_k"], shown["dagster/row_count"], shown["verdict"]) == (
        1,
        32 + 56,
        "pass",
    )
    assert "queries.latency_ms" in [
        column.name for column in shown["dagster/column_schema"].columns
    ]
    assert instance.get_materialized_partitions(dg.AssetKey("health_card")) == {"v1", "v2"}


def test_a_backfill_from_the_ui_skips_what_is_current_and_sends_no_alert(team, instance, hook):
    team.settings(hook.setting, v1="ranks second")
    Names().register(instance, ["v1"], [])
    job = definitions(team).resolve_job_def("offline_checkup")
    for _ in range(2):
        job.execute_in_process(
            instance=instance, partition_key="v1", tags={"dagster/backfill": "b"}
        )
    assert sum(call[0] == "add" for call in planted.CALLS) == 16
    assert (team.json("card").only["verdict"], hook.messages) == ("fail", [])


def test_the_schedule_runs_active_versions_and_the_week_and_misses_logs(team, instance, hook):
    extra = f'active = false\n{HALF}{hook.setting}[logs]\npaths = ["logs"]'
    team.settings(extra, v2=None, retired=None)
    daemon, week = Daemon(definitions(team), instance), last_ended("UTC")
    assert not daemon.follow(daemon.tick("weekly"), "weekly_checkup")
    assert daemon.launched == [("weekly_checkup", None), ("weekly_checkup", "v2")]
    [alert] = hook.messages
    assert f"week of {week}" in alert["title"]
    assert "No log rows" in alert["message"]

    team.log("logs/late.csv", week, repeating=0)
    team.write("logs/broken.csv", "a,b\n1,2\n")
    [failed] = daemon.follow(daemon.tick("weekly"), "weekly_checkup")
    assert daemon.launched[4:] == [("online_checkup", f"v2|{week}"), ("offline_checkup", "v2")]
    card = json.loads((team.store / "card.json").read_text())["versions"]
    assert (list(card), card["v2"]["covers"]) == (["v2"], ["write", "retrieval", "tasks", "online"])
    assert len(list(team.store.glob("results/write_quality/v2/*"))) == 2
    assert "Recovered: a week with no logs." in hook.messages[1]["message"]
    announce_failure(daemon.loaded, instance, instance.get_run_by_id(failed))
    assert "could not finish" in hook.messages[2]["message"]

    team("ingest", team.log("logs/other.csv"))
    assert len(hook.messages) == 3, "the broken file is still unread"
    (team.folder / "logs/broken.csv").unlink()
    team("ingest", "logs")
    assert "Recovered: a run that could not finish." in hook.messages[3]["message"]


def test_a_canary_that_vanishes_is_announced(team, hook):
    team.settings(HALF + hook.setting, v2=None)
    week = last_ended("UTC")
    logs = team.log("a.csv", week - timedelta(days=7)), team.log("b.csv", week, "control")
    team("ingest", *logs)
    Notifier(Project.open(team.folder / "checkup.toml")).logs(weekly=True)
    [alert] = hook.messages
    assert "v2 had rows the week before, and has none" in alert["message"]


def test_the_sensors_ask_once_for_what_is_new(team, instance):
    team.settings('[logs]\npaths = ["logs"]', v1=None, v2=None)
    team("run", "v1", "--steps", "write")
    tick = Daemon(definitions(team), instance).tick
    assert not tick("next_steps"), "a command makes its own card"
    assert [request.partition_key for request in tick("new_versions")] == ["v2"]
    log = team.log("logs/a.csv")
    os.utime(log, (0, 0))
    [request] = tick("new_logs")
    assert request.run_config["ops"]["log_files"]["config"]["paths"] == [str(log)]
    assert not tick("new_logs")
    os.utime(log, (9, 9))
    assert tick("new_logs")


def announce_failure(loaded, instance, run):
    [failure] = instance.all_logs(run.run_id, of_type=dg.DagsterEventType.RUN_FAILURE)
    context = dg.build_run_status_sensor_context(
        "crashed_runs",
        failure.dagster_event,
        instance,
        run,
    )
    loaded.resolve_sensor_def("crashed_runs")(context.for_run_failure())


def test_a_killed_run_is_buried_and_announced(team, instance, hook):
    team.settings(hook.setting, v1=None)
    loaded = definitions(team)
    run = instance.add_run(
        dg.DagsterRun(
            "offline_checkup", status=dg.DagsterRunStatus.STARTED, tags={"dagster/partition": "v1"}
        )
    )
    os.utime(team.write(f".memcheckup/locks/run-{run.run_id}.lock", ""), (0, 0))
    bury_killed_runs(Project.open(team.folder / "checkup.toml"), instance)
    announce_failure(loaded, instance, run)
    [alert] = hook.messages
    assert ("v1" in alert["title"], run.run_id in alert["message"]) == (True, True)


def test_task_gain_is_charted_from_week_to_week(team):
    team.settings(v1=None)
    team("run", "v1", "--steps", "tasks")
    [start] = team.store.glob("results/task_gain/v1/*/start.json")
    earlier = json.loads(start.read_text()) | {"observed": str(datetime(2026, 3, 4, tzinfo=UTC))}
    start.write_text(json.dumps(earlier))
    team.settings(v1="stores nothing")
    first, second = team.json("run", "v1", "--steps", "tasks").only["history"]
    assert (first["week"], first["task_gain"]["value"] > 0.3) == (str(WEEK), True)
    assert (second["task_gain"]["value"], first["fingerprint"] != second["fingerprint"]) == (
        0,
        True,
    )


@pytest.mark.parametrize("key", ["../x", "v1|2026-03-03", "v1|../x", ""])
def test_a_partition_key_cannot_name_a_path(key):
    with pytest.raises(InputError):
        parse_partition(key)


def test_a_bad_cron_line_is_refused(team):
    team.settings('[schedule]\ncron = "mondays"')
    team("ui").assert_refused("checkup.toml, line 4", "cron")
