"""What the speed benchmarks share: a row of the table, clocks, and the command in a process."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
_FINISHED = (0, 1, 3)


@dataclass(frozen=True)
class Row:
    work: str
    value: float
    unit: str
    source: str
    least: float | None = None
    most: float | None = None

    @property
    def cells(self) -> tuple[str, ...]:
        target = ""
        if self.least is not None:
            target = f"≥ {self.least:g}, {'met' if self.value >= self.least else 'MISSED'}"
        elif self.most is not None:
            target = f"≤ {self.most:g}, {'met' if self.value <= self.most else 'MISSED'}"
        return (
            self.work,
            f"{self.value:.{6 if 0.999 < self.value < 1 else 3}g}{self.unit}",
            target,
            self.source,
        )


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turn(*works: Callable[[], object], rounds: int) -> list[float]:
    """Each one's median. They take turns, so that a busy moment does not fall on one alone."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def python(folder: Path, *arguments: object, first: Path | None = None) -> str:
    """Run Python in a folder. Modules are looked for in `first`, and beside this one."""
    path = os.pathsep.join(map(str, filter(None, (first, HERE, HERE.parent))))
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=environment | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode not in _FINISHED or "Traceback" in done.stderr:
        sys.exit(done.stderr)
    return done.stdout


def command(folder: Path, *arguments: object) -> dict[str, Any]:
    """Run memcheckup, and return what `clocked` saw, with the whole `wall` time and the `card`."""
    wall = seconds(lambda: python(folder, HERE / "clocked.py", *arguments, "--output", "card.json"))
    clocks, card = (json.loads((folder / f"{n}.json").read_text()) for n in ("clocks", "card"))
    return clocks | {"wall": wall, "card": card}


def quality(card: dict[str, Any]) -> dict[tuple[str, str], Any]:
    return {
        (version, name): (figure["value"], figure["status"])
        for version, one in card["versions"].items()
        for name, figure in one["metrics"].items()
        if "latency" not in name
    }
