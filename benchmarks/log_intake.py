"""How long log intake takes, on simulated rows: python benchmarks/log_intake.py [ROWS]

Times are processor seconds, so that other work on the machine changes them little.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import polars as pl

from memcheckup.expectations.events import check_events
from memcheckup.resources.logs.store import LogStore
from memcheckup.settings import Settings
from memcheckup.weeks import window

START = datetime(2026, 11, 2, tzinfo=UTC)


def simulated(count: int) -> pl.DataFrame:
    """Four weeks of sessions of ten messages, each with a text of its own."""
    row = pl.int_range(count)
    user = row // 10 % 20_000
    return pl.select(
        user_id=pl.format("user-{}", user),
        session_id=pl.format("session-{}", row // 10),
        timestamp=START + pl.duration(milliseconds=row * (28 * 86_400_000 // count)),
        role=pl.when(row % 2 == 0).then(pl.lit("user")).otherwise(pl.lit("assistant")),
        text=pl.format("Where is order {}, and will it come before Friday? 订单什么时候到？", row),
        version=pl.when(user % 20 == 0).then(pl.lit("v2")).otherwise(pl.lit("control")),
        task_completed=row % 10 == 9,
    )


def timed(name: str, work: Callable[..., object], *arguments: object) -> None:
    began = time.process_time()
    work(*arguments)
    print(f"{name:<32}{time.process_time() - began:6.2f} s", flush=True)


def main(count: int) -> None:
    rows = simulated(count)
    writers = {"csv": rows.write_csv, "jsonl": rows.write_ndjson, "parquet": rows.write_parquet}
    with tempfile.TemporaryDirectory() as folder:
        for ending, write in writers.items():
            write(log := Path(folder) / f"log.{ending}")
            store = LogStore(Path(folder) / ending, Settings())
            timed(f"ingest {ending}", store.ingest, [log])
        timed("ingest parquet again", store.ingest, [log])
        week = window(date(2026, 11, 9), "Asia/Shanghai")
        timed("events of a week and look-back", store.events, *week)
        timed("their fingerprint", store.fingerprint, *week)
        events = store.events(START, START + timedelta(weeks=5))
        timed("guard, with its import", check_events, events)
        assert events.height == count
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GiB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
