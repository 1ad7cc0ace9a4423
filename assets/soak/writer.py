"""Bringing one user up to a day of the timeline, with each session written exactly once.

A listing after every session would cost the square of the length, so it is taken only while it is
cheap. Whatever cannot be shown to be whole after a break is written anew, under another id.
"""

import signal
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from memcheckup.assets.offline.recording.connection import Connection
from memcheckup.assets.offline.recording.exactly_once import ExactlyOnce, InDoubt, write_failed
from memcheckup.assets.offline.recording.load import Loader, Snapshot, new_id
from memcheckup.assets.soak.journal import Journal, Progress
from memcheckup.contract import Memory, Session
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.progress import track
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient
from memcheckup.schema.suite import User

_SMALL_STORE = 300
_LISTING_SHARE = 0.1
"""Of the time spent on writes."""
_RECENT = 3
_PATTERN = 10


class Writer:
    def __init__(self, connection: Connection, journal: Journal, sentinel: User, k: int) -> None:
        """`sentinel` is a short user who can be searched freely, to learn if data was lost."""
        self._connection, self._driver, self._journal = connection, connection.driver, journal
        self._loader, self._sentinel = Loader(connection, journal.record, k), sentinel
        self._once, self._posted, self._failures = ExactlyOnce(connection), False, 0
        self._last: Snapshot | None = None
        self._lists, self._credit = self._driver.has("memories"), 0.0

    @property
    def _now(self) -> Progress:
        return self._journal.progress

    def bring(self, role: str, sessions: Sequence[Session], what: str) -> str:
        """The id of a user who has had just these sessions. Raises `SystemFault` or `Outage`."""
        if not self._posted:
            self._take_over(role, sessions)
        if self._now.role != role or self._now.written > len(sessions):
            self._begin(role)

        def write() -> None:
            try:
                for _ in track(range(self._now.written, len(sessions)), what):
                    self._write(sessions)
                self._connection.optional("wait_until_indexed", self._now.made[-1])
            except SystemFault as fault:
                failed = sessions[min(self._now.written, len(sessions) - 1)]
                raise write_failed(failed, fault) from None
            except KeyboardInterrupt:
                self._last_look()
                raise

        try:
            self._once.write_user(write, lambda: self._begin(role))
        except SystemFault:
            self.spend()
            raise
        return self._now.made[-1]

    def spend(self) -> None:
        """The user is not to be gone on with."""
        self._now.role = ""
        self._journal.save()

    def lost(self) -> bool:
        """Whether a fault since the last time of asking took the system's data with it."""
        failures, self._failures = self._failures, self._connection.failures
        if failures == self._failures or not self._loader.vanished(self._sentinel):
            return False
        self.spend()
        self._post()
        return True

    def note(self, listing: Iterable[Memory]) -> None:
        """A listing that was taken anyway."""
        self._now.seen = _hash(listing)
        self._journal.save()

    def clean_up(self) -> list[str]:
        """Returns the faults of the users that stay."""
        self.spend()
        return [*self._delete(), *self._loader.delete(self._sentinel)]

    def _take_over(self, role: str, sessions: Sequence[Session]) -> None:
        """Find out what is left of an earlier process's work."""
        if not self._loader.survived(self._sentinel):
            self.spend()
            self._post()
        elif self._now.role == role and not self._settle(sessions):
            self.spend()
        self._posted, self._failures = True, self._connection.failures

    def _post(self) -> None:
        self._journal.record.page(self._sentinel.id).error = None
        self._loader.write(self._sentinel)

    def _begin(self, role: str) -> None:
        self.spend()
        self._delete()
        made = [*self._now.made, new_id(self._journal.record)]
        self._journal.progress, self._last = Progress(made=made, role=role), None
        self._journal.save()

    def _delete(self) -> list[str]:
        faults = self._connection.delete(self._now.made)
        self._journal.save()
        return faults

    def _write(self, sessions: Sequence[Session]) -> None:
        now = self._now
        session, done = sessions[now.written], now.written + 1

        def send() -> None:
            # Settling a failed write may have shown that it was applied.
            if now.written < done:
                self._send(session)

        self._once.add(session, send, lambda: self._settle(sessions))
        if self.lost():
            raise InDoubt(session, Transient(N_("After a fault the system had lost its memories.")))
        small = self._last is None or len(self._last.memories) <= _SMALL_STORE
        if self._lists and (small or self._once.has_doubted or self._credit > 0):
            self._look(session)

    def _send(self, session: Session) -> None:
        now = self._now
        with _uninterrupted():
            now.sending = True
            self._journal.save()
            started = time.perf_counter()
            try:
                self._driver.add(now.made[-1], session)
                self._credit += _LISTING_SHARE * (time.perf_counter() - started)
                now.written, now.sending, now.seen = now.written + 1, False, None
            except Transient as fault:
                now.sending = not fault.untouched
                if isinstance(fault, TimedOut) and not self._driver.has("idempotent"):
                    now.role = ""  # It may yet be applied, whatever a listing shows.
                raise
            finally:
                self._journal.save()

    def _look(self, session: Session) -> None:
        started, listing = time.perf_counter(), self._listing()
        self._lists = listing is not None
        if listing is not None:
            earlier, self._last = self._last or Snapshot.of(()), Snapshot.of(listing)
            if self._last.shows(session, earlier):
                self._now.shown = self._now.written
            self.note(listing)
        self._credit -= time.perf_counter() - started

    def _last_look(self) -> None:
        if self._lists and self._now.seen is None and not self._now.sending:
            with suppress(SystemFault, Outage):
                self.note(self._driver.memories(self._now.made[-1]))

    def _settle(self, sessions: Sequence[Session]) -> bool:
        """Whether the user is known to hold whole sessions only. `written` then counts them."""
        now = self._now
        unsure = now.sending and not self._driver.has("idempotent")
        with suppress(SystemFault):
            self._connection.optional("wait_until_indexed", now.made[-1])
        if now.written + now.sending > len(sessions):
            return False
        if (listing := self._listing()) is None:
            return not unsure
        *before, pending = _counts(listing, sessions, now.written)
        # An unchanged listing proves nothing if it is late, or cut short.
        telling = now.shown is not None and now.written - now.shown < _RECENT
        if now.seen == _hash(listing) and (telling or not unsure):
            whole = True
        elif not unsure:
            whole = bool(before and before[-1])
        elif pending:
            # Only a store that keeps as much of every session shows where one is complete.
            whole = len(before) == _PATTERN and set(before) == {pending}
            now.written, now.seen = now.written + whole, None
        else:
            whole = len(before) == _PATTERN and all(before)
        now.sending = now.sending and not whole
        return whole

    def _listing(self) -> Sequence[Memory] | None:
        try:
            return self._connection.memories(self._now.made[-1])
        except SystemFault:
            return None


def _hash(listing: Iterable[Memory]) -> str:
    return digest(sorted((m.id, m.text, str(m.retired_at), len(m.sources)) for m in listing))


def _counts(listing: Sequence[Memory], sessions: Sequence[Session], written: int) -> list[int]:
    """How many memories bear the mark of each of the last sessions, and then of the next one."""
    recent = range(max(0, written - _PATTERN), written + 1)
    marks: dict[object, int] = {}
    for at in (at for at in recent if at < len(sessions)):
        marks |= dict.fromkeys([sessions[at].time, *(turn.id for turn in sessions[at].turns)], at)
    found = Counter(
        at
        for memory in listing
        for at in {*map(marks.get, (memory.created_at, memory.retired_at, *memory.sources))}
    )
    return [found[at] for at in recent]


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back a first Ctrl-C, which would leave it unknown whether the write was applied."""
    usual, held = signal.getsignal(signal.SIGINT), list[int]()
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return

    def hold(number: int, frame: Any) -> None:
        held.append(number)
        if len(held) > 1:
            usual(number, frame)

    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if len(held) == 1:
            usual(signal.SIGINT, None)
