"""`ingest` of a simulated week into an empty store. The demo's users are copied, so texts recur.

The log work is the intake with its guard, the week's cases and their figures, less the models'
time. The rest of the command, which is imports, Dagster and the card, does not grow with the rows.
Both sides run in a new process, and in turn.
"""

import shutil
import sys
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import polars as pl
from timing import Row, command, python, seconds

from memcheckup.assets.online.simulate import ARMS, simulate

WEEK = date(2026, 11, 2)
MILLION = 1_000_000
_ROUNDS = 3
_READERS = {
    "csv": partial(pl.read_csv, try_parse_dates=True),
    "jsonl": partial(pl.read_ndjson, infer_schema_length=10_000),
    "parquet": pl.read_parquet,
}


def week_of_rows(count: int) -> pl.DataFrame:
    """In order of time, as a log is."""
    seed = simulate(
        0, WEEK, weeks=1, users=5000, arms={name: ARMS[name] for name in ("control", "v1")}
    )
    copies = pl.select(copy=pl.int_range(count // seed.height + 1))
    return (
        copies.join(seed, how="cross", maintain_order="left_right")
        .head(count)
        .with_columns(
            pl.format("{}-{}", name, "copy").alias(name) for name in ("user_id", "session_id")
        )
        .with_columns(pl.col("timestamp") + pl.duration(milliseconds=pl.col("copy") * 997))
        .drop("copy")
        .sort("timestamp", maintain_order=True)
    )


def write(rows: pl.DataFrame, path: Path) -> Path:
    if path.suffix == ".csv":
        as_json = pl.struct("retrieved").struct.json_encode().str.strip_prefix('{"retrieved":')
        rows = rows.with_columns(as_json.str.strip_suffix("}").replace("null", None))
    writers = {".csv": rows.write_csv, ".jsonl": rows.write_ndjson, ".parquet": rows.write_parquet}
    writers[path.suffix](path)
    return path


def ingest(folder: Path, log: Path, settings: str = "", cached: bool = False) -> dict[str, Any]:
    for part in ("logs", "results") if cached else ("",):
        shutil.rmtree(folder / ".memcheckup" / part, ignore_errors=True)
    (folder / "checkup.toml").write_text(settings)
    done = command(folder, "ingest", log)
    [counts] = done["card"]["ingest"]["files"]
    assert counts["new"] > 0.99 * counts["rows"], counts
    work = sum(done[part] for part in ("intake", "census", "week", "figures")) - done["models"]
    return done | {"work": work}


def _bare(log: Path) -> None:
    rows = _READERS[log.suffix[1:]](log)
    rows.sort("user_id", "timestamp").write_parquet(log.with_name("bare.parquet"))


def run(scratch: Path) -> Iterator[Row]:
    rows = week_of_rows(MILLION)
    for ending in _READERS:
        log = write(rows, scratch / f"week.{ending}")
        rounds = [
            (float(python(scratch, __file__, log)), ingest(scratch, log, cached=True)["work"])
            for _ in range(_ROUNDS)
        ]
        bare, own = map(median, zip(*rounds, strict=True))
        source = f"{own:.1f} s, and {bare:.2f} s"
        yield Row(f"1 million rows of {ending}", own / bare, "× bare Polars", source, most=5)

    small, large = scratch / "week.csv", write(week_of_rows(10 * MILLION), scratch / "large.csv")
    cold = ingest(scratch, large)
    before, done, after = (ingest(scratch, log, cached=True) for log in (small, large, small))
    one = (before["work"] + after["work"]) / 2
    source = f"{done['work']:.0f} s, of which intake {done['intake']:.0f} s, and {one:.1f} s"
    yield Row("10 million rows of csv", done["work"] / one, "× 1 million", source, most=12)
    source = f"an empty cache; the command took {cold['wall']:.0f} s"
    yield Row("their peak memory, with the models", cold["peak"], " GB", source, most=4)

    # A day is taken in at once, so the busiest one decides the memory.
    start = pl.col("timestamp").min()
    crowded = week_of_rows(5 * MILLION).with_columns(
        timestamp=start + (pl.col("timestamp") - start) / 8
    )
    done = ingest(scratch, write(crowded, scratch / "large.csv"), cached=True)
    yield Row("intake of 5 million rows in one day, at its peak", done["intake peak"], " GB", "")

    times = []
    for count in (10_000, 100_000):
        alone = week_of_rows(count).with_columns(user_id=pl.lit("bot"), version=pl.lit("v1"))
        times.append(ingest(scratch, write(alone, scratch / "bot.csv"))["work"])
    source = f"{times[1]:.1f} s, and {times[0]:.1f} s"
    yield Row("one user with 100,000 rows", times[1] / times[0], "× 10,000", source, most=12)


if __name__ == "__main__":
    print(seconds(partial(_bare, Path(sys.argv[1]))))
