"""Running the command line in a project folder, and servers on loopback to hear its alerts."""

import csv
import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

import dagster as dg
import planted
import pytest
from paths import SUPPORT

from memcheckup.assets.project import Project
from memcheckup.cli import main
from memcheckup.pipelines.instance import open_instance

WEEK = date(2026, 3, 2)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def card(self):
        assert self.out, self.err
        return json.loads(self.out)

    @property
    def only(self):
        [version] = self.card["versions"].values()
        return version

    def having(self, status):
        return {name for name, m in self.only["metrics"].items() if m["status"] == status}

    def value(self, name):
        return self.only["metrics"][name]["value"]

    def assert_refused(self, *words):
        assert (self.code, self.out) == (2, ""), self.err
        assert len(self.err.strip().splitlines()) == 1, self.err
        for word in words:
            assert word in self.err


class Team:
    def __init__(self, folder, cache, capfd):
        self.folder, self._capfd, self._cache = folder, capfd, cache
        self.store = folder / ".memcheckup"
        self.store.mkdir()
        (self.store / "cache").symlink_to(cache)
        self.write("suite.json", json.dumps(planted.suite()))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def settings(self, extra="", top="", **faults):
        """One version of the planted system for each keyword, with that fault."""
        tables = [
            f'[versions.{name}]\nsystem = "python:planted:build"\n'
            + (f'options = {{ fault = "{fault}" }}\n' if fault else "")
            for name, fault in faults.items()
        ]
        self.write("checkup.toml", f'suite = "suite.json"\n{top}\n{"".join(tables)}{extra}\n')

    def __call__(self, *arguments):
        self._capfd.readouterr()
        command = mock.patch.object(sys, "argv", ["memcheckup", *map(str, arguments)])
        with command, pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code or 0, *self._capfd.readouterr())

    def json(self, *arguments):
        return self(*arguments, "--format", "json")

    def check(self, asset, name):
        """The latest result of an asset check."""
        with open_instance(Project.open(self.folder / "checkup.toml")) as instance:
            key = dg.AssetCheckKey(dg.AssetKey(asset), name)
            [record] = instance.event_log_storage.get_asset_check_execution_history(key, limit=1)
        return record.evaluation

    def spawn(self, *arguments, **options):
        """The command in a process of its own."""
        command = [sys.executable, "-m", "memcheckup", *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=with_support(), text=True, **options)

    def log(self, name, week=WEEK, version="v2", repeating=10, users=100):
        """A full week, half canary. Every user asks twice, and some ask the same thing twice:
        one in ten of control, and `repeating` in a hundred of the canary."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        start = datetime(week.year, week.month, week.day, 9, tzinfo=UTC)
        with path.open("w", newline="", encoding="utf-8") as file:
            rows = csv.writer(file)
            rows.writerow(["user_id", "session_id", "timestamp", "role", "text", "version"])
            for arm, share in (("control", 10), (version, repeating)):
                for at in range(users):
                    user = f"{arm}-{week}-{at}"
                    again = "Where is my parcel?" if at % 100 < share else "How do I bake bread?"
                    for turn, text in enumerate(("Where is my parcel?", again)):
                        when = start + timedelta(days=at % 7, hours=turn)
                        rows.writerow([user, f"{user}-{turn}", when.isoformat(), "user", text, arm])
        return path


def stored_bytes(folder):
    """All that is in a folder's files, for a search for secrets."""
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def with_support():
    """The environment for a process that imports the systems in this folder."""
    paths = filter(None, (str(SUPPORT), os.environ.get("PYTHONPATH")))
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


class Hook(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.messages, self.status = [], 200
        self.url = f"json://127.0.0.1:{self.server_port}/hook"
        self.setting = f'[alerts]\nurls = ["{self.url}"]\n'
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.messages.append(message)
        self.send_response(self.server.status)
        self.end_headers()

    def do_HEAD(self):
        self.send_error(404)

    def log_message(self, *details):
        pass


def free_ports(count):
    with ExitStack() as stack:
        taken = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in taken]


def free_port():
    return free_ports(1)[0]


def wait_for(condition, what, seconds=300, every=0.25):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(every)
    return found
