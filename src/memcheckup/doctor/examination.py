"""The doctor's test users, and its calls to the system.

Every call is retried and ends by one shared deadline. Every read is recorded, so that any check can
use it as evidence.
"""

import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from statistics import median
from typing import Literal, TypeVar

from memcheckup.context import is_retired
from memcheckup.contract import Memory, Session
from memcheckup.doctor import probes
from memcheckup.doctor.probes import FIRST, Probe
from memcheckup.resources.calls.retries import Outage, retrying
from memcheckup.resources.calls.timeout import TimeoutRunner
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient, UnsupportedError
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.spec import SystemSpec

Item = TypeVar("Item")
Via = Literal["search", "listing", "answer"]
# More than a probe's user holds, so that a fact which is left out was not merely outranked.
PROBE_K = 10
_FAST_SECONDS = 0.25
_SECONDS_FOR_CLEANUP = 4
_QUOTED = 60
_READS = ("search", "memories", "edges", "summaries")


class OutOfTime(Exception):
    """The doctor's time is used up. The message, if any, names the call that got no reply."""


@contextmanager
def ignore_refusal() -> Iterator[None]:
    """Ignore a permanent error in the block.

    A correct system may refuse a read for a user of whom it has stored nothing.
    """
    try:
        yield
    except Transient:
        raise
    except SystemFault:
        pass


@dataclass(frozen=True)
class Clock:
    """The source of time, which tests replace."""

    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], object] = time.sleep


@dataclass(eq=False)
class ProbeUser:
    """A test user, with the facts that they state and what searches have found of them."""

    id: str
    probes: Sequence[Probe] = ()
    sessions: int = 0
    latest: datetime = FIRST
    written_at: float = 0
    """When the last write returned."""
    found: dict[Probe, float] = field(default_factory=dict)
    """When a search first gave each fact."""
    missed: dict[tuple[Probe, str], None] = field(default_factory=dict)
    """The queries that did not give their fact, in order."""
    late: set[Probe] = field(default_factory=set)
    """The facts that a query gave after that same query had not."""


@dataclass(frozen=True)
class Observation:
    """One read: what a search, a listing or an answer gave a user."""

    user: ProbeUser
    via: Via
    memories: Sequence[Memory]
    query: str = ""
    k: int = 0


