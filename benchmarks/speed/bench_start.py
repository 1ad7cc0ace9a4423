"""Whole commands, beside `python -c "import dagster"`. The store is the demo's."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from timing import Row, in_turn, python


def run(scratch: Path) -> Iterator[Row]:
    python(scratch, "-m", "memcheckup", "demo", ".")
    commands = (["--help"], ["card"], ["card", "--format", "json"])
    works = [partial(python, scratch, "-m", "memcheckup", *words) for words in commands]
    base, *times = in_turn(partial(python, scratch, "-c", "import dagster"), *works, rounds=11)
    for words, own in zip(commands, times, strict=True):
        source = f"{own:.2f} s, and {base:.2f} s"
        yield Row(f"`{' '.join(words)}`", own / base, "× `import dagster`", source, most=1)
