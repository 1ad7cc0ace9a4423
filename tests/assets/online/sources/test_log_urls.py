"""Logs behind URLs, on a real S3 server and a real web server."""

import gzip
import json
import sys
import threading
import time
import traceback
import uuid
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import fsspec
import pytest
import s3fs
import servers
from harness import WEEK, stored_bytes
from log_samples import ALWAYS, delimited, row
from proxy import Proxy
from ticking import Daemon

from memcheckup.assets.online import watched
from memcheckup.assets.online.sources.fetch import local_logs
from memcheckup.assets.online.sources.reading import Reading
from memcheckup.assets.online.sources.urls import shown
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError, InputError
from memcheckup.pipelines import sensors
from memcheckup.pipelines.definitions import build_definitions
from memcheckup.pipelines.instance import open_instance

HALF = "[online]\ncanary_share = 0.5\n"


def log(count=1, user="alice"):
    return delimited([row(f"Question {at}?", user_id=user) for at in range(count)]).encode()


@pytest.fixture
def cloud(s3, team, monkeypatch):
    """An empty folder on S3, which the project reaches through a proxy."""
    monkeypatch.setenv("S3_LOGIN", servers.SECRET)
    # Only to shorten the pauses between its tries.
    monkeypatch.setattr(s3fs.S3FileSystem, "retries", 2)
    files, folder = s3fs.S3FileSystem(**s3), f"checkups/{uuid.uuid4().hex}"
    with Proxy(int(s3["endpoint_url"].rpartition(":")[2])) as proxy:
        endpoint = f"http://{servers.HOST}:{proxy.port}"

        def project(*paths, extra="", secret="${S3_LOGIN}"):
            team.settings(
                f"{HALF}{extra}[logs]\npaths = {json.dumps(paths)}\n[logs.options.s3]\n"
                f'endpoint_url = "{endpoint}"\nkey = "{servers.KEY}"\nsecret = "{secret}"\n'
                "config_kwargs = { retries = { max_attempts = 0 } }"
            )
            return Project.open(team.folder / "checkup.toml")

        signer = s3fs.S3FileSystem(
            **s3 | {"endpoint_url": endpoint}, config_kwargs={"signature_version": "s3v4"}
        )
        yield SimpleNamespace(
            url=f"s3://{folder}",
            proxy=proxy,
            project=project,
            put=lambda name, data: files.pipe_file(f"{folder}/{name}", data),
            signed=lambda name: signer.url(f"{folder}/{name}"),
            downloads=lambda: proxy.asked.count(f"GET /{folder}/".encode()),
        )


