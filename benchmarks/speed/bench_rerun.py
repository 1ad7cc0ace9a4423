"""`run` on each bundled suite with an empty store, and again after each of three small changes.

The checkup's own time is the whole command's, less the time inside the system.
"""

from collections.abc import Iterator
from pathlib import Path

from timing import Row, command

CHANGES = {
    "its code changed, and its replies did not": "",
    "it breaks ties in another order": "newest_first = true",
    "it also rewords one memory in twenty": 'newest_first = true, prefix = "Noted: "',
}


def run(scratch: Path) -> Iterator[Row]:
    for suite in ("core", "stress"):
        (scratch / suite).mkdir()
        yield from _reruns(scratch / suite, suite)


def _reruns(scratch: Path, suite: str) -> Iterator[Row]:
    def own(revision: str, options: str) -> tuple[float, int]:
        system = f'system = "python:notes:Notes"\nrevision = "{revision}"\noptions = {{{options}}}'
        settings = f'suite = "builtin:{suite}"\n[versions.v1]\n{system}\n'
        (scratch / "checkup.toml").write_text(settings)
        done = command(scratch, "run", "v1")
        return done["wall"] - done["system"], done["loads calls"]

    cold, _ = own("first", "")
    for change, options in CHANGES.items():
        again, loads = own(change, options)
        source = f"{again:.1f} s, and {cold:.1f} s; {'models' if loads else 'no model'} loaded"
        yield Row(f"{suite}: {change}", 100 * again / cold, "% of the cold run", source, most=25)
