"""The Dagster definitions, and what they record."""

import json
import os
from datetime import UTC, datetime, timedelta

import dagster as dg
import planted
import pytest
from harness import WEEK

from memcheckup.assets import partitions
from memcheckup.assets.health_card.alerts import Notifier
from memcheckup.assets.instance import bury_killed_runs, open_instance
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.pipelines.definitions import build_definitions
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
    assert parents == {
        "suite": set(),
        "write_quality": {"suite"},
        "retrieval_quality": {"write_quality"},
        "task_gain": {"retrieval_quality"},
        "log_files": set(),
        "online_events": {"log_files"},
        "online_metrics": {"online_events"},
        "breakdowns": offline,
        "soak": set(),
        "experiments": {"suite"},
        "health_card": {*offline, "online_metrics", "breakdowns", "soak", "experiments"},
    }


def test_checks_are_partitioned_and_assets_carry_their_figures(team, instance):
    team.settings(HALF, v1="ranks second", v2=None)
    team("run", "v1", "--steps", "retrieval"), team("run", "v2", "--steps", "retrieval")
    team("ingest", team.log("log.csv", repeating=60))
    found = {(e.check_name, e.partition): e for e in evaluations(instance)}
    assert (found["ndcg_at_k", "v1"].passed, found["ndcg_at_k", "v2"].passed) == (False, True)
    assert found["ndcg_at_k", "v1"].severity == dg.AssetCheckSeverity.ERROR
    assert not found["repeat_question_rate", f"v2|{WEEK}"].passed
    assert found["completion_rate", f"v2|{WEEK}"].severity == dg.AssetCheckSeverity.WARN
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
    partitions.register(instance, ["v1"], [])
    job = definitions(team).resolve_job_def("offline_checkup")
    for _ in range(2):
        job.execute_in_process(
            instance=instance, partition_key="v1", tags={"dagster/backfill": "b"}
        )
    assert sum(call[0] == "add" for call in planted.CALLS) == 16
    assert (team.json("card").only["verdict"], hook.messages) == ("fail", [])


def test_the_weekly_job_runs_active_versions_and_the_week_and_misses_logs(team, instance, hook):
    extra = f'active = false\n{HALF}{hook.setting}[logs]\npaths = ["logs"]'
    team.settings(extra, v2=None, retired=None)
    job = definitions(team).resolve_job_def("weekly_checkup")
    job.execute_in_process(instance=instance)
    [alert] = hook.messages
    week = last_ended("UTC")
    assert f"week of {week}" in alert["title"]
    assert "No log rows" in alert["message"]

    team.log("logs/late.csv", week, repeating=0)
    team.write("logs/broken.csv", "a,b\n1,2\n")
    assert not job.execute_in_process(instance=instance, raise_on_error=False).success
    card = team.json("card").card["versions"]
    assert (list(card), card["v2"]["covers"]) == (["v2"], ["write", "retrieval", "tasks", "online"])
    assert len(list(team.store.glob("results/write_quality/v2/*"))) == 2
    assert "could not finish" in hook.messages[1]["message"]
    assert "Recovered: a week with no logs." in hook.messages[2]["message"]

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
    loaded = definitions(team)

    def tick(name, cursor=None):
        context = dg.build_sensor_context(
            cursor=cursor, definitions=loaded, instance_ref=instance.get_ref()
        )
        return loaded.resolve_sensor_def(name).evaluate_tick(context)

    assert [request.partition_key for request in tick("new_versions").run_requests] == ["v2"]
    log = team.log("logs/a.csv")
    os.utime(log, (0, 0))
    first = tick("new_logs")
    [request] = first.run_requests
    assert request.run_config["ops"]["ingest_files"]["config"]["paths"] == [str(log)]
    assert not tick("new_logs", first.cursor).run_requests
    os.utime(log, (9, 9))
    assert tick("new_logs", first.cursor).run_requests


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
    [failure] = instance.all_logs(run.run_id, of_type=dg.DagsterEventType.RUN_FAILURE)
    context = dg.build_run_status_sensor_context(
        "crashed_runs", failure.dagster_event, instance, run
    )
    loaded.resolve_sensor_def("crashed_runs")(context.for_run_failure())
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
        partitions.parse(key)


def test_a_bad_cron_line_is_refused(team):
    team.settings('[schedule]\ncron = "mondays"')
    team("ui").assert_refused("checkup.toml, line 4", "cron")
