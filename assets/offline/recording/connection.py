"""Calls to a system that outlast passing faults, and that tell a bad case from a dead system.

Once the retries are spent, or a call hangs, the system is probed with one search. If it replies,
only that case is an error. If not, the run ends. With the default settings, a dead server ends a
run in about 25 seconds, and a hung one in about 150.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Generic, TypeVar

from memcheckup.assets.offline.recording.meter import Meter
from memcheckup.contract import Memory
from memcheckup.lang import N_
from memcheckup.resources.calls.retries import Outage, retrying
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.hosting.faults import SystemFault, Transient, UnsupportedError
from memcheckup.resources.systems.driver import Driver

_log = logging.getLogger(__name__)
Result = TypeVar("Result")
Writes = TypeVar("Writes")
RETRIED = N_("{n:,} calls to the system met a fault that may pass. Such calls are tried again.")
_PATIENCE = 20.0
"""The seconds for which time-outs are tried again, and for which a probe waits."""
_TIME_OUTS_IN_A_ROW = 2.5
_PROBE_RETRIES = 5
_RETRIES_ONCE_FUTILE = 2


class Connection:
    def __init__(
        self, driver: Driver, pool: UserPool, retries: int, stranger: str, now: datetime
    ) -> None:
        """`stranger` is a user with no data, whom a probe asks about."""
        self.driver, self.pool, self.retries = driver, pool, retries
        self.failures, self.meter = 0, Meter(driver)
        self._allowed, self._faults_pass = retries, False
        self._stranger, self._now = stranger, now
        self._slowest_search = 0.0
        self._lost = threading.local()

    def call(self, method: str, job: Callable[[], Result]) -> Result:
        """`job` must be safe to repeat. Raises `SystemFault` for this case, or else `Outage`."""

        tries = 0

        def attempt() -> Result:
            nonlocal tries
            tries += 1
            self.pool.rest()
            started = time.monotonic()
            try:
                result = job()
            except Transient as fault:
                self._failed(method, fault, time.monotonic() - started)
                raise
            setattr(self._lost, method, 0)
            if tries > 1:
                self.retries, self._faults_pass = self._allowed, True
            if method == "search":
                self._slowest_search = max(self._slowest_search, time.monotonic() - started)
            return result

        try:
            return retrying(attempt, self.retries, self.pool.rest, _PATIENCE)
        except Transient as fault:
            self.give_up(fault)
            raise

    def memories(self, user: str) -> list[Memory]:
        return self.call("memories", lambda: self.driver.memories(user))

    def optional(self, method: str, user: str) -> bool:
        """Call a method that a system may lack. Returns whether it has it."""
        return self.call(method, lambda: self.driver.optional(method, user))

    def delete(self, made: list[str]) -> list[str]:
        """Each user that is deleted leaves `made`. Returns the faults of those that stay."""
        faults = []
        for user in list(made):
            try:
                self.optional("delete_user", user)
                made.remove(user)
            except SystemFault as fault:
                faults.append(f"{user} ({fault})")
        return faults

    def give_up(self, fault: Transient) -> None:
        """The system is up and this case still fails, so others wait less until a retry helps."""
        self._require_life(fault)
        if not self._faults_pass:
            self.retries = min(self.retries, _RETRIES_ONCE_FUTILE)

    def _failed(self, method: str, fault: Transient, seconds: float) -> None:
        self.failures += 1
        lost = getattr(self._lost, method, 0) + seconds
        setattr(self._lost, method, lost)
        if lost > max(_TIME_OUTS_IN_A_ROW * self.driver.timeout, 1.5 * _PATIENCE):
            raise Outage(
                N_(
                    "The system's {method} has not worked for {seconds:.0f} seconds. {fault}",
                    method=method,
                    seconds=lost,
                    fault=fault,
                )
            )
        if seconds >= 0.9 * self.driver.timeout:
            self._require_life(fault)

    def _require_life(self, fault: Transient) -> None:
        try:
            retrying(self._probe, _PROBE_RETRIES, self.pool.rest, _PATIENCE / 2, time_outs=1)
        except Transient:
            raise Outage(N_("The system has stopped answering. {fault}", fault=fault)) from None
        except SystemFault:
            pass  # To refuse a user that it does not know is an answer.

    def _probe(self) -> None:
        driver, user = self.driver, self._stranger
        limit = min(driver.timeout, max(_PATIENCE, 3 * self._slowest_search))
        with suppress(UnsupportedError):
            driver.timed_search(user, "Hello", 1, self._now, limit)
            return
        driver.answer(user, "Hello", (), self._now, False)


class LazyConnection(Generic[Writes]):
    """A connection, and the object that writes through it. The system starts at the first `get`."""

    def __init__(self, version: str, connect: Callable[[], tuple[Connection, Writes]]) -> None:
        self._version, self._connect = version, connect
        self.current: tuple[Connection, Writes] | None = None

    def get(self) -> tuple[Connection, Writes]:
        self.current = self.current or self._connect()
        return self.current

    def close(self) -> None:
        """A failure is only a warning, since every reply has been recorded by now."""
        current, self.current = self.current, None
        try:
            if current:
                current[0].driver.close()
        except (SystemFault, Outage) as fault:
            _log.warning("Version %s did not close: %s", self._version, fault)
