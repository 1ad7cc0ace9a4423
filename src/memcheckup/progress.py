"""Progress bars, which long loops can report to without knowing whether anyone is watching."""

import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

Item = TypeVar("Item", covariant=True)
_watching: list["_Watcher"] = []
_listening: list[Callable[[str], None]] = []
_SECONDS_BETWEEN_REPORTS = 15
_FIRST_SILENCE, _LONGEST_SILENCE = 60, 480
"""Seconds between lines in a log. Some CI servers stop a job that is silent for ten minutes."""


@dataclass
class _Watcher:
    bars: Progress
    due: float = 0
    silence: float = _FIRST_SILENCE

    def log(self, line: str) -> None:
        """Where there is no terminal: the first line, and then one after ever longer silences."""
        if (now := time.monotonic()) >= self.due:
            self.bars.console.print(line, markup=False, highlight=False, soft_wrap=True)
            self.due, self.silence = now + self.silence, min(2 * self.silence, _LONGEST_SILENCE)


@contextmanager
def reported(say: Callable[[str], None]) -> Iterator[None]:
    """Also tell `say` as each loop begins, and now and then how far it has come."""
    _listening.append(say)
    try:
        yield
    finally:
        _listening.remove(say)


@contextmanager
def shown(console: Console) -> Iterator[None]:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    bars = Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        # Redrawing takes the interpreter's lock, which a timed search would pay for.
        refresh_per_second=2,
    )
    _watching.append(_Watcher(bars))
    try:
        if bars.disable:
            yield
        else:
            with bars:
                yield
    finally:
        _watching.pop()


class Counted(Sized, Iterable[Item], Protocol[Item]):
    pass


def track(items: Counted[Item], description: str) -> Iterator[Item]:
    due = 0.0
    for done, item in enumerate(_drawn(items, description)):
        if _listening and time.monotonic() >= due:
            _listening[-1](f"{description}: {done:,} of {len(items):,} done")
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        yield item


def _drawn(items: Counted[Item], description: str) -> Iterator[Item]:
    if not _watching or not items:
        yield from items
        return
    watcher = _watching[-1]
    bar = watcher.bars.add_task(description, total=len(items))
    try:
        for done, item in enumerate(items):
            if watcher.bars.disable:
                watcher.log(f"{description}: {done:,} of {len(items):,} done")
            yield item
            watcher.bars.advance(bar)
    finally:
        watcher.bars.remove_task(bar)
