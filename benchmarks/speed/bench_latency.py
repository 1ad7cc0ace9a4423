"""The latency that a run reports for a search that takes no time, beside a direct call's."""

import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from timing import Row

from memcheckup import Memory
from memcheckup.assets.offline.recording import calls
from memcheckup.assets.offline.recording.connection import Connection
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings import load_settings

_SEARCHES = 5000
_NOW = datetime(2026, 1, 1, tzinfo=UTC)
# Together they fill the default budget of 1,000 tokens.
_FOUND = [
    Memory(str(at), "The user moved to Leeds in May. " * 25, ("t1",), 0.5, _NOW) for at in range(5)
]


class Instant:
    def add(self, user: str, session: object) -> None:
        pass

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        return _FOUND


class InstantAsync(Instant):
    async def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:  # type: ignore[override]
        return _FOUND


def run(scratch: Path) -> Iterator[Row]:
    system, direct = Instant(), []
    for _ in range(_SEARCHES):
        began = time.perf_counter()
        system.search("user", "Where?", 5, _NOW)
        direct.append((time.perf_counter() - began) * 1000)
    for work, name in (("a plain system", "Instant"), ("an async system", "InstantAsync")):
        (config := scratch / "checkup.toml").write_text(
            f'[versions.v1]\nsystem = "python:{__name__}:{name}"'
        )
        with closing(Driver(SystemSpec.of(load_settings(config), "v1"))) as driver:
            link = Connection(driver, UserPool(1), 0, "nobody", _NOW)
            made = [calls.search(link, "user", "Where?", _NOW, 5, 1000) for _ in range(_SEARCHES)]
        added = np.percentile([call.milliseconds for call in made], 95) - np.percentile(direct, 95)
        yield Row(f"added at P95, {work}", added, " ms", f"{_SEARCHES:,} searches", most=1)
