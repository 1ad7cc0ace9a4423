"""The real command, with clocks on the system under test, the models and the log work."""

import atexit
import json
import math
import re
import time
from collections import Counter
from functools import wraps
from pathlib import Path
from typing import Any

from memcheckup import cli
from memcheckup.assets.online import asset as online
from memcheckup.assets.online.events.store import LogStore
from memcheckup.assets.online.figures import cached
from memcheckup.expectations import gx
from memcheckup.resources.hosting.host import Host
from memcheckup.resources.models import weights
from memcheckup.resources.models.local import Models

spent = Counter[str]()


def clock(owner: Any, method: str, name: str) -> None:
    work = getattr(owner, method)

    @wraps(work)
    def timed(*arguments: Any, **options: Any) -> Any:
        began = time.perf_counter()
        try:
            return work(*arguments, **options)
        finally:
            spent[name] += time.perf_counter() - began
            spent[f"{name} calls"] += 1

    setattr(owner, method, timed)


def peak() -> float:
    """In GB. `getrusage` would not do, as it counts the peak of the process that started this."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 / 1e9 if found else math.nan


def report() -> None:
    names = (
        "system",
        "models",
        "loads calls",
        "intake",
        "intake peak",
        "census",
        "week",
        "figures",
    )
    Path("clocks.json").write_text(json.dumps({n: spent[n] for n in names} | {"peak": peak()}))


def guarded(ingest: Any) -> Any:
    """Great Expectations' import is a cost of starting, and not of the rows."""

    def ingest_(*arguments: Any) -> Any:
        import polars as pl

        gx.Batch(pl.DataFrame({"a": [1]}))
        done = ingest(*arguments)
        spent["intake peak"] = peak()  # type: ignore[assignment]
        return done

    return ingest_


clock(Host, "call", "system")
clock(Models, "_run", "models")
clock(weights, "_load", "loads")
clock(LogStore, "ingest", "intake")
clock(LogStore, "census", "census")
clock(online, "measure_week", "week")
clock(cached, "_tallied", "figures")
clock(cached.online, "figures", "figures")
LogStore.ingest = guarded(LogStore.ingest)  # type: ignore[method-assign]
atexit.register(report)
cli.main()
