"""Dagster's bookkeeping takes most of a small run. These cut its cost, and change no result."""

import shutil
from functools import lru_cache

import dagster as dg
import sqlalchemy

_ONE_EVENT_LOG = """
event_log_storage:
  module: dagster._core.storage.event_log
  class: ConsolidatedSqliteEventLogStorage
  config:
    base_dir: '{}'
"""


def copy_home(empty, home):
    """With the event log that Dagster offers for tests, which makes no database for each run."""
    shutil.copytree(empty, home)
    with (home / "dagster.yaml").open("a", encoding="utf-8") as file:
        file.write(_ONE_EVENT_LOG.format(home / "events"))
    if (empty / "events").exists():
        return
    dg.DagsterInstance.from_config(str(home)).dispose()
    shutil.copytree(home / "events", empty / "events")


def reuse_engines(monkeypatch):
    """Dagster makes an engine for each event, and so compiles each statement again."""

    @lru_cache(maxsize=8)
    def engine(url):
        made = sqlalchemy.create_engine(
            url, poolclass=sqlalchemy.NullPool, connect_args={"timeout": 60}
        )
        sqlalchemy.event.listen(made, "connect", lambda db, _: db.execute("PRAGMA synchronous=OFF"))
        return made

    for module in (
        "event_log.sqlite.consolidated_sqlite_event_log",
        "runs.sqlite.sqlite_run_storage",
    ):
        name = f"dagster._core.storage.{module}.create_engine"
        monkeypatch.setattr(name, lambda url, **_: engine(url))
