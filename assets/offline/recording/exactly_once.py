"""Writing each session exactly once, for a run and for a soak.

A failed write may have been applied all the same. It is sent again only if the server surely
refused it, the system is idempotent, or the user's listing is unchanged and did show the write
before. Otherwise the user begins again under a new id. With long histories, frequent faults and no
listing, that may never finish, and the system's writes must be made idempotent.
"""

from collections.abc import Callable

from memcheckup.assets.offline.recording.connection import Connection
from memcheckup.contract import Session
from memcheckup.lang import N_
from memcheckup.resources.calls.retries import retry_delay
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient

_RESTARTS_PER_RETRY = 5


class InDoubt(Exception):
    """A write failed, and may have been applied all the same."""

    def __init__(self, session: Session, fault: Transient) -> None:
        self.session, self.fault = session, fault


def write_failed(session: Session, fault: SystemFault) -> SystemFault:
    return SystemFault(N_("Writing session {id} failed: {fault}", id=session.id, fault=fault))


class ExactlyOnce:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.has_doubted = False
        """From then on, it pays to list the memories after each write."""

    def add(self, session: Session, send: Callable[[], None], is_safe: Callable[[], bool]) -> None:
        """Call `send` until it succeeds. After a failure that may have been applied, `is_safe`
        says whether to call it again. Raises `InDoubt` if not, and always after a time-out."""
        doubt: Transient | None = None

        def attempt() -> None:
            nonlocal doubt
            if doubt and (isinstance(doubt, TimedOut) or not is_safe()):
                raise InDoubt(session, doubt)
            try:
                send()
            except Transient as fault:
                harmless = fault.untouched or self._connection.driver.has("idempotent")
                doubt = None if harmless else fault
                raise

        self._connection.call("add", attempt)

    def write_user(self, write: Callable[[], None], restart: Callable[[], None]) -> None:
        """Call `write` until it ends with no write in doubt. Between tries, `restart` must take a
        new user id. Raises `SystemFault` after too many tries, or `Outage`."""
        connection, restarts, in_a_row = self._connection, 0, 0
        last: Session | None = None
        while True:
            try:
                return write()
            except InDoubt as doubt:
                self.has_doubted = True
                restarts += 1
                in_a_row, last = in_a_row + 1 if doubt.session is last else 1, doubt.session
                allowed = connection.retries
                if in_a_row > allowed or restarts > _RESTARTS_PER_RETRY * allowed:
                    connection.give_up(doubt.fault)
                    raise write_failed(doubt.session, doubt.fault) from None
                if in_a_row > 1:
                    connection.pool.rest(retry_delay(doubt.fault, in_a_row))
            restart()
