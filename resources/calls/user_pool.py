"""Works on several users at once, each on one thread."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, as_completed, wait
from queue import Empty, SimpleQueue
from typing import TypeVar

from memcheckup.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")
_SECONDS_TO_STOP = 3


class Stopped(BaseException):
    """The run is ending, for a reason that another thread reports."""


class UserPool:
    """A pool of worker threads that all stop when one of them fails."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._stop = threading.Event()

    def rest(self, seconds: float = 0) -> None:
        """Sleep, or raise `Stopped` if the run is ending. Workers call it before each request."""
        if self._stop.wait(seconds):
            raise Stopped

    def each(
        self, items: Sequence[Item], work: Callable[[Item], Result], description: str
    ) -> list[Result]:
        """Apply `work` to each item, showing progress, and return the results in order.

        One thread does all of an item's work. The first error stops the other threads.
        """
        if self.workers == 1:
            return [work(item) for item in track(items, description)]
        futures = [Future[Result]() for _ in items]
        waiting: SimpleQueue[tuple[Item, Future[Result]]] = SimpleQueue()
        for pair in zip(items, futures, strict=True):
            waiting.put(pair)
        for _ in range(min(self.workers, len(items))):
            # An executor's threads would keep the process alive through a call that hangs.
            threading.Thread(target=self._serve, args=(waiting, work), daemon=True).start()
        try:
            for _, future in zip(track(items, description), as_completed(futures), strict=True):
                future.result()
        except BaseException:
            self._stop.set()
            wait(futures, _SECONDS_TO_STOP)
            raise
        return [future.result() for future in futures]

    def _serve(
        self, waiting: "SimpleQueue[tuple[Item, Future[Result]]]", work: Callable[[Item], Result]
    ) -> None:
        while True:
            try:
                item, future = waiting.get_nowait()
            except Empty:
                return
            try:
                self.rest()
                future.set_result(work(item))
            except BaseException as error:
                future.set_exception(error)
