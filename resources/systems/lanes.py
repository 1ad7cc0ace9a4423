"""A time limit on code that cannot be interrupted: it runs on a thread that can be left behind."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from memcheckup.resources.systems.host import TimedOut

Result = TypeVar("Result")
_Lane = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]


class Lanes:
    """Calls made one at a time all run on one thread, which SQLite and its like insist on."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._idle: list[_Lane] = []

    def run(
        self, job: Callable[..., Result], *arguments: Any, limit: float | None = None
    ) -> Result:
        """Raises `TimedOut`, or what `job` raises."""
        try:
            lane = self._idle.pop()
        except IndexError:
            lane = _Lane()
            # Not an executor's thread, which a call that hangs would keep the process alive with.
            threading.Thread(target=_serve, args=(lane,), daemon=True).start()
        future: Future[Result] = Future()
        lane.put((future, lambda: job(*arguments)))
        limit = limit or self._timeout
        try:
            if not wait([future], limit).done:
                raise TimedOut(f"There was no reply in {limit:.3g} seconds.")
        except BaseException:
            lane.put(None)
            raise
        self._idle.append(lane)
        return future.result()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().put(None)


def _serve(lane: _Lane) -> None:
    while order := lane.get():
        future, job = order
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)
