"""The speed targets. Each is a ratio of two things that are timed in this run, on this machine."""

import argparse
import importlib
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

NAMES = (
    "embedding",
    "distances",
    "screen",
    "matcher",
    "rerun",
    "latency",
    "workers",
    "ranking",
    "logs",
    "traces",
    "varied",
    "start",
    "audit",
)


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", details.read_text()) if details.exists() else None
    return f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(NAMES)}; by default, all")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark called {min(unknown)}")
    print(f"{hardware()}, Python {platform.python_version()}\n")
    print("| benchmark | work | measured | target | from |\n|---|---|---|---|---|", flush=True)
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            for row in importlib.import_module(f"bench_{name}").run(Path(scratch)):
                print(f"| {name} | {' | '.join(row.cells)} |", flush=True)


main()
