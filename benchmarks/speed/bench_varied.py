"""`ingest` of STAR's dialogues, which people wrote, with an empty cache and all the time counted.

The dialogues are dealt out over a simulated week, three to a user.
"""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, time
from pathlib import Path

import polars as pl
from bench_logs import WEEK, ingest, write
from judges.sets import reference
from timing import Row

_WEEK_SECONDS = 7 * 86_400


def run(scratch: Path) -> Iterator[Row]:
    lines = reference("chat_logs/star_dialogues.jsonl").read_text("utf-8").splitlines()
    start = datetime.combine(WEEK, time(), UTC).timestamp()
    rows = pl.DataFrame(
        {
            "user_id": f"user-{at % (len(lines) // 3)}",
            "session_id": str(at),
            "timestamp": int(start + at * (_WEEK_SECONDS - 3600) / len(lines)) + 5 * place,
            "role": message["role"],
            "text": message["text"],
            "simulated": True,
        }
        for at, line in enumerate(lines)
        for place, message in enumerate(json.loads(line)["messages"])
    )
    log, arms = write(rows, scratch / "star.parquet"), '[logs.defaults]\ncanary = "v1"\n'
    distinct = rows.filter(role="user")["text"].is_first_distinct().mean()
    for work, share in (("a fifth of control", 0.2), ("all of control", 1)):
        done = ingest(scratch, log, f"{arms}[online]\ncontrol_sample = {share}\n")
        source = (
            f"{rows.height:,} rows, {distinct:.0%} of user turns distinct; models "
            f"{done['models']:.0f} s, log work {done['work']:.1f} s"
        )
        yield Row(f"the whole command, {work}", done["wall"], " s", source)
    for part in ("logs", "results"):
        size = sum(
            file.stat().st_size for file in (scratch / ".memcheckup" / part).rglob("*.parquet")
        )
        yield Row(f"the store's `{part}`", size / rows.height, " bytes a row", "")