class Examination:
    """One run of the doctor on one system: its test users, calls and observations.

    Attributes:
        main: The user on whom most checks are made.
        neighbour: Has other facts on the same topics, and an id that begins with the main user's.
        twin: Says exactly what the neighbour says.
        chinese: Writes in Chinese.
        large_user: Has many memories.
        long_turn_user: Writes one very long turn.
        empty_user: Never writes anything.
        lacks: The methods that the system does not have.
        seconds: How long each successful call took, by method.
    """

    def __init__(self, driver: Driver, spec: SystemSpec, deadline: float, clock: Clock) -> None:
        self.driver, self.clock = driver, clock
        self._deadline, self._allowed, self._reserving = deadline, deadline - clock.now(), True
        self.settings, self.entry = spec.settings, spec.settings.version(spec.version)
        self.stem = f"checkup-{uuid.uuid4().hex[:12]}"
        stem = f"{self.stem}-0000"
        self.main = ProbeUser(f"{stem}1", probes.EARLIER + probes.LATER)
        # Some stores match users by prefix.
        self.neighbour = ProbeUser(f"{stem}10", probes.NEIGHBOUR)
        self.chinese = ProbeUser(f"{stem}2", probes.CHINESE)
        self.large_user, self.empty_user = ProbeUser(f"{stem}3"), ProbeUser(f"{stem}4")
        self.users = [self.main, self.neighbour, self.chinese, self.large_user, self.empty_user]
        self.twin = self.join(probes.NEIGHBOUR)
        self.long_turn_user = self.join((probes.LONG_START, *probes.LONG_END, *probes.OTHER_END))
        self.observations: list[Observation] = []
        self.boilerplate: set[str] = set()
        """What a user is given before anything is written, such as "No memories found"."""
        self.lacks = {name for name in _READS if not driver.has(name)}
        self.broken: set[str] = set()
        """Methods that hang, or fail for ordinary input, which the other checks then do without."""
        self.probed_at = self.probed_for = self.lag = 0.0
        """When the main user's facts were written, how long they were sought, and how late."""
        self.waited: float | None = None
        """The seconds that `wait_until_indexed` took, if there is one."""
        self.seconds: dict[str, list[float]] = {}
        self.writes: list[tuple[int, float]] = []
        """The turns of each session that was written, and the seconds that it took."""
        self._runner = TimeoutRunner(1)

    def join(self, facts: Sequence[Probe]) -> ProbeUser:
        """Add a test user. No id is a prefix of the new id, and it is a prefix of none."""
        self.users.append(ProbeUser(f"{self.stem}-{10_000 + len(self.users)}", facts))
        return self.users[-1]

    @property
    def seconds_left(self) -> float:
        """The seconds that remain, less those kept for clean-up."""
        return self._deadline - self.clock.now() - (self._reserve if self._reserving else 0)

    @property
    def has_time_to_write(self) -> bool:
        """Whether a write would finish in time. One that did not could outlive the clean-up."""
        return self.seconds_left >= 1.2 * min(self.seconds["add"])

    @property
    def _reserve(self) -> float:
        reads = max(4, len(self.users) // 2) * self.median_seconds(
            "search"
        ) + 4 * self.median_seconds("memories")
        calls = reads + self.median_seconds("add")
        return min(_SECONDS_FOR_CLEANUP + calls, self._allowed / 5)

    def release_reserve(self, hurry: bool) -> None:
        """Make the time that was kept for clean-up available, even after an overrun.

        With `hurry`, clean-up gets that time and no more.
        """
        least = self.clock.now() + self._reserve
        self._deadline = least if hurry else max(self._deadline, least)
        self._reserving = False

    def can(self, method: str) -> bool:
        """Whether the system has the method, and it has not been found broken."""
        return method not in self.lacks and method not in self.broken

    @property
    def shows_memories(self) -> bool:
        return self.can("search") or self.can("memories")

    def median_seconds(self, method: str) -> float:
        """The median time of a method's calls so far, or 0 if there were none."""
        return median(self.seconds.get(method, [0]))

    @property
    def searches_are_fast(self) -> bool:
        return self.median_seconds("search") < _FAST_SECONDS

    def some(self, items: Sequence[Item], least: int) -> Sequence[Item]:
        """All the items if searches are fast, and otherwise the first `least`."""
        return items if self.searches_are_fast else items[:least]

    def rest(self, seconds: float) -> None:
        """Sleep, or raise `OutOfTime` if that would pass the deadline."""
        if seconds >= self.seconds_left:
            raise OutOfTime
        self.clock.sleep(seconds)

    def call(self, method: str, job: Callable[[], Item], retries: int | None = None) -> Item:
        """Run one call to the system, with retries and within the deadline.

        Writes are retried too, since a duplicate would mislead no check.
        """
        last: Transient | None = None

        def once() -> Item:
            nonlocal last
            if (limit := self.seconds_left) <= 0:
                raise OutOfTime
            started, really = self.clock.now(), time.monotonic()
            try:
                result = self._runner.run(job, limit=limit)
            except Transient as fault:
                if isinstance(fault, TimedOut) and time.monotonic() - really >= limit:
                    self.broken.add(method)
                    message = f"{method} gave no reply in {limit:.0f} s"
                    hung = limit > self._allowed / 2
                    raise (Outage if hung else OutOfTime)(message) from None
                last = fault
                raise
            self.seconds.setdefault(method, []).append(self.clock.now() - started)
            return result

        def rest(seconds: float) -> None:
            if last and seconds >= self.seconds_left:
                raise OutOfTime(f"{method} was failing: {last}")
            self.rest(seconds)

        try:
            return retrying(once, self.settings.calls.retries if retries is None else retries, rest)
        except UnsupportedError:
            # For a user who may not exist, a 404 can look the same.
            if retries is None:
                self.lacks.add(method)
            raise

    def add(self, user: ProbeUser, session: Session, retries: int | None = None) -> None:
        user.sessions, user.latest = user.sessions + 1, session.time
        self.call("add", lambda: self.driver.add(user.id, session), retries)
        user.written_at = self.clock.now()
        self.writes.append((len(session.turns), self.seconds["add"][-1]))

    def optional(self, method: str, user: ProbeUser, retries: int | None = None) -> bool:
        """Call an optional method for the user. Return whether the system has it."""
        if not (self.driver.has(method) and self.can(method)):
            return False
        if self.call(method, lambda: self.driver.optional(method, user.id), retries):
            return True
        if retries is None:
            self.lacks.add(method)
        return False

    def search(
        self, user: ProbeUser, query: str, k: int, retries: int | None = None
    ) -> list[Memory]:
        found = self.call(
            "search", lambda: self.driver.search(user.id, query, k, probes.NOW), retries
        )
        found = [memory for memory in found if memory.text not in self.boilerplate]
        self.observations.append(Observation(user, "search", found, query, k))
        return found

    def listing(self, user: ProbeUser, retries: int | None = None) -> list[Memory]:
        found = self.call("memories", lambda: self.driver.memories(user.id), retries)
        found = [memory for memory in found if memory.text not in self.boilerplate]
        self.observations.append(Observation(user, "listing", found))
        return found

    def ask(self, user: ProbeUser, probe: Probe, query: str) -> bool:
        """Search, and return whether the results state the fact. Hits and misses are recorded."""
        asked_at = self.clock.now()
        found = self.search(user, query, PROBE_K)
        if any(probe.is_in(m.text) for m in found) or (self.own(user, found) and self.opaque(user)):
            user.found.setdefault(probe, asked_at)
            if (probe, query) in user.missed:
                del user.missed[probe, query]
                user.late.add(probe)
            return True
        if len(found) < PROBE_K and probe not in user.found:
            user.missed[probe, query] = None
        return False

    def find(self, user: ProbeUser, probe: Probe) -> bool:
        """Whether any of the probe's queries finds its fact."""
        return any(self.ask(user, probe, query) for query in probe.queries)

    def answer(self, user: ProbeUser, probe: Probe, memory: bool = True) -> str:
        reply = self.call(
            "answer", lambda: self.driver.answer(user.id, probe.question, [], probes.NOW, memory)
        )
        self.observations.append(Observation(user, "answer", [Memory("answer", reply)]))
        return reply

    def knows(self, user: ProbeUser, probe: Probe) -> bool:
        """Whether an agent with its own memory answers with the fact."""
        with ignore_refusal():
            return probe.is_in(self.answer(user, probe))
        return False

    def try_read(self, user: ProbeUser, query: str, retries: int | None = 3) -> list[Memory]:
        """Search and list, ignoring errors. A correct system may refuse an unknown user."""
        found: list[Memory] = []
        with suppress(SystemFault):
            found += self.search(user, query, PROBE_K, retries) if self.can("search") else []
        with suppress(SystemFault):
            found += self.listing(user, retries) if self.can("memories") else []
        return found

    def seen(self, user: ProbeUser, via: Via | None = None) -> list[Memory]:
        """The distinct memories returned for a user so far, without those that leaked in."""
        observations = [it for it in self.observations if it.user is user and via in (None, it.via)]
        given = [m for it in observations if it.via != "answer" for m in it.memories]
        return self.own(
            user, list({(m.id, m.text, m.created_at, is_retired(m)): m for m in given}.values())
        )

    def own(self, user: ProbeUser, memories: Sequence[Memory]) -> list[Memory]:
        """The memories that do not state another user's facts."""
        return [memory for memory in memories if not self.is_foreign(user, memory.text)]

    def is_foreign(self, user: ProbeUser, text: str) -> bool:
        """Whether the text states a fact of another user's."""
        return any(
            probe.is_in(text) and probe not in user.probes for probe in probes.EVERY
        ) or bool(user is not self.large_user and probes.names_in(text))

    def is_theirs(self, user: ProbeUser, text: str) -> bool:
        """Whether the text states a fact of this user's."""
        names = user is self.large_user and bool(probes.names_in(text))
        return names or any(probe.is_in(text) for probe in user.probes)

    def opaque(self, user: ProbeUser) -> bool:
        """Whether the system words this user's memories so that no fact can be recognized."""
        given = (it for it in self.observations if it.user is user and it.via != "answer")
        texts = (memory.text for it in given for memory in it.memories)
        return not any(self.is_theirs(user, it) and not self.is_foreign(user, it) for it in texts)

    def quote(self, text: str) -> str:
        """A short quotation for a message, with secrets removed."""
        text = " ".join(self.driver.redact(text).split())
        return f"'{text[:_QUOTED]}{'…' * (len(text) > _QUOTED)}'"

    def close(self) -> None:
        self._runner.close()
