"""A real S3 server, PostgreSQL and Dask cluster on loopback. Each ends with its block."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from harness import free_ports, wait_for

HOST = "127.0.0.1"
KEY, SECRET, PASSWORD = "checkup-key", "s3-Secret-4821", "pg-Secret-7395"


def _program(name):
    """CI installs them, so there a missing one is a failure."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    if not found:
        (pytest.fail if os.environ.get("MEMCHECKUP_ALL_SERVERS") else pytest.skip)(f"needs {name}")
    return str(found)


@contextmanager
def _running(command, log, stop=signal.SIGKILL, **options):
    with log.open("ab") as output:
        process = subprocess.Popen([*map(str, command)], stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        process.wait()


def _wait_until_up(process, log, works):
    def up():
        assert process.poll() is None, log.read_text()
        with suppress(Exception):
            works()
            return True

    wait_for(up, "a server", seconds=120)


@contextmanager
def s3(folder):
    """SeaweedFS with the bucket `checkups`. Yields the options that reach it."""
    import s3fs

    names = [
        f"{part}.port{way}" for part in ("master", "volume", "filer", "s3") for way in ("", ".grpc")
    ]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    login = {"accessKey": KEY, "secretKey": SECRET}
    user = {
        "name": "checkup",
        "credentials": [login],
        "actions": ["Admin", "Read", "Write", "List"],
    }
    (folder / "s3.json").write_text(json.dumps({"identities": [user]}))
    command = [_program("weed"), "server", f"-dir={folder}", f"-ip={HOST}", "-s3"]
    command += [f"-s3.config={folder / 's3.json'}", "-s3.port.iceberg=0", "-master.raftHashicorp"]
    command += ["-master.volumeSizeLimitMB=64", "-volume.max=100", "-volume.minFreeSpace=0"]
    command += [f"-{name}={port}" for name, port in ports.items()]
    options = {"endpoint_url": f"http://{HOST}:{ports['s3.port']}", "key": KEY, "secret": SECRET}

    def works():
        socket.create_connection((HOST, ports["s3.port"])).close()
        files = s3fs.S3FileSystem(**options, use_listings_cache=False)
        files.makedirs("checkups", exist_ok=True)
        files.pipe_file("checkups/up", b"yes")

    with _running(command, log := folder / "log", cwd=folder) as process:
        _wait_until_up(process, log, works)
        yield options


@contextmanager
def postgres():
    """Yields the URL of an empty database."""
    import psycopg2

    # It refuses to run as root.
    user = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as scratch:
        folder, [port] = Path(scratch), free_ports(1)
        (folder / "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user["user"])
        create = [_program("initdb"), "-D", "data", "-U", "checkup", "--pwfile=password", "-N"]
        create += ["-A", "scram-sha-256", "-E", "UTF8", "--no-locale"]
        subprocess.run(create, cwd=folder, check=True, capture_output=True, **user)
        command = [_program("postgres"), "-D", "data", "-F", "-h", HOST, "-p", port, "-k", ""]
        url = f"postgresql://checkup:{PASSWORD}@{HOST}:{port}/postgres"
        with _running(
            command, log := folder / "log", signal.SIGQUIT, cwd=folder, **user
        ) as process:
            _wait_until_up(process, log, lambda: psycopg2.connect(url).close())
            yield url


class Dask:
    """A scheduler, and workers in processes of their own that cannot see the project's folder."""

    def __init__(self, folder, stack):
        from distributed import Client

        self._folder, self._stack, self.workers = folder, stack, {}
        [port] = free_ports(1)
        self.address = f"tcp://{HOST}:{port}"
        scheduler = self._start("scheduler", "--port", port)
        _wait_until_up(
            scheduler, folder / "log", lambda: socket.create_connection((HOST, port)).close()
        )
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def add_worker(self):
        """Returns its address."""
        before = set(self.client.nthreads())
        options = ("--nthreads", 1, "--no-nanny", "--memory-limit", 0, "--local-directory", ".")
        process = self._start("worker", self.address, *options)
        [address] = wait_for(lambda: set(self.client.nthreads()) - before, "a worker")
        self.workers[address] = process
        return address

    def tasks_run(self):
        return self.client.run(lambda dask_worker: dask_worker.state.executed_count)

    def doom(self, address, task):
        """Have a worker killed as it begins this task of ours, counted from now."""

        def arm(dask_worker):
            from distributed import WorkerPlugin

            class Doom(WorkerPlugin):
                left = task

                def transition(self, key, start, finish, **details):
                    self.left -= finish == "executing" and key.startswith("memcheckup")
                    if not self.left:
                        os.kill(os.getpid(), signal.SIGKILL)

            dask_worker.plugins["doom"] = Doom()

        self.client.run(arm, workers=[address])

    def _start(self, *arguments):
        local = ("--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0")
        command = [sys.executable, "-m", "dask", *arguments, *local]
        environment = os.environ | {"PYTHONPATH": ""}
        return self._stack.enter_context(
            _running(command, self._folder / "log", cwd=self._folder, env=environment)
        )


@contextmanager
def dask(folder):
    with ExitStack() as stack:
        yield Dask(folder, stack)
