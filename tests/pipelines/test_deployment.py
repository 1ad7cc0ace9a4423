"""Beyond one machine: the store on S3, Dagster's instance in PostgreSQL, and judging on Dask."""

import json
import signal
import subprocess
import sys
import threading
import uuid
from contextlib import closing, contextmanager
from datetime import date

import polars as pl
import psycopg2
import pytest
import s3fs
import servers
from harness import free_port
from log_samples import ALWAYS
from upath import UPath

from memcheckup.assets import cluster
from memcheckup.assets.online.simulate import ARMS, simulate
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.resources.store import locks, storage

WEEK = date(2026, 11, 2)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("S3_LOGIN", servers.SECRET)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with servers.dask(tmp_path_factory.mktemp("dask")) as running:
        yield running


@pytest.fixture
def bucket(s3):
    return UPath(f"s3://checkups/{uuid.uuid4().hex}", **s3, use_listings_cache=False)


def on_s3(team, bucket, deploy="", secret="${S3_LOGIN}", endpoint=None, **faults):
    endpoint = endpoint or bucket.storage_options["endpoint_url"]
    options = f'endpoint_url = "{endpoint}", key = "{servers.KEY}", secret = "{secret}"'
    options += ", config_kwargs = { retries = { max_attempts = 0 } }"
    table = f'[deploy]\nlocal = ".memcheckup"\noptions = {{ {options} }}\n{deploy}'
    team.settings(table, f'store = "{bucket}"', **faults)


def week_of_logs(team):
    arms = {name: ARMS[name] for name in ("control", "v1")}
    rows = simulate(3, WEEK, weeks=1, users=60, share=0.4, arms=arms)
    rows.write_ndjson(team.folder / "week.jsonl")
    return "week.jsonl"


def figures(result):
    assert result.code in (0, 1, 3), result.err
    found = {name: m for name, m in result.only["metrics"].items() if "latency" not in name}
    assert sum(figure["value"] is not None for figure in found.values()) >= 9
    return found


def rows(team):
    """Every stored offline row, but for its time."""
    store = Project.open(team.folder / "checkup.toml").store
    return {
        name: table.drop("latency_ms", "indexing_ms", strict=False).to_dicts()
        for step in ("write", "retrieval", "tasks")
        for name, table in store.current(step, "v1").tables.items()
    }


def test_all_three_together_give_one_process_results_though_workers_are_killed(
    team, bucket, postgres, dask, monkeypatch
):
    log = week_of_logs(team)
    team.settings(top='store = "alone"', v1="leaks")
    (team.folder / "alone").mkdir()
    (team.folder / "alone/cache").symlink_to((team.store / "cache").resolve())
    alone = [figures(team.json("run", "v1")), figures(team.json("ingest", log)), rows(team)]
    assert alone[0]["leak_rate"]["value"] > 0

    monkeypatch.setenv("DATABASE", postgres)
    on_s3(team, bucket, f'dask = "{dask.address}"\npostgres = "${{DATABASE}}"', v1="leaks")
    lasting, spread = dask.add_worker(), []
    for command, task in ((("run", "v1"), 3), (("ingest", log), 1)):
        dask.doom(doomed := dask.add_worker(), task)
        before = dask.tasks_run()[lasting]
        spread.append(figures(team.json(*command)))
        assert dask.workers[doomed].wait(10) == -signal.SIGKILL
        assert dask.tasks_run()[lasting] >= before + 8
    assert [*spread, rows(team)] == alone

    with closing(psycopg2.connect(postgres)) as db, db.cursor() as cursor:
        cursor.execute("SELECT status, count(*) FROM runs GROUP BY status")
        assert cursor.fetchall() == [("SUCCESS", 4)]
        cursor.execute("SELECT event FROM event_logs UNION ALL SELECT run_body FROM runs")
        kept = [text.encode() for (text,) in cursor.fetchall()]
    kept += bucket.fs.cat(bucket.fs.find(bucket.path)).values()
    kept += [path.read_bytes() for path in team.store.rglob("*.yaml")]
    assert not any(
        word.encode() in text for text in kept for word in (servers.SECRET, servers.PASSWORD)
    )
    assert not (team.store / "results").exists()

    monkeypatch.setattr(cluster, "source_hash", lambda: "another")
    refused = team("run", "v1")
    assert refused.code == 4 and "another build of memcheckup" in refused.err
    assert team.json("card").only["verdict"] != "pass"
    dask.workers[lasting].kill()


def test_a_cluster_that_cannot_work_says_why(team, tmp_path_factory, monkeypatch):
    def run(address):
        team.settings(f'[calls]\ntimeout = 1\n[deploy]\ndask = "{address}"', v1=None)
        return team("run", "v1", "--steps", "retrieval")

    run("http://127.0.0.1").assert_refused("checkup.toml, line", "tcp://")
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.5)
    gone = run(f"tcp://127.0.0.1:{free_port()}")
    assert gone.code == 4 and "Check deploy.dask" in gone.err
    with servers.dask(tmp_path_factory.mktemp("empty")) as empty:
        idle = run(empty.address)
    assert idle.code == 4 and "has no workers" in idle.err
    assert "Traceback" not in gone.err + idle.err


