"""The store's own Dagster instance, which the command line and the UI share."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import dagster as dg
from filelock import FileLock, Timeout

from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.files import write_text
from memcheckup.resources.store import locks
from memcheckup.resources.store.attempts import Store
from memcheckup.resources.store.storage import keep_private
from memcheckup.settings import Settings
from memcheckup.settings.deploy_check import require
from memcheckup.settings.load import fault
from memcheckup.settings.secrets import UnsetVariableError, expand, redactor

COMMAND_TAG = "memcheckup/launcher"
"""Marks a command's run. The command announces a crash and does what follows, so no sensor does."""
_SETTINGS = """\
nux:
  enabled: false
telemetry:
  enabled: false
# A system's own output may hold its keys, so it is not kept.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
# Runs take turns on the store, so more would only wait and take memory.
concurrency:
  runs:
    max_concurrent_runs: 2
"""
# The URL holds a password, so the file only names a variable of this process.
_URL_VARIABLE = "MEMCHECKUP_POSTGRES_URL"
_IN_POSTGRES = f"storage:\n  postgres:\n    postgres_url:\n      env: {_URL_VARIABLE}\n"
# A lock's file is there a moment before it is held.
_SECONDS_TO_START = 5


def home(project: Project) -> Path:
    """The instance's folder. It is built aside, so that a kill never leaves half a database."""
    project.store.create()
    folder = project.store.local / "dagster"
    if project.settings.deploy.postgres:
        return _postgres_home(project.settings, folder.with_name("dagster-postgres"))
    with locks.held(project.store.local / "locks" / "dagster.lock"):
        if not folder.exists():
            scratch = folder.with_name(".dagster-new")
            shutil.rmtree(scratch, ignore_errors=True)
            write_text(scratch / "dagster.yaml", _SETTINGS)
            with dg.DagsterInstance.from_config(str(scratch)) as instance:
                # Each database is made on first use.
                instance.get_runs(limit=1)
                instance.get_asset_keys()
                instance.all_instigator_state()
            scratch.rename(folder)
        keep_private(folder)  # Its errors and metadata may quote a log.
    return folder


def _postgres_home(settings: Settings, folder: Path) -> Path:
    where = ("deploy", "postgres")
    require(settings, where, "dagster_postgres", "postgres")
    try:
        scheme, _, rest = expand(settings.deploy.postgres).partition("://")
    except UnsetVariableError as error:
        raise fault(settings, where, str(error)) from None
    if scheme not in ("postgres", "postgresql", "postgresql+psycopg2") or not rest:
        raise fault(
            settings, where, "write a URL such as postgresql://user:password@host/database."
        )
    import psycopg2

    # Dagster would try again for minutes, and then print the cause with a traceback.
    try:
        psycopg2.connect(f"postgresql://{rest}", connect_timeout=30).close()
    except psycopg2.Error as error:
        # A URL that cannot be parsed is quoted in pieces, which no redaction would find.
        known = isinstance(error, psycopg2.OperationalError)
        why = redactor({"url": f"postgresql://{rest}"})(" ".join(str(error).split()))
        raise CheckupError(
            f"Dagster's database cannot be reached ({why if known else 'its URL cannot be read'}). "
            "Check deploy.postgres, and write a password's @, / and % as %40, %2F and %25."
        ) from None
    os.environ[_URL_VARIABLE] = f"postgresql+psycopg2://{rest}"
    if not (folder / "dagster.yaml").exists():
        write_text(folder / "dagster.yaml", _SETTINGS + _IN_POSTGRES)
    return folder


def open_instance(project: Project) -> dg.DagsterInstance:
    return dg.DagsterInstance.from_config(str(home(project)))


@contextmanager
def alive(store: Store, run_id: str) -> Iterator[None]:
    """Hold a lock for as long as a run lives, which is how a killed run is told from a slow one."""
    path = store.local / "locks" / f"run-{run_id}.lock"
    store.create()
    try:
        with locks.held(path):
            yield
    finally:
        with suppress(OSError):
            path.unlink()


def bury_killed_runs(project: Project, instance: dg.DagsterInstance) -> None:
    """Dagster shows a killed run as going for ever, and it would hold up the queue."""
    for path in (project.store.local / "locks").glob("run-*.lock"):
        lock = FileLock(path, is_singleton=True)
        with suppress(Timeout, OSError):
            if lock.is_locked or time.time() - path.stat().st_mtime < _SECONDS_TO_START:
                continue
            with lock.acquire(timeout=0):
                run = instance.get_run_by_id(path.stem.removeprefix("run-"))
                if run and not run.is_finished:
                    instance.report_run_failed(run, "Its process was killed.")
            path.unlink()
