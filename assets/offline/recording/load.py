"""Giving a system a user's sessions, and taking the user out again."""

import logging
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from memcheckup.assets.offline.recording.connection import Connection
from memcheckup.assets.offline.recording.exactly_once import ExactlyOnce, write_failed
from memcheckup.assets.offline.recording.record import Record, Write
from memcheckup.contract import Memory, Session
from memcheckup.files import digest
from memcheckup.lang import error_text
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError
from memcheckup.resources.systems.adapters import traits
from memcheckup.schema.suite import User
from memcheckup.settings.model import VersionSettings

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot:
    memories: frozenset[Memory]
    waited: bool

    @classmethod
    def of(cls, listing: Iterable[Memory], waited: bool = False) -> "Snapshot":
        """Without scores, which may change though nothing was written."""
        return cls(frozenset(replace(memory, score=None) for memory in listing), waited)

    def shows(self, session: Session, earlier: "Snapshot") -> bool:
        """A listing that missed the last write, being late or cut short, proves nothing."""
        turns = {turn.id for turn in session.turns}
        return any(
            self.waited
            or memory.created_at == session.time
            or turns.intersection(memory.sources)
            or any(turn.text in memory.text for turn in session.turns if turn.text)
            for memory in self.memories - earlier.memories
        )


def new_id(record: Record) -> str:
    """All have the same length, since some stores match users by prefix."""
    return f"checkup-{record.id}-{uuid.uuid4().hex[:8]}"


@contextmanager
def cleaning_up(record: Record) -> Iterator[list[str]]:
    """Gives a list for the faults of users that stay. They, and an outage, are only warnings."""
    faults: list[str] = []
    try:
        yield faults
    except Outage as outage:
        _log.warning("The test users checkup-%s-* were not deleted. %s", record.id, outage)
    if faults:
        _log.warning("%d test users were not deleted: %s", len(faults), faults[0])


class Loader:
    def __init__(
        self, connection: Connection, record: Record, k: int, entry: VersionSettings | None = None
    ) -> None:
        self._connection, self._driver = connection, connection.driver
        self._record, self._k, self._once = record, k, ExactlyOnce(connection)
        self._waits_each_time = bool(entry and traits.queues_writes(entry))
        self._waits_blindly = bool(entry and traits.waits_blindly(entry))
        self._warm = False

    def write(self, user: User, timed: bool = False) -> None:
        """Write all the user's sessions under a new id. A failure is kept on the user's page.

        `timed` says that no other call is under way.
        """
        page = self._record.page(user.id)
        page.witness = None

        def take_new_id() -> None:
            for abandoned in page.made[-1:]:
                with suppress(SystemFault):
                    self._driver.optional("delete_user", abandoned)
            page.made.append(new_id(self._record))
            self._record.save(user.id)

        if page.error is None:
            take_new_id()
            try:
                self._once.write_user(
                    lambda: self._write_sessions(page.made[-1], user, timed), take_new_id
                )
                page.witness = sorted(self._held(page.made[-1], user) or ())
            except SystemFault as fault:
                # What the store holds for this user is now unknown, so none of it is scored.
                page.error = error_text(fault)
        self._record.save(user.id)

    def survived(self, user: User) -> bool:
        """Whether the system still holds what an earlier process wrote for this user."""
        page = self._record.page(user.id)
        if not page.made or not page.witness:
            return False
        return (self._held(page.made[-1], user) or set()) >= set(page.witness)

    def vanished(self, user: User) -> bool:
        """Whether nothing is left of what the system held for this user."""
        page = self._record.page(user.id)
        held = self._held(page.made[-1], user) if page.witness else None
        return held is not None and held.isdisjoint(page.witness or ())

    def delete(self, user: User) -> list[str]:
        """Remove the ids that were made for this user. Returns the faults of those that stay."""
        page = self._record.page(user.id)
        page.witness = None
        faults = self._connection.delete(page.made)
        self._record.save(user.id)
        return faults

    def _write_sessions(self, made: str, user: User, timed: bool) -> None:
        before: Snapshot | None = None
        writes = self._record.page(user.id).writes = {}
        for last, session in zip((None, *user.sessions), user.sessions, strict=False):
            earlier, before = before, self._snapshot(made)
            proof = before if last and earlier and before and before.shows(last, earlier) else None
            failures, is_last = self._connection.failures, session is user.sessions[-1]
            try:
                adding = self._add(made, session, proof)
                waiting = self._wait(made) if is_last or self._waits_each_time else None
            except SystemFault as fault:
                raise write_failed(session, fault) from None
            meter = self._connection.meter
            write = Write(usage=meter.take_checked(made) if is_last else meter.take(made))
            # The first write may load a model, and a second try may have less left to do.
            if timed and self._warm and self._connection.failures == failures:
                write.milliseconds = adding
                write.indexing_milliseconds = waiting if is_last else None
            writes[session.id], self._warm = write, True

    def _add(self, made: str, session: Session, proof: Snapshot | None) -> float:
        """Returns the milliseconds of the try that worked."""
        seconds = 0.0

        def send() -> None:
            nonlocal seconds
            seconds = self._driver.timed_add(made, session)

        self._once.add(session, send, partial(self._is_unchanged, made, proof))
        return seconds * 1000

    def _wait(self, made: str) -> float | None:
        """Returns the milliseconds until all was indexed, where the system can tell."""
        started = time.perf_counter()
        told = self._connection.optional("wait_until_indexed", made) and not self._waits_blindly
        return (time.perf_counter() - started) * 1000 if told else None

    def _is_unchanged(self, made: str, before: Snapshot | None) -> bool:
        return before is not None and self._snapshot(made) == before

    def _snapshot(self, made: str) -> Snapshot | None:
        """The whole listing. It costs a call a session, so it is taken only once a write failed."""
        if not self._once.has_doubted or not self._driver.has("memories"):
            return None
        try:
            waited = self._connection.optional("wait_until_indexed", made)
            return Snapshot.of(self._connection.memories(made), waited)
        except SystemFault:
            return None

    def _held(self, made: str, user: User) -> set[str] | None:
        try:
            try:
                found = self._connection.memories(made)
            except UnsupportedError:
                last = [turn.text for turn in user.turns.values() if turn.role == "user"][-1:]
                found = [memory for text in last for memory in self._search(made, user, text)]
        except SystemFault:
            return None
        return {digest(memory.text) for memory in found}

    def _search(self, made: str, user: User, text: str) -> Sequence[Memory]:
        return self._connection.call(
            "search", lambda: self._driver.search(made, text, self._k, user.asked_at)
        )
