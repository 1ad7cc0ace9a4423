"""Lists real users' memories from a running version.

Only `memories` and `close` are ever called. Even a search may change a store.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import polars as pl

from memcheckup.assets.audit import snapshot
from memcheckup.assets.audit.snapshot import MEMORIES, Snapshot
from memcheckup.assets.project import Project
from memcheckup.context import is_retired
from memcheckup.contract import Memory
from memcheckup.errors import CheckupError, InputError
from memcheckup.files import read_bytes, read_text
from memcheckup.lang import N_
from memcheckup.progress import track
from memcheckup.readers.delimited import read_records
from memcheckup.readers.records import fold, lookup
from memcheckup.resources.calls.breaker import CircuitBreaker
from memcheckup.resources.calls.retries import Outage, retrying
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.resources.systems.driver import Driver
from memcheckup.settings import Settings

_log = logging.getLogger(__name__)
# The system's own words may name a user, so they go to the log and never to the card.
_DOWN = N_("The system has stopped listing memories. The run's log has its errors.")


def read_users(path: Path, settings: Settings) -> set[str]:
    """From a file with one id a line, or from a table with a `user_id` column."""
    lines, column = read_text(path, settings.encoding).split("\n"), settings.audit.columns.user_id
    if fold(column) in map(fold, re.split(r"[,;|\t]", lines[0])):
        records = read_records(read_bytes(path), path, {fold(column)}, settings.encoding)
        lines = []
        for line, fields in records:
            if isinstance(fields, str):
                raise InputError.at(path, line, fields)
            lines.append(lookup(fields, column) or "")
    if not (users := {line.strip() for line in lines} - {""}):
        raise InputError.at(path, None, "there are no users in it. Write one user id on each line.")
    return users


@contextmanager
def connected(project: Project, version: str) -> Iterator[Driver]:
    project.system.check(version, live=True)
    driver = project.system.connect(version)
    try:
        if not driver.has("memories"):
            raise _cannot_list(version)
        yield driver
    finally:
        with suppress(SystemFault, Outage):
            driver.close()


def list_store(driver: Driver, version: str, users: Iterable[str], settings: Settings) -> Snapshot:
    """Users are listed until the sample is full, so a large store is not asked for all of them."""
    ordered, most = snapshot.in_sample_order(users), settings.audit.most_memories
    sizes, failed, rows, retired = dict[str, int](), list[str](), list[tuple](), 0
    breaker = CircuitBreaker(f"Version {version}", lambda: driver.memories(next(iter(sizes))))
    for user in track(ordered, f"{version}: listing memories, by user"):
        if len(rows) >= most:
            break
        if (listed := _listed(driver, version, user, breaker, settings.calls.retries)) is None:
            failed.append(user)
            continue
        active = {(m.id, m.text): m for m in listed if not is_retired(m)}.values()
        rows += [(None, m.id, user, m.text, m.created_at) for m in active]
        sizes[user], retired = len(active), retired + sum(map(is_retired, listed))
    memories = pl.DataFrame(rows, MEMORIES, orient="row")
    return Snapshot(
        users=pl.DataFrame([*sizes.items()], {"user_id": str, "memories": int}, orient="row"),
        sample=snapshot.newest(memories, most),
        secrets=snapshot.with_secrets(memories),
        retired=retired,
        failed=failed,
        unlisted_users=len(ordered) - len(sizes) - len(failed),
    )


def _listed(
    driver: Driver, version: str, user: str, breaker: CircuitBreaker, retries: int
) -> list[Memory] | None:
    """None where the system gave an error for this user."""
    try:
        try:
            listed = retrying(partial(driver.memories, user), retries)
        except UnsupportedError:
            raise _cannot_list(version) from None
        except SystemFault as fault:
            _log.warning("A user's memories could not be listed: %s", mask_secrets(str(fault)))
            breaker.failed(fault)
            return None
    except Outage as outage:
        _log.warning("%s", mask_secrets(str(outage)))
        raise CheckupError(_DOWN) from None
    breaker.passed()
    return listed


def _cannot_list(version: str) -> InputError:
    cure = "Give it a memories(user) method, or audit an export."
    return InputError(f"Version {version} does not list what it stores. {cure}")
