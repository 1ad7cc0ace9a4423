import json
import subprocess
import sys
from datetime import timedelta

import planted
import pytest
from harness import WEEK, wait_for
from paths import SUPPORT

NEXT = WEEK + timedelta(days=7)
HALF = "[online]\ncanary_share = 0.5\n"


def without_tasks(team):
    """The agent has its own tests, and is most of a run's time."""
    suite = planted.suite()
    suite["users"] = [user | {"tasks": []} for user in suite["users"]]
    team.write("suite.json", json.dumps(suite))


def plan(team, *arguments):
    due = team.json("backfill", "--dry-run", *arguments).card["backfill"]["plan"]
    return [(item["version"], item.get("step") or item["week"], item["reason"]) for item in due]


def test_it_does_only_what_is_missing_or_stale_and_sends_no_alert(team, hook):
    without_tasks(team)
    team.settings(HALF, v1="never retires", v2=None)
    team("run", "v2", "--steps", "write,tasks")
    team("ingest", team.log("one.csv", repeating=60), team.log("two.csv", NEXT, repeating=60))
    team.settings(hook.setting + HALF + 'timezone = "Asia/Shanghai"', v1="never retires", v2=None)
    planted.CALLS.clear()
    changed = "its log rows or settings changed"
    assert plan(team, "--weeks", f"{NEXT + timedelta(days=2)}..") == [
        ("v1", "write", "missing"),
        ("v1", "retrieval", "missing"),
        ("v1", "tasks", "missing"),
        ("v2", "retrieval", "missing"),
        ("v2", str(NEXT), changed),
    ]
    assert planted.CALLS == []

    result = team.json("backfill")
    assert (result.code, plan(team)) == (1, [])
    assert len(list(team.store.glob("results/write_quality/v2/*"))) == 1
    planted.CALLS.clear()
    assert (team("backfill").code, planted.CALLS) == (1, [])
    team("run", "v1", "--steps", "tasks")
    assert hook.messages == []

    team.settings(HALF + 'timezone = "Asia/Shanghai"', v1=None, v2=None)
    assert {(v, why) for v, _, why in plan(team)} == {("v1", "the system changed")}


def test_it_goes_on_past_a_version_that_fails(team):
    without_tasks(team)
    team.write("dies.py", "def build():\n    raise OSError('no such index')\n")
    team.settings(
        '[versions.a]\nsystem = "python:gone:build"\n[versions.b]\nsystem = "python:dies:build"\n'
        '[versions.c]\nsystem = "python:planted:build"\n'
    )
    result = team.json("backfill")
    assert (result.code, list(result.card["backfill"]["errors"])) == (4, ["a", "b"])
    verdicts = [version["verdict"] for version in result.card["versions"].values()]
    assert verdicts == ["inconclusive", "inconclusive", "pass"]


@pytest.mark.parametrize("weeks", ["03/02/2026", "2026-03-09..2026-03-02", ""])
def test_a_bad_range_is_refused(team, weeks):
    team.settings(v1=None)
    team("backfill", "--weeks", weeks).assert_refused("--weeks")


def git(*arguments):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *who, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("way", ["PYTHONPATH", "an installed copy", "the adapter"])
def test_a_ref_never_runs_todays_code(team, monkeypatch, way):
    body = (SUPPORT / "planted.py").read_text() + "\n\ndef make():\n"
    backend = team.folder / "backend"
    prelude = f"import sys\nsys.path.insert(0, {str(backend)!r})\n" if way == "the adapter" else ""
    team.write("adapter.py", prelude + "from engine import make\n")
    team.write("backend/engine.py", body + "    return Sound('ranks second')\n")
    git("init"), git("add", "adapter.py", "backend"), git("commit", "-m", "first")
    today = team.write("backend/engine.py", body + "    return Sound()\n")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    if way == "PYTHONPATH":
        monkeypatch.setenv("PYTHONPATH", str(backend))
    elif way == "an installed copy":
        site = next(team.folder.glob("env/lib/*/site-packages"))
        team.write(site / "engine.py", today.read_text())
        team.write(
            site / "engine-1.dist-info/direct_url.json", json.dumps({"url": backend.as_uri()})
        )
    team.settings('[versions.old]\nsystem = "python:adapter:make"\nref = "HEAD"\npython = "env"')
    assert team.json("run", "old", "--steps", "retrieval").value("mrr") == 0.5


def test_old_code_runs_from_git_and_from_another_environment(team):
    body = (SUPPORT / "planted.py").read_text() + "\n\ndef make():\n    print('hello')\n"
    team.write("aging.py", body + "    return Sound('ranks second')\n")
    git("init"), git("add", "aging.py"), git("commit", "-m", "first"), git("tag", "first")
    team.write("aging.py", body + "    return Sound()\n")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bare"], check=True)
    system = 'system = "python:aging:make"\n'
    team.settings(
        f'[versions.old]\n{system}ref = "first"\n[versions.new]\n{system}'
        f'[versions.apart]\n{system}python = "bare"\n[versions.lost]\n{system}ref = "gone"\n'
    )
    steps = ("--steps", "write,retrieval")
    old, new, apart = (team.json("run", name, *steps) for name in ("old", "new", "apart"))
    assert (old.value("mrr"), new.value("mrr")) == (0.5, 1)
    quality = [name for name in new.only["metrics"] if "latency" not in name]
    assert [apart.value(name) for name in quality] == [new.value(name) for name in quality]
    team("run", "lost").assert_refused("checkup.toml, line", "git cannot find this ref")


def test_a_hosted_process_that_dies_is_a_crash_and_not_a_score(team):
    team.write("quits.py", "import os\nclass Q:\n    add = search = lambda *a: os._exit(7)\n")
    team.settings(f'[versions.v1]\nsystem = "python:quits:Q"\npython = "{sys.executable}"')
    result = team("run", "v1")
    assert (result.code, "with code 7" in result.err) == (4, True)


def figures(team):
    cards = team.json("card").card["versions"]
    return {
        name: (card["weeks"], {k: m for k, m in card["metrics"].items() if "latency" not in k})
        for name, card in cards.items()
    }


def test_after_kills_and_two_at_once_the_store_equals_a_clean_runs(team):
    without_tasks(team)
    logs = team.log("one.csv", repeating=30), team.log("two.csv", NEXT)
    team.settings(HALF, top='store = "clean"', v2=None)
    (team.folder / "clean").mkdir()
    (team.folder / "clean/cache").symlink_to(team.store / "cache")
    team("ingest", *logs), team("backfill")
    clean = figures(team)

    team.settings(HALF, v2=None)
    for command, moment in (
        (("ingest", *logs), "logs/days/*/*"),
        (("ingest", *logs), "results/online_metrics/v2/*/*/start.json"),
        (("backfill",), "results/write_quality/v2/*/*.parquet"),
    ):
        process = team.spawn(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(lambda moment=moment: any(team.store.glob(moment)), moment, every=0.005)
        process.kill()
        process.wait()
        opened = team.json("card")
        assert (opened.code, opened.only["verdict"] == "pass") == (0, False)
    both = [
        team.spawn(*command, stdout=subprocess.DEVNULL)
        for command in (("backfill",), ("ingest", *logs))
    ]
    assert all(process.wait() in (0, 1, 3) for process in both)
    assert figures(team) == clean
