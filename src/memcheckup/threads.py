"""Runs work on a stream of large batches in a few threads, keeping their order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Each holds a batch in memory. Polars spreads a step over the cores, so a few are enough to keep
# them busy during the steps that run in Python.
_THREADS = 2


def ahead(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, but work on the next items starts before their results are asked for."""
    with ThreadPoolExecutor(_THREADS) as pool:
        begun: deque[Future[Result]] = deque()
        for item in items:
            begun.append(pool.submit(work, item))
            if len(begun) > _THREADS:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