def test_every_command_works_on_a_bucket_and_a_second_machine_sees_it(team, bucket):
    on_s3(team, bucket, v1="never retires")
    ran = team.json("run", "v1")
    assert ran.code == 1 and f"Card: {bucket}/card.html" in ran.err
    case = ran.only["failing_cases"][0]
    assert case["user"] in team(*case["explain"].split()[1:]).out
    assert figures(team.json("run", "v1", "--resume")) == figures(ran)
    assert team("review", "v1", "--output", "sheet.csv").code == 0
    sheet = pl.read_csv(team.folder / "sheet.csv", infer_schema=False)
    sheet.with_columns(label=pl.lit("1")).write_csv(team.folder / "sheet.csv")
    assert team("calibrate", "sheet.csv").code == 0
    assert team("soak", "v1", "--turns", 40).code in (0, 1, 3)
    assert len(storage.folders(bucket / "records/v1")) == 1

    here = team.json("card").only
    settings = (team.folder / "checkup.toml").read_text()
    team.write("checkup.toml", settings.replace('local = ".memcheckup"', 'local = "elsewhere"'))
    assert team.json("card").only == here
    assert here["steps"]["soak"]["state"] == "done" and here["trust"]["judges"]


def test_a_reader_between_any_two_writes_sees_a_whole_result(team, bucket, monkeypatch):
    on_s3(team, bucket, v1=None)
    assert team.json("run", "v1", "--steps", "retrieval").value("ndcg_at_k") == 1
    team("ingest", team.log("a.csv", version="v1", users=10))
    on_s3(team, bucket, v1="ranks second")
    seen, writing = [], storage.writing

    def look():
        project = Project.open(team.folder / "checkup.toml")
        current = project.store.current("retrieval", "v1")
        ndcg = current.tables["queries"]["ndcg"].mean() if current.done else "unfinished"
        seen.append((ndcg, project.logs.events(*ALWAYS).height))

    @contextmanager
    def watched(place):
        with writing(place) as scratch:
            yield scratch
        if not {"records", "locks"} & {*place.parts}:
            look()

    monkeypatch.setattr(storage, "writing", watched)
    worse = team.json("run", "v1", "--steps", "retrieval").value("ndcg_at_k")
    team("ingest", team.log("b.csv", version="v1", users=25))
    worse = pytest.approx(worse)
    assert list(dict.fromkeys(seen)) == [(1, 40), ("unfinished", 40), (worse, 40), (worse, 100)]


@pytest.mark.parametrize("wrong", ["secret", "endpoint", "bucket"])
def test_a_bucket_out_of_reach_is_an_error_and_never_an_empty_store(
    team, bucket, wrong, monkeypatch
):
    monkeypatch.setattr(s3fs.S3FileSystem, "retries", 1)
    faults = {
        "secret": {"secret": "wrong-Secret-1"},
        "endpoint": {"endpoint": f"http://127.0.0.1:{free_port()}"},
    }
    if wrong == "bucket":
        bucket = UPath("s3://chekups/store", **bucket.storage_options)
    on_s3(team, bucket, **faults.get(wrong, {}), v1=None)
    done = team("card")
    assert (done.code, done.out, len(done.err.splitlines())) == (4, "", 1)
    assert str(bucket) in done.err and "deploy.options" in done.err and "Secret" not in done.err


@pytest.mark.parametrize(
    ("top", "extra", "words"),
    [
        ('store = "ftp://host/x"', "", "s3://bucket/folder"),
        ('store = "s3://key:word@bucket/x"', "", "Keys go in deploy.options"),
        ("", '[deploy]\noptions = { key = "k" }', "no effect"),
        ('store = "s3://b/x"', '[deploy]\noptions = { key = "${NO_SUCH}" }', "NO_SUCH is not set"),
        ("", '[deploy]\npostgres = "mysql://host/db"', "postgresql://"),
        ("", '[deploy]\npostgres = "${NO_SUCH}"', "NO_SUCH is not set"),
    ],
)
def test_settings_that_cannot_work_are_refused(team, top, extra, words):
    team.settings(extra, top, v1=None)
    team("run", "v1").assert_refused("checkup.toml, line", words)


def test_a_database_that_refuses_says_so_without_the_password(team, postgres):
    team.settings(f'[deploy]\npostgres = "{postgres.replace("7395", "0000")}"', v1=None)
    done = team("run", "v1")
    assert done.code == 4 and "authentication failed" in done.err and "Secret" not in done.err


def test_a_lease_has_one_holder_at_a_time(bucket, monkeypatch):
    monkeypatch.setattr(locks, "LEASE_SECONDS", 12)
    storage.write(bucket / "count", "0")

    def count():
        for _ in range(4):
            with locks.held(bucket / "lock"), locks.held(bucket / "lock"):
                storage.write(bucket / "count", str(int(storage.read(bucket / "count")) + 1))

    threads = [threading.Thread(target=count) for _ in range(4)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert storage.read(bucket / "count") == b"16"


HOLDER = """
import json, sys
from upath import UPath
from memcheckup.resources.store import locks
locks.LEASE_SECONDS = 2
place = UPath(sys.argv[1], **json.loads(sys.argv[2]))
with locks.held(place):
    print("held", flush=True)
    input()
    with locks.held(place):
        print("wrote")
"""


def test_a_silent_holder_loses_its_lease_and_can_commit_nothing(bucket, monkeypatch):
    monkeypatch.setattr(locks, "LEASE_SECONDS", 2)
    command = [sys.executable, "-c", HOLDER, str(bucket), json.dumps(dict(bucket.storage_options))]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as holder:
        assert holder.stdout.readline() == "held\n"
        holder.send_signal(signal.SIGSTOP)
        try:
            with locks.held(bucket):
                holder.send_signal(signal.SIGCONT)
                out, err = holder.communicate("\n")
                with locks.held(bucket):
                    assert out == "" and "another process took this lock" in err
        finally:
            holder.kill()


def test_a_server_without_conditional_writes_is_refused(bucket, monkeypatch):
    monkeypatch.setattr(storage, "claim", lambda place, content: bool(place.write_bytes(content)))
    with pytest.raises(CheckupError, match="If-None-Match"), locks.held(bucket):
        pass
