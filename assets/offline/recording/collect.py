"""Putting a suite to a live system, and recording what it replies."""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain

from memcheckup.assets import provenance
from memcheckup.assets.offline.recording.connection import RETRIED, Connection, LazyConnection
from memcheckup.assets.offline.recording.load import Loader, cleaning_up, new_id
from memcheckup.assets.offline.recording.visit import UserCalls, still_held
from memcheckup.assets.offline.replay.calls import fill
from memcheckup.assets.offline.trial import Trial
from memcheckup.assets.project import Project
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.progress import track
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.systems.driver import Driver
from memcheckup.stats.records import FEWEST_CASES
from memcheckup.steps import OFFLINE_STEPS, Step

# The fewest from which a 95th percentile gets an upper bound.
TIMED_ALONE = 60
_LEAKS_UNSEEN = N_(
    "The run was resumed, and the system may have lost the {n:,} users that were finished by "
    "then. A leak from them to the others would not be seen."
)


class _Vanished(Outage):
    """A server that came back empty within the retries must not be scored as forgetful."""


class Collector:
    """It builds the system only when a call has to be made."""

    def __init__(self, trial: Trial, order: int = 0) -> None:
        """With an `order` above 0 the users are asked in a shuffled order, so that a system whose
        randomness has a fixed seed does not give the same noise in every run."""
        self._order = order
        self._trial, self._record, self._users = trial, trial.record, trial.suite.users
        self._live = LazyConnection(trial.version, self._start)
        self._present: set[str] = set()

    def gather(self, steps: Sequence[Step]) -> None:
        """Make every call of these steps that the record lacks, one user's after another's."""
        visits = [UserCalls(self._trial, user, steps) for user in self._users]
        notes = self._record.head.notes
        if recording := self._trial.project.recording(self._trial.version):
            fill(self._record, recording, self._trial.suite)
        elif not all(visit.finished for visit in visits):
            connection = self._live.get()[0]
            earlier = connection.failures
            if (
                gone := self._load(visits, time_some="write" in steps and not self._order)
            ) and "retrieval" in steps:
                notes.setdefault("retrieval", []).append(_LEAKS_UNSEEN.format(n=gone))
            due = [visit for visit in visits if not visit.finished]
            if self._order:
                random.Random(self._order).shuffle(due)
            self._visit(due, steps, connection)
            if failures := connection.failures - earlier:
                notes.setdefault(steps[0], []).append(RETRIED.format(n=failures))
        self._record.head.asked |= {
            step: provenance.asked(self._trial.project, step) for step in steps
        }
        self._record.save_head()

    def gather_also(self, other: Trial, steps: Sequence[Step]) -> None:
        """Make another trial's calls about the users that this one wrote. None is timed alone."""
        visits = [UserCalls(other, user, steps) for user in self._users]
        if due := [visit for visit in visits if not visit.finished]:
            self._live.get()[0].pool.each(due, self._make, f"{other.version}: searching again")

    def clean_up(self) -> None:
        """Remove the users that this run created, and no others."""
        made = [user for user in self._users if self._record.page(user.id).made]
        try:
            with cleaning_up(self._record) as faults:
                if made:
                    connection, loader = self._live.get()
                    what = f"{self._trial.version}: deleting the test users"
                    faults += chain.from_iterable(connection.pool.each(made, loader.delete, what))
        finally:
            self.close()

    def abandon(self) -> None:
        """Clean up after a fault or an interruption, either of which has stopped the workers."""
        if current := self._live.current:
            self._live.current = self._linked(current[0].driver)
        self.clean_up()

    def close(self) -> None:
        self._live.close()

    def _start(self) -> tuple[Connection, Loader]:
        return self._linked(self._trial.project.system.connect(self._trial.version))

    def _linked(self, driver: Driver) -> tuple[Connection, Loader]:
        settings, pool = self._trial.settings, UserPool(driver.workers(self._trial.workers))
        stranger, now = new_id(self._record), self._users[0].asked_at
        entry = settings.version(self._trial.version)
        connection = Connection(driver, pool, settings.calls.retries, stranger, now)
        return connection, Loader(connection, self._record, settings.k, entry)

    def _load(self, visits: Sequence[UserCalls], time_some: bool) -> int:
        """Write the users, so that all are present during any search. Returns how many are not."""
        connection, loader = self._live.get()
        # One that has nothing to be asked is written too: its data is what could leak.
        done = {v for v in visits if v.finished and (v.page.calls or v.page.error)}
        due = [v for v in visits if v not in done and v.user.id not in self._present]
        began = [visit for visit in due if visit.page.witness]
        what = f"{self._trial.version}: finding the users that were written"
        held = connection.pool.each(began, lambda visit: loader.survived(visit.user), what)
        kept = {visit for visit, survived in zip(began, held, strict=True) if survived}

        def write(visit: UserCalls, timed: bool = connection.pool.workers == 1) -> None:
            visit.forget()
            loader.write(visit.user, timed)

        unwritten = [visit for visit in due if visit not in kept]
        if time_some and connection.pool.workers > 1:
            for visit in track(_timed_alone(unwritten), f"{self._trial.version}: timing writes"):
                write(visit, timed=True)
                unwritten.remove(visit)
        what = f"{self._trial.version}: writing sessions, by user"
        connection.pool.each(unwritten, write, what)
        self._present |= {visit.user.id for visit in due if not visit.page.error}
        # A finished user is not called again. A store that kept the others has kept it too.
        gone = [v for v in done if not (v.page.error or v.user.id in self._present)]
        gone = [visit for visit in gone if not kept or visit.page.witness is None]
        others = sum(not visit.page.error for visit in visits) - len(gone) - 1
        for visit in visits:
            visit.alone = others == 0
        return len(gone)

    def _visit(
        self, visits: Sequence[UserCalls], steps: Sequence[Step], connection: Connection
    ) -> None:
        version = self._trial.version
        if "retrieval" in steps:
            cases = [(visit, query) for visit in visits for query in visit.user.queries]
            for visit, _ in cases[:1]:
                visit.warm_up(connection)
            if connection.pool.workers > 1:
                cases.sort(key=lambda case: digest(case[0].user.id, case[1].id))
                for visit, query in track(cases[:TIMED_ALONE], f"{version}: timing searches"):
                    visit.time(connection, query)
        if self._trial.spread and "write" in steps:
            # Most of step 1's judging chooses its searches, and would else be done here.
            connection.pool.each(
                visits, lambda visit: visit.take_listing(connection), f"{version}: listing"
            )
            found = self._trial.each(still_held, [v.user for v in visits], "finding old facts")
            for visit, held in zip(visits, found, strict=True):
                visit.held = held
        try:
            connection.pool.each(visits, self._make, f"{version}: searching, by user")
        except _Vanished:
            # One who was being written at the time may hold a part, and would seem whole.
            for visit in (visit for visit in visits if not visit.finished):
                visit.page.witness, visit.page.unsure = None, True
                self._record.save(visit.user.id)
            raise

    def _make(self, visit: UserCalls) -> None:
        connection, loader = self._live.get()
        visit.make(connection)
        if visit.page.unsure:
            if loader.vanished(visit.user):
                raise _Vanished(N_("After a fault the system had lost a user's memories."))
            visit.page.unsure = False
            self._record.save(visit.user.id)


def _timed_alone(visits: Sequence[UserCalls]) -> list[UserCalls]:
    """Users with enough sessions for a line, after the first. Writes can be slow, so a quarter of
    the users at most."""
    chosen, sessions = [], 0
    for visit in sorted(visits, key=lambda it: digest(it.user.id))[: max(1, len(visits) // 4)]:
        if sessions <= FEWEST_CASES:
            chosen.append(visit)
            sessions += len(visit.user.sessions)
    return chosen


@contextmanager
def open_trial(project: Project, version: str) -> Iterator[Trial]:
    """A run that is ready to be judged and that stores no result."""
    with closing(Trial(project, version, provenance.new_record(project, version))) as trial:
        with closing(Collector(trial)) as collector:
            collector.gather(OFFLINE_STEPS)
            collector.clean_up()
        yield trial
