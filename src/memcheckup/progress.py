"""Progress bars, which long loops can report to without knowing whether anyone is watching."""

import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import Protocol, TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

Item = TypeVar("Item", covariant=True)
_watching: list[Progress] = []
_listening: list[Callable[[str], None]] = []
_SECONDS_BETWEEN_REPORTS = 15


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
        disable=not console.is_terminal,
        # Redrawing takes the interpreter's lock, which a timed search would pay for.
        refresh_per_second=2,
    )
    _watching.append(bars)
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
    bars = _watching[-1]
    if bars.disable:
        bars.console.print(f"{description} ({len(items)})", markup=False, highlight=False)
    bar = bars.add_task(description, total=len(items))
    for item in items:
        yield item
        bars.advance(bar)
