"""The doctor's calls to a system: retried, bounded by one deadline, and kept as evidence."""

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
_BRISK_SECONDS = 0.25
_SECONDS_FOR_CLEANUP = 4
_QUOTED = 60
_READS = ("search", "memories", "edges", "summaries")


class OutOfTime(Exception):
    """Its message, if it has one, names the call that was left unanswered."""


@contextmanager
def refusable() -> Iterator[None]:
    """Around a read for a user of whom nothing may be stored, whom a system may then refuse."""
    try:
        yield
    except Transient:
        raise
    except SystemFault:
        pass


@dataclass(frozen=True)
class Clock:
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], object] = time.sleep


@dataclass(eq=False)
class User:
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
class Sighting:
    user: User
    via: Via
    memories: Sequence[Memory]
    query: str = ""
    k: int = 0


class Examination:
    def __init__(self, driver: Driver, spec: SystemSpec, deadline: float, clock: Clock) -> None:
        self.driver, self.clock = driver, clock
        self._deadline, self._allowed, self._reserving = deadline, deadline - clock.now(), True
        self.settings, self.entry = spec.settings, spec.settings.version(spec.version)
        self.stem = f"checkup-{uuid.uuid4().hex[:12]}"
        stem = f"{self.stem}-0000"
        self.main = User(f"{stem}1", probes.EARLIER + probes.LATER)
        # Some stores match users by prefix.
        self.neighbour = User(f"{stem}10", probes.NEIGHBOUR)
        self.chinese = User(f"{stem}2", probes.CHINESE)
        self.hoarder, self.stranger = User(f"{stem}3"), User(f"{stem}4")
        self.users = [self.main, self.neighbour, self.chinese, self.hoarder, self.stranger]
        self.twin = self.join(probes.NEIGHBOUR)
        self.talker = self.join((probes.LONG_START, *probes.LONG_END, *probes.OTHER_END))
        self.sightings: list[Sighting] = []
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

    def join(self, facts: Sequence[Probe]) -> User:
        """One more user, whose id neither begins another's nor begins with one."""
        self.users.append(User(f"{self.stem}-{10_000 + len(self.users)}", facts))
        return self.users[-1]

    @property
    def left(self) -> float:
        """The seconds that remain, less those kept for clean-up."""
        return self._deadline - self.clock.now() - (self._reserve if self._reserving else 0)

    @property
    def has_time_to_write(self) -> bool:
        """A write that is left unfinished could outlive the clean-up."""
        return self.left >= 1.2 * min(self.seconds["add"])

    @property
    def _reserve(self) -> float:
        reads = max(4, len(self.users) // 2) * self.pace("search") + 4 * self.pace("memories")
        calls = reads + self.pace("add")
        return min(_SECONDS_FOR_CLEANUP + calls, self._allowed / 5)

    def release_reserve(self, hurry: bool) -> None:
        """Clean-up gets its share even after an overrun, and in a hurry no more than that."""
        least = self.clock.now() + self._reserve
        self._deadline = least if hurry else max(self._deadline, least)
        self._reserving = False

    def can(self, method: str) -> bool:
        return method not in self.lacks and method not in self.broken

    @property
    def shows_memories(self) -> bool:
        return self.can("search") or self.can("memories")

    def pace(self, method: str) -> float:
        return median(self.seconds.get(method, [0]))

    @property
    def is_brisk(self) -> bool:
        return self.pace("search") < _BRISK_SECONDS

    def some(self, items: Sequence[Item], least: int) -> Sequence[Item]:
        """All of them where searches are quick."""
        return items if self.is_brisk else items[:least]

    def rest(self, seconds: float) -> None:
        if seconds >= self.left:
            raise OutOfTime
        self.clock.sleep(seconds)

    def call(self, method: str, job: Callable[[], Item], retries: int | None = None) -> Item:
        """A write is resent too, since a duplicate would mislead no check."""
        last: Transient | None = None

        def once() -> Item:
            nonlocal last
            if (limit := self.left) <= 0:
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
            if last and seconds >= self.left:
                raise OutOfTime(f"{method} was failing: {last}")
            self.rest(seconds)

        try:
            return retrying(once, self.settings.calls.retries if retries is None else retries, rest)
        except UnsupportedError:
            # For a user who may not exist, a 404 can look the same.
            if retries is None:
                self.lacks.add(method)
            raise

    def add(self, user: User, session: Session, retries: int | None = None) -> None:
        user.sessions, user.latest = user.sessions + 1, session.time
        self.call("add", lambda: self.driver.add(user.id, session), retries)
        user.written_at = self.clock.now()
        self.writes.append((len(session.turns), self.seconds["add"][-1]))

    def optional(self, method: str, user: User, retries: int | None = None) -> bool:
        """Whether the system has the method."""
        if not (self.driver.has(method) and self.can(method)):
            return False
        if self.call(method, lambda: self.driver.optional(method, user.id), retries):
            return True
        if retries is None:
            self.lacks.add(method)
        return False

    def search(self, user: User, query: str, k: int, retries: int | None = None) -> list[Memory]:
        found = self.call(
            "search", lambda: self.driver.search(user.id, query, k, probes.NOW), retries
        )
        found = [memory for memory in found if memory.text not in self.boilerplate]
        self.sightings.append(Sighting(user, "search", found, query, k))
        return found

    def listing(self, user: User, retries: int | None = None) -> list[Memory]:
        found = self.call("memories", lambda: self.driver.memories(user.id), retries)
        found = [memory for memory in found if memory.text not in self.boilerplate]
        self.sightings.append(Sighting(user, "listing", found))
        return found

    def ask(self, user: User, probe: Probe, query: str) -> bool:
        """Whether this query gives the fact."""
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

    def find(self, user: User, probe: Probe) -> bool:
        return any(self.ask(user, probe, query) for query in probe.queries)

    def answer(self, user: User, probe: Probe, memory: bool = True) -> str:
        reply = self.call(
            "answer", lambda: self.driver.answer(user.id, probe.question, [], probes.NOW, memory)
        )
        self.sightings.append(Sighting(user, "answer", [Memory("answer", reply)]))
        return reply

    def knows(self, user: User, probe: Probe) -> bool:
        """Whether an agent with its own memory answers with the fact."""
        with refusable():
            return probe.is_in(self.answer(user, probe))
        return False

    def glance(self, user: User, query: str, retries: int | None = 3) -> list[Memory]:
        """For a user who may not exist, whom a sound system may refuse."""
        found: list[Memory] = []
        with suppress(SystemFault):
            found += self.search(user, query, PROBE_K, retries) if self.can("search") else []
        with suppress(SystemFault):
            found += self.listing(user, retries) if self.can("memories") else []
        return found

    def seen(self, user: User, via: Via | None = None) -> list[Memory]:
        """The distinct memories given for a user, less those that are plainly another's."""
        sightings = [it for it in self.sightings if it.user is user and via in (None, it.via)]
        given = [m for it in sightings if it.via != "answer" for m in it.memories]
        return self.own(
            user, list({(m.id, m.text, m.created_at, is_retired(m)): m for m in given}.values())
        )

    def own(self, user: User, memories: Sequence[Memory]) -> list[Memory]:
        return [memory for memory in memories if not self.is_foreign(user, memory.text)]

    def is_foreign(self, user: User, text: str) -> bool:
        return any(
            probe.is_in(text) and probe not in user.probes for probe in probes.EVERY
        ) or bool(user is not self.hoarder and probes.names_in(text))

    def is_theirs(self, user: User, text: str) -> bool:
        names = user is self.hoarder and bool(probes.names_in(text))
        return names or any(probe.is_in(text) for probe in user.probes)

    def opaque(self, user: User) -> bool:
        """Whether the system words this user's memories so that no fact can be recognized."""
        given = (it for it in self.sightings if it.user is user and it.via != "answer")
        texts = (memory.text for it in given for memory in it.memories)
        return not any(self.is_theirs(user, it) and not self.is_foreign(user, it) for it in texts)

    def quote(self, text: str) -> str:
        text = " ".join(self.driver.redact(text).split())
        return f"'{text[:_QUOTED]}{'…' * (len(text) > _QUOTED)}'"

    def close(self) -> None:
        self._runner.close()
