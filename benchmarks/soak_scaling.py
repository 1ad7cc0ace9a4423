"""How the checkup's own time and memory grow with a soak's length, and a real kill and resume.

Each soak is the real command, in a process of its own and with an empty cache. The system's own
time is taken off. A 20-turn soak shows the cost of starting, which would flatter the ratio.
"""

import argparse
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

_SHORTEST = 20
_KILLED_AT = 0.55
_FINISHED = (0, 1, 3)


def project(folder: Path) -> Path:
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("soak_system.py"), folder)
    version = '[versions.v1]\nsystem = "python:soak_system:Keywords"\noptions = { folder = "." }\n'
    (folder / "checkup.toml").write_text(version)
    return folder


def start(folder: Path, *flags: object) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "memcheckup", "soak", "v1", "--output", "card.json"]
    with (folder / "log").open("a") as log:
        return subprocess.Popen([*command, *map(str, flags)], cwd=folder, stdout=log, stderr=log)


def finish(folder: Path, *flags: object) -> dict[str, float]:
    began = time.monotonic()
    _, status, used = os.wait4(start(folder, *flags).pid, 0)
    if os.waitstatus_to_exitcode(status) not in _FINISHED:
        sys.exit((folder / "log").read_text())
    system = json.loads((folder / "system.json").read_text())
    return {
        "own CPU s": used.ru_utime + used.ru_stime - system["cpu"],
        "own wall s": time.monotonic() - began - system["wall"],
        "peak MB": used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        "system CPU s": system["cpu"],
    }


def quality(folder: Path) -> list[Any]:
    card = json.loads((folder / "card.json").read_text())["versions"]["v1"]
    figures = [card["metrics"], *(point["metrics"] for point in card["soak"]["checkpoints"])]
    return [(name, it) for each in figures for name, it in each.items() if "latency" not in name]


def writes(folder: Path) -> list[tuple[str, int, int]]:
    """Each user's writes and distinct sessions."""
    counts = "SELECT user, count(*), count(DISTINCT session) FROM writes GROUP BY user"
    with closing(sqlite3.connect(folder / "system.sqlite", timeout=60)) as db:
        return db.execute(f"{counts} ORDER BY min(rowid)").fetchall()


def kill_and_resume(folder: Path, turns: int, unbroken: Path) -> None:
    # The judges' cache only saves time here.
    shutil.copytree(unbroken / ".memcheckup/cache", project(folder) / ".memcheckup/cache")
    process, written = start(folder, "--turns", turns), 0
    while written < _KILLED_AT * turns / 10:
        if process.poll() is not None:
            sys.exit((folder / "log").read_text())
        time.sleep(0.1)
        for path in folder.glob(".memcheckup/soak/records/v1/*/progress.json"):
            written = json.loads(path.read_text())["written"]
    process.kill()
    process.wait()
    before = writes(folder)
    finish(folder, "--resume")
    after = writes(folder)
    user, sessions = before[-1][:2]
    print(f"killed after {sessions} sessions of {turns // 10}")
    print("the same user went on:", (user, turns // 10, turns // 10) in after)
    print("sessions written twice:", sum(made - distinct for _, made, distinct in after))
    print("quality figures equal an unbroken run's:", quality(folder) == quality(unbroken))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, nargs=2, default=(1000, 10_000))
    short, long = parser.parse_args().turns
    with tempfile.TemporaryDirectory() as scratch:
        top, spent = Path(scratch), {}
        for turns in (_SHORTEST, short, long):
            spent[turns] = finish(project(top / str(turns)), "--turns", turns)
            print(turns, {name: round(it, 1) for name, it in spent[turns].items()}, flush=True)
        for name in ("own CPU s", "own wall s", "peak MB"):
            base, less, more = (spent[turns][name] for turns in (_SHORTEST, short, long))
            beyond = f"{(more - base) / (less - base):.1f}" if less > base else "not measurable"
            print(f"{name}: ratio {more / less:.1f}, beyond the cost of starting {beyond}")
        kill_and_resume(top / "killed", long, top / str(long))


if __name__ == "__main__":
    main()
