"""A time limit for code that cannot be interrupted. It runs on a thread that can be abandoned."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from itertools import count
from queue import SimpleQueue
from typing import Any, TypeVar

from memcheckup.lang import N_
from memcheckup.resources.hosting.faults import TimedOut

NO_REPLY = N_("There was no reply in {seconds:.3g} seconds.")
Result = TypeVar("Result")
_JobQueue = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]


class TimeoutRunner:
    """Runs calls on worker threads, and stops waiting after `timeout` seconds.

    Calls that are made one at a time all run on the same thread, as SQLite requires.
    """

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._idle: dict[int, _JobQueue] = {}
        self._numbers, self._lock = count(), threading.Lock()

    def run(
        self, job: Callable[..., Result], *arguments: Any, limit: float | None = None
    ) -> Result:
        """Return the job's result, or raise its error or `TimedOut`.

        `limit` replaces the timeout.
        """
        number, worker = self._take()

        def work() -> Result:
            try:
                return job(*arguments)
            finally:
                with self._lock:
                    self._idle[number] = worker

        future: Future[Result] = Future()
        worker.put((future, work))
        limit = limit or self._timeout
        if not wait([future], limit).done:
            raise TimedOut(NO_REPLY.format(seconds=limit))
        return future.result()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.popitem()[1].put(None)

    def _take(self) -> tuple[int, _JobQueue]:
        """The oldest idle worker, so that calls return to it after one that ran late."""
        with self._lock:
            if self._idle:
                return (oldest := min(self._idle)), self._idle.pop(oldest)
        worker = _JobQueue()
        # Not an executor's thread, which a call that hangs would keep the process alive with.
        threading.Thread(target=_serve, args=(worker,), daemon=True).start()
        return next(self._numbers), worker


def _serve(worker: _JobQueue) -> None:
    while queued := worker.get():
        future, job = queued
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)
