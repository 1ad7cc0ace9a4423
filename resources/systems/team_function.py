"""Loads and calls a team's own Python function, sync or async: an agent, a judge or a metric."""

import asyncio
import importlib
import inspect
import math
import threading
import weakref
from collections.abc import Awaitable, Callable, Sequence
from decimal import Decimal
from functools import partial, reduce
from multiprocessing.pool import ThreadPool
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from memcheckup.resources.calls.breaker import redacted_error
from memcheckup.resources.calls.retries import retrying
from memcheckup.resources.calls.timeout import TimeoutRunner
from memcheckup.resources.hosting.faults import (
    SetupError,
    SystemFault,
    Transient,
    as_fault,
    describe,
)
from memcheckup.resources.systems.team_imports import import_from
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.settings.secrets import error_redactor
from memcheckup.validation import Location, python_target

Item = TypeVar("Item")
Result = TypeVar("Result")
_SLOW_FAULTS = 3
_LARGEST = 1e15


def import_function(module: str, name: str, folder: Path) -> Callable[..., Any]:
    """Import `module:name` from `folder`. Raises `SetupError`."""
    import_from(folder)
    try:
        target: Any = reduce(getattr, name.split("."), importlib.import_module(module))
    except (Exception, SystemExit) as error:
        cure = "Correct the name, or mend the module."
        raise SetupError(f"{module}:{name} did not load ({describe(error)}). {cure}") from None
    if inspect.isclass(target) or not callable(target):
        cure = "Name a function, or an object's method, as in python:my_module:bot.reply."
        raise SetupError(f"{module}:{name} is not a function. {cure}")
    return target


class Caller:
    """Calls functions with a time limit, and waits for the results of async ones."""

    def __init__(self, timeout: float) -> None:
        self._timeout, self._runner = timeout, TimeoutRunner(timeout)
        # An async client is tied to the loop that first used it, so every call gets the same one.
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._serve, daemon=True).start()

    def call(self, work: Callable[[], Any]) -> Any:
        """Raises `SystemFault`."""
        return self._runner.run(self._call, work)

    def close(self) -> None:
        self._runner.close()
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _serve(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    def _call(self, work: Callable[[], Any]) -> Any:
        try:
            result = work()
            if inspect.isawaitable(result):
                limited = asyncio.wait_for(_guarded(result), self._timeout)
                result = asyncio.run_coroutine_threadsafe(limited, self._loop).result()
        except (Exception, SystemExit) as error:
            raise as_fault(error) from None
        return result


async def _guarded(work: Awaitable[Any]) -> Any:
    try:
        return await work
    except SystemExit as error:
        # It would stop the loop that every call shares.
        raise RuntimeError(describe(error)) from None


def case_function(settings: Settings, use: str, where: Location) -> Callable[[Any], Any]:
    """The function that the setting at `where` names. It must take one case."""
    try:
        target = import_function(*python_target(use), settings.file.parent)
        inspect.signature(target).bind(None)
    except SetupError as error:
        message = " ".join(error_redactor({})(str(error)).split())
    except (TypeError, ValueError):
        message = f"{use} must take one argument, the case. Give any other a default."
    else:
        return target
    raise fault(settings, where, message)


class Scorer:
    """A function from one case to a number, a bool or None, called as `[calls]` says."""

    def __init__(self, settings: Settings, use: str, where: Location) -> None:
        self._target, self._calls = case_function(settings, use, where), settings.calls
        self._caller, self._redact = Caller(settings.calls.timeout), error_redactor({})
        weakref.finalize(self, self._caller.close)
        self._slow: list[str] = []
        """The latest faults in a row that outlasted the time limit or the retries."""

    def score(self, case: object) -> float | None:
        """Raises `SystemFault`."""
        if len(self._slow) >= _SLOW_FAULTS:
            raise SystemFault(f"It was not called, as it has stopped answering. {self._slow[-1]}")
        work = partial(self._caller.call, partial(self._target, case))
        try:
            result = retrying(work, self._calls.retries)
        except SystemFault as error:
            clean = redacted_error(error, self._redact)
            self._slow += [str(clean)] if isinstance(error, Transient) else []
            raise clean from None
        self._slow = []
        return _number(result)

    def each(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """`work` on each item, on `calls.workers` threads."""
        if (workers := min(self._calls.workers, len(items))) <= 1:
            return [*map(work, items)]
        with ThreadPool(workers) as pool:
            return [*pool.imap(work, items)]


def _number(result: object) -> float | None:
    if result is None:
        return None
    if not isinstance(result, Real | Decimal | np.bool_):
        raise SystemFault(f"It returned a {type(result).__name__}, not a number, a bool or None.")
    # An int can be too large for a float.
    if (isinstance(result, int) and abs(result) > _LARGEST) or not (
        math.isfinite(value := float(result)) and abs(value) <= _LARGEST
    ):
        raise SystemFault("It returned NaN, or a number beyond 10^15.")
    return value
