"""A time limit on code that cannot be interrupted: it runs on a thread that can be left behind."""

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
_Lane = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]


class TimeoutRunner:
    """Calls made one at a time all run on one thread, which SQLite and its like insist on."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._idle: dict[int, _Lane] = {}
        self._numbers, self._lock = count(), threading.Lock()

    def run(
        self, job: Callable[..., Result], *arguments: Any, limit: float | None = None
    ) -> Result:
        """Raises `TimedOut`, or what `job` raises."""
        number, lane = self._take()

        def work() -> Result:
            try:
                return job(*arguments)
            finally:
                with self._lock:
                    self._idle[number] = lane

        future: Future[Result] = Future()
        lane.put((future, work))
        limit = limit or self._timeout
        if not wait([future], limit).done:
            raise TimedOut(NO_REPLY.format(seconds=limit))
        return future.result()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.popitem()[1].put(None)

    def _take(self) -> tuple[int, _Lane]:
        """The oldest that is free, so that calls return to it after one that ran late."""
        with self._lock:
            if self._idle:
                return (oldest := min(self._idle)), self._idle.pop(oldest)
        lane = _Lane()
        # Not an executor's thread, which a call that hangs would keep the process alive with.
        threading.Thread(target=_serve, args=(lane,), daemon=True).start()
        return next(self._numbers), lane


def _serve(lane: _Lane) -> None:
    while order := lane.get():
        future, job = order
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)
