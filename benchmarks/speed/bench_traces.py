"""The peak memory of reading made-up OpenTelemetry traces, at two sizes. Each has its process."""

import json
import resource
import sys
from collections.abc import Iterator
from pathlib import Path

from timing import Row, python, seconds

from memcheckup.assets.online.events.store import LogStore
from memcheckup.settings import Settings

SIZES = (10_000, 40_000)
_TURNS, _START = 10, 1_793_610_000


def _message(role: str, text: str) -> dict:
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def write(path: Path, traces: int) -> Path:
    """Sessions of ten turns over a week. Each turn is a trace that repeats the history."""
    with path.open("w", encoding="utf-8") as file:
        for session in range(traces // _TURNS):
            said = [_message("system", "You are a shop's assistant. Be brief and polite.")]
            for turn in range(_TURNS):
                said.append(_message("user", f"Where is order {session}-{turn}? " * 4))
                said.append(_message("assistant", f"Order {session}-{turn} is on its way. " * 25))
                attributes = {
                    "user.id": f"u{session}",
                    "session.id": f"s{session}",
                    "feature_flag.result.variant": "control",
                    "gen_ai.input.messages": json.dumps(said[:-1]),
                    "gen_ai.output.messages": json.dumps(said[-1:]),
                }
                start = (_START + session * 997 % 600_000 + turn * 20) * 10**9
                span = {
                    "traceId": f"{session}-{turn}",
                    "spanId": "1",
                    "name": "chat",
                    "startTimeUnixNano": str(start),
                    "endTimeUnixNano": str(start + 10**9),
                    "attributes": [
                        {"key": key, "value": {"stringValue": value}}
                        for key, value in attributes.items()
                    ],
                }
                print(
                    json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}), file=file
                )
    return path


def run(folder: Path) -> Iterator[Row]:
    for size in SIZES:
        log = write(folder / f"{size}.jsonl", size)
        peak, took = json.loads(python(folder, __file__, log))
        source = f"{log.stat().st_size / 1e6:.0f} MB in {took:.0f} s"
        yield Row(f"peak memory for {size:,} traces", peak / 1e6, " GB", source)


if __name__ == "__main__":
    given = Path(sys.argv[1])
    took = seconds(lambda: LogStore(given.with_suffix(""), Settings()).ingest([given]))
    # Linux gives kilobytes.
    print(json.dumps([resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, took]))
