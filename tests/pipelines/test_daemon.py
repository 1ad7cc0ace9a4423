"""`memcheckup ui`: the real Dagster daemon and web server, on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess

import browser
import dagster as dg
import planted
from harness import free_port, wait_for

from memcheckup.assets.project import Project
from memcheckup.pipelines.instance import open_instance
from memcheckup.weeks import last_ended

chromium, page = browser.chromium, browser.page


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def look_at_the_graph(page, origin):
    page.route("**/*", lambda r: r.continue_() if r.request.url.startswith(origin) else r.abort())
    page.goto(f"{origin}/assets")
    for name in ("audit", "breakdowns", "health_card"):
        page.get_by_text(name).first.wait_for(timeout=120_000)


def materialize_all(page, origin):
    page.goto(f"{origin}/asset-groups/")
    page.get_by_role("button", name="Materialize all").first.click(timeout=120_000)
    page.get_by_role("button", name="Launch backfill").click(timeout=120_000)
    page.get_by_text("Created backfill").wait_for(timeout=120_000)


def test_a_sensor_and_the_schedule_launch_work_and_one_alert_arrives(team, hook, request):
    suite = planted.suite()
    team.write("suite.json", json.dumps({"users": [u | {"tasks": []} for u in suite["users"]]}))
    # A busy machine must not be able to fail a latency line and send a second alert.
    line = {"column": "ndcg_at_k", "min_value": 0.8}
    lines = {"expectations": [{"type": "expect_column_values_to_be_between", "kwargs": line}]}
    team.write("lines/retrieval_quality.json", json.dumps(lines))
    team.settings(
        f'{hook.setting}[online]\ncanary_share = 0.5\n[logs]\npaths = ["logs"]\n'
        '[lines]\nfolder = "lines"\n[schedule]\ncron = "* * * * *"',
        v2=None,
    )
    team.write("assets/__init__.py", "raise RuntimeError('the team has its own assets')")
    project, port = Project.open(team.folder / "checkup.toml"), free_port()
    week = last_ended("UTC")
    os.utime(team.log("logs/week.csv", week, repeating=60), (0, 0))

    with (team.folder / "ui.log").open("w") as log, open_instance(project) as instance:

        def launchers():
            assert process.poll() is None, (team.folder / "ui.log").read_text()
            runs = instance.get_runs()
            assert not [run.job_name for run in runs if run.is_failure]
            done = [run.tags for run in runs if run.status == dg.DagsterRunStatus.SUCCESS]
            return {t.get("dagster/sensor_name") or t.get("dagster/schedule_name") for t in done}

        process = team.spawn(
            "ui", "--port", port, stdout=log, stderr=subprocess.STDOUT, start_new_session=True
        )
        try:
            wait_for(lambda: listening(port), "the web server")
            if shutil.which("chromium"):
                look_at_the_graph(request.getfixturevalue("page"), f"http://127.0.0.1:{port}")
            wanted = {"new_logs", "new_versions", "weekly", "next_steps"}
            wait_for(lambda: wanted <= launchers(), "the sensors and the schedule", 600, every=1)
            wait_for(lambda: hook.messages, "the alert", 600, every=1)
            if shutil.which("chromium"):
                materialize_all(request.getfixturevalue("page"), f"http://127.0.0.1:{port}")
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    [alert] = hook.messages
    assert f"v2, week of {week}" in alert["title"]
    assert "repeat_question_rate" in alert["message"]