@pytest.fixture
def web(tmp_path):
    """A folder, and the URL at which it is served."""

    class Quiet(SimpleHTTPRequestHandler):
        def list_directory(self, path):
            return self.send_error(503) if "broken" in path else super().list_directory(path)

        def log_message(self, *details):
            pass

    (folder := tmp_path / "served").mkdir()
    with ThreadingHTTPServer((servers.HOST, 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield folder, f"http://{servers.HOST}:{server.server_port}"
        server.shutdown()


def read_new(project):
    reading = Reading(project, lambda events: None)
    reading.files([])
    return reading


@pytest.mark.parametrize("kind", ["s3", "memory", "http", "file"])
def test_files_folders_and_globs_find_what_they_do_on_disk(cloud, web, kind):
    (folder, site), memory = web, f"memory://{uuid.uuid4().hex}"
    top = {"s3": cloud.url, "memory": memory, "http": site, "file": folder.as_uri()}[kind]
    content = {
        "a.csv": log(1),
        "notes.txt": b"Not a log.",
        "day/1/b.csv.gz": gzip.compress(log(2)),
        "day/2/c.csv": log(3),
        "day/.half/d.csv": log(4),
        "day/store/logs/manifest.json": b"{}",
        "day/store/logs/key": b"0",
    }
    for name, data in content.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        fsspec.filesystem("memory").pipe_file(f"{memory}/{name}", data)
        kind == "s3" and cloud.put(name, data)
    settings, deep = cloud.project().settings, ["day/1/b.csv.gz", "day/2/c.csv"]
    for pattern, names in {
        "a.csv": ["a.csv"],
        "": ["a.csv", *deep],
        "day": deep,
        "day/": deep,
        "*.csv": ["a.csv"],
        "day/[2-9]": deep[1:],
        "d*/*/*.gz": deep[:1],
        "**/*.csv": ["a.csv", deep[1]],
    }.items():
        with local_logs([f"{top}/{pattern}"], Path.cwd(), settings) as files:
            start = folder if kind == "file" else top
            assert [*map(str, files)] == [f"{start}/{name}" for name in names], pattern
            assert [file.read_bytes() for file in files] == [content[name] for name in names]
        assert all(file.exists() == (kind == "file") for file in files)
    for pattern in ("gone", "gone/*.csv", "*.tsv"):
        with pytest.raises(InputError, match="no log file is there"):
            local_logs([f"{top}/{pattern}"], Path.cwd(), settings).__enter__()


def test_a_listing_that_fails_is_not_an_empty_folder(cloud, web):
    cloud.put("a.csv", log())
    (web[0] / "logs/broken").mkdir(parents=True)
    assert (
        watched.watched_urls(cloud.project(f"{cloud.url}/soon", f"{web[1]}/soon/").settings) == []
    )
    wrong = "not-the-Secret-1234"
    for url, secret in (
        *((f"{cloud.url}{end}", wrong) for end in ("", "/a.csv", "/*.csv", "/**/*.csv")),
        *((f"s3://mistyped/{end}", servers.SECRET) for end in ("logs", "*.csv", "logs/**")),
        *((f"{web[1]}/logs/{end}", "") for end in ("", "*/*.csv", "broken/")),
    ):
        reading = read_new(project := cloud.project(url, secret=secret))
        assert f"{url}: cannot be listed" in str(reading.error)
        assert wrong not in str(reading.error)
        assert not (reading.reached_all or watched.all_read(project))


@pytest.mark.parametrize("signed", [False, True])
def test_a_dropped_download_loses_and_doubles_nothing(cloud, signed):
    cloud.put("a.csv", log(1, "bob")), cloud.put("b.csv", log(3000))
    project = cloud.project(*map(cloud.signed, ("a.csv", "b.csv")) if signed else [cloud.url])
    cloud.proxy.cut_after = 30_000
    error = read_new(project).error
    assert ("b.csv: cannot be read" in str(error), "X-Amz" in str(error)) == (True, False)
    assert cloud.proxy.cuts and project.logs.events(*ALWAYS).is_empty()
    # S3's driver takes up a download where it stopped.
    cloud.proxy.cut_after, cloud.proxy.cut_once = None if signed else 30_000, True
    assert [(file.new, file.rows) for file in read_new(project).report.files] == [
        (1, 1),
        (3000, 3000),
    ]
    assert (cloud.proxy.cut_after, project.logs.events(*ALWAYS).height) == (None, 3001)


def test_the_sensor_and_the_schedule_download_only_what_is_new(cloud, team, hook, monkeypatch):
    project = cloud.project(cloud.url, extra=hook.setting)
    with open_instance(project) as instance:
        loaded = build_definitions(team.folder / "checkup.toml")
        daemon = Daemon(loaded, instance)

        def run(name, job):
            """The files that it downloaded."""
            before = cloud.downloads()
            for request in daemon.tick(name):
                loaded.resolve_job_def(job).execute_in_process(
                    request.run_config, instance, asset_selection=request.asset_selection
                )
            return cloud.downloads() - before

        cloud.put("a.csv", log(1)), cloud.put("new.csv", log(1).splitlines()[0])
        assert [run("new_logs", "ingest_logs") for _ in range(2)] == [2, 0]
        cloud.put("a.csv", log(1, "alike")), cloud.put("b.csv", log(2, "bob"))
        assert [run("weekly", "weekly_checkup"), run("new_logs", "ingest_logs")] == [2, 0]
        assert project.logs.events(*ALWAYS).height == 4

        cloud.put("c.csv", log(1, "carol"))
        assert daemon.tick("new_logs") and not daemon.tick("new_logs"), "that run is lost"
        monkeypatch.setattr(sensors, "time", SimpleNamespace(time=lambda: time.time() + 3600))
        assert run("new_logs", "ingest_logs") == 1

        cloud.project(cloud.url, extra=hook.setting, secret="not-the-Secret-1234")
        for name, job in (("new_logs", "ingest_logs"), ("weekly", "weekly_checkup")):
            with pytest.raises(CheckupError, match="cannot be listed") as raised:
                run(name, job)
            assert "Secret" not in "".join(traceback.format_exception(raised.value))
    assert servers.SECRET.encode() not in stored_bytes(team.store)


def test_ingest_stores_and_shows_no_credentials(cloud, team, web):
    cloud.project()
    rows = team.log("log.csv", repeating=60).read_bytes()
    cloud.put("log.csv", rows + b"u,s,not a time,user,Hi,v2\n")
    (web[0] / "same.csv").write_bytes(rows), (web[0] / "useless.csv").write_text("a,b\n1,2\n")
    signed, site = cloud.signed("log.csv"), web[1].replace("//", "//ann:Pa55-w0rd@")
    done = team.json("ingest", signed, f"{site}/same.csv", cloud.url)
    names = [signed.partition("?")[0], f"{web[1]}/same.csv", f"{cloud.url}/log.csv"]
    assert [file["path"] for file in done.card["ingest"]["files"]] == names
    assert sum(file["new"] for file in done.card["ingest"]["files"]) == 400
    assert done.only["weeks"][str(WEEK)]["metrics"]["repeat_question_rate"]["value"] == 60 / 200
    assert f"{names[0]},402," in (team.store / "logs/quarantine.csv").read_text()
    refused = team("ingest", f"{site}/useless.csv?token=T0ken-in-query")
    assert (refused.code, f"Error: {web[1]}/useless.csv: this is in no shape" in refused.err) == (
        2,
        True,
    )
    expired = team("ingest", signed.replace("X-Amz-Expires=3600", "X-Amz-Expires=3601"))
    assert (expired.code, "403" in expired.err) == (4, True)
    seen = stored_bytes(team.store) + f"{done}{refused}{expired}".encode()
    signature = signed.rpartition("X-Amz-Signature=")[2]
    for secret in (signature, "X-Amz", servers.KEY, servers.SECRET, "Pa55-w0rd", "T0ken-in"):
        assert secret.encode() not in seen


def test_names_hold_no_credentials_and_tell_exports_apart():
    for url in ("https://t0ken@h/a.csv", "https://u:p/w?@x@h/a.csv", "https://h/a.csv?sv=1&sig=2"):
        assert shown(url) == "https://h/a.csv"
    for url in ("https://h:8443/to@do/a.csv", "s3://bucket/day=?/a@b.csv"):
        assert shown(url) == url
    first, signed_again, second = (
        shown(f"https://h/export?{query}")
        for query in ("start=1&key=a", "start=1&key=b", "start=2&key=a")
    )
    assert first == signed_again != second


def test_bad_urls_and_options_are_refused_with_the_cure(team, monkeypatch):
    team.settings()
    for module in ("gcsfs", "adlfs"):
        monkeypatch.setitem(sys.modules, module, None)
    team("ingest", "gs://bucket/logs").assert_refused("gs://bucket/logs", "pip install gcsfs")
    team("ingest", "abfs://logs/a.csv").assert_refused("pip install adlfs")
    team("ingest", "s4://bucket/logs").assert_refused("not known")
    team.settings('[logs.options.memory]\nkey = "${NOT_SET_ANYWHERE}"')
    team("ingest", "memory://logs").assert_refused("line 3", "NOT_SET_ANYWHERE")
    team.settings('[logs.options]\nkey = "k"')
    team("ingest", "memory://logs").assert_refused("[logs.options.s3]")
