"""A system that takes 100 ms a call, with one worker and with 16. The judges' cache is warm.

Workers serve users, and 60 searches are always timed alone, so the suite's size decides the gain.
"""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import yaml
from timing import Row, command, quality

from memcheckup.assets.suite.source import find_suite

_COPIES = 13


def run(scratch: Path) -> Iterator[Row]:
    files = [yaml.safe_load(text) for text in find_suite("builtin:core", Path()).files.values()]
    core = [user for file in files for user in file.get("users", ())]
    for copies, least in ((1, None), (_COPIES, 12)):
        users = [u | {"id": f"{u['id']}-{at}"} for at in range(copies) for u in core]
        (scratch / "suite.json").write_text(json.dumps({"users": users}, default=str))
        if copies == 1:
            _run(scratch, 1, delay=0)
        (one, calls, _), (many, _, apart) = _run(scratch, 1), _run(scratch, 16)
        assert quality(one["card"]) == quality(many["card"])
        assert apart >= 60, "the timed searches must each be made alone"
        about = f"{len(users)} users, {calls:,} calls"
        for work, clock, target in (("the calls", "calling", least), ("the command", "wall", None)):
            source = f"{many[clock]:.0f} s, and {one[clock]:.0f} s"
            yield Row(f"{about}: {work}", one[clock] / many[clock], "× as fast", source, target)


def _run(folder: Path, workers: int, delay: float = 0.1) -> tuple[dict, int, int]:
    """The clocks, the number of calls, and how many searches overlapped no other call."""
    system = f'system = "python:notes:Notes"\noptions = {{ delay = {delay} }}'
    (folder / "checkup.toml").write_text(f'suite = "suite.json"\n[versions.v1]\n{system}\n')
    (log := folder / "calls.log").write_text("")
    done = command(folder, "run", "v1", "--steps", "retrieval", "--workers", workers)
    lines = map(str.split, log.read_text().splitlines())
    calls = sorted((float(began), float(ended), method) for method, began, ended in lines)
    gaps = [True, *(before[1] <= after[0] for before, after in pairwise(calls)), True]
    alone = sum(call[2] == "search" and gaps[at] and gaps[at + 1] for at, call in enumerate(calls))
    calling = max(call[1] for call in calls) - calls[0][0] if calls else 0
    return done | {"calling": calling}, len(calls), alone
