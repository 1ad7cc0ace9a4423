"""The store's own Dagster instance, which the command line and the UI share."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import dagster as dg
from filelock import Timeout

from memcheckup.files import write_text
from memcheckup.resources.project import Project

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
# A lock's file is there a moment before it is held.
_SECONDS_TO_START = 5


def home(project: Project) -> Path:
    """The instance's folder. It is built aside, so that a kill never leaves half a database."""
    folder = project.store.root / "dagster"
    with project.store.lock("dagster"):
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
    return folder


def open_instance(project: Project) -> dg.DagsterInstance:
    return dg.DagsterInstance.from_config(str(home(project)))


@contextmanager
def alive(project: Project, run_id: str) -> Iterator[None]:
    """Hold a lock for as long as a run lives, which is how a killed run is told from a slow one."""
    lock = project.store.lock(f"run-{run_id}")
    try:
        with lock:
            yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def bury_killed_runs(project: Project, instance: dg.DagsterInstance) -> None:
    """Dagster shows a killed run as going for ever, and it would hold up the queue."""
    for path in (project.store.root / "locks").glob("run-*.lock"):
        lock = project.store.lock(path.stem)
        with suppress(Timeout, OSError):
            if lock.is_locked or time.time() - path.stat().st_mtime < _SECONDS_TO_START:
                continue
            with lock.acquire(timeout=0):
                run = instance.get_run_by_id(path.stem.removeprefix("run-"))
                if run and not run.is_finished:
                    instance.report_run_failed(run, "Its process was killed.")
            path.unlink()
