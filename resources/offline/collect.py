"""Putting a suite to a live system, and recording what it replies."""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain

from memcheckup.files import digest
from memcheckup.progress import track
from memcheckup.resources import stamps
from memcheckup.resources.crew import Crew
from memcheckup.resources.offline.link import RETRIED, Link
from memcheckup.resources.offline.load import Loader, cleaning_up, new_id
from memcheckup.resources.offline.trial import Trial
from memcheckup.resources.offline.visit import Visit, still_held
from memcheckup.resources.project import Project
from memcheckup.resources.replay.calls import fill
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.retries import Outage
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.steps import OFFLINE_STEPS, Step

# The fewest from which a 95th percentile gets an upper bound.
TIMED_ALONE = 60
_LEAKS_UNSEEN = (
    "The run was resumed, and the system may have lost the {:,} users that were finished by then. "
    "A leak from them to the others would not be seen."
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
        self._live: tuple[Link, Loader] | None = None
        self._present: set[str] = set()

    def gather(self, steps: Sequence[Step]) -> None:
        """Make every call of these steps that the record lacks, one user's after another's."""
        visits = [Visit(self._trial, user, steps) for user in self._users]
        notes = self._record.head.notes
        if recording := self._trial.project.recording(self._trial.version):
            fill(self._record, recording, self._trial.suite)
        elif not all(visit.finished for visit in visits):
            link = self._connect()[0]
            earlier = link.failures
            if (gone := self._load(visits)) and "retrieval" in steps:
                notes.setdefault("retrieval", []).append(_LEAKS_UNSEEN.format(gone))
            due = [visit for visit in visits if not visit.finished]
            if self._order:
                random.Random(self._order).shuffle(due)
            self._visit(due, steps, link)
            if failures := link.failures - earlier:
                notes.setdefault(steps[0], []).append(RETRIED.format(n=failures))
        self._record.head.asked |= {step: stamps.asked(self._trial.project, step) for step in steps}
        self._record.save_head()

    def gather_also(self, other: Trial, steps: Sequence[Step]) -> None:
        """Make another trial's calls about the users that this one wrote. None is timed alone."""
        visits = [Visit(other, user, steps) for user in self._users]
        if due := [visit for visit in visits if not visit.finished]:
            self._connect()[0].crew.each(due, self._make, f"{other.version}: searching again")

    def clean_up(self) -> None:
        """Remove the users that this run created, and no others."""
        made = [user for user in self._users if self._record.page(user.id).made]
        try:
            with cleaning_up(self._record) as faults:
                if made:
                    link, loader = self._connect()
                    what = f"{self._trial.version}: deleting the test users"
                    faults += chain.from_iterable(link.crew.each(made, loader.delete, what))
        finally:
            self.close()

    def abandon(self) -> None:
        """Clean up after a fault or an interruption, either of which has stopped the workers."""
        if self._live:
            self._live = self._linked(self._live[0].driver)
        self.clean_up()

    def close(self) -> None:
        live, self._live = self._live, None
        if live:
            live[0].close(self._trial.version)

    def _connect(self) -> tuple[Link, Loader]:
        if self._live is None:
            spec = SystemSpec.of(self._trial.settings, self._trial.version)
            self._live = self._linked(Driver(spec))
        return self._live

    def _linked(self, driver: Driver) -> tuple[Link, Loader]:
        settings, crew = self._trial.settings, Crew(driver.workers(self._trial.workers))
        stranger, now = new_id(self._record), self._users[0].asked_at
        link = Link(driver, crew, settings.calls.retries, stranger, now)
        return link, Loader(link, self._record, settings.k)

    def _load(self, visits: Sequence[Visit]) -> int:
        """Write the users, so that all are present during any search. Returns how many are not."""
        link, loader = self._connect()
        # One that has nothing to be asked is written too: its data is what could leak.
        done = {v for v in visits if v.finished and (v.page.calls or v.page.error)}
        due = [v for v in visits if v not in done and v.user.id not in self._present]
        began = [visit for visit in due if visit.page.witness]
        what = f"{self._trial.version}: finding the users that were written"
        held = link.crew.each(began, lambda visit: loader.survived(visit.user), what)
        kept = {visit for visit, survived in zip(began, held, strict=True) if survived}

        def write(visit: Visit) -> None:
            visit.forget()
            loader.write(visit.user)

        what = f"{self._trial.version}: writing sessions, by user"
        link.crew.each([visit for visit in due if visit not in kept], write, what)
        self._present |= {visit.user.id for visit in due if not visit.page.error}
        # A finished user is not called again. A store that kept the others has kept it too.
        gone = [v for v in done if not (v.page.error or v.user.id in self._present)]
        gone = [visit for visit in gone if not kept or visit.page.witness is None]
        others = sum(not visit.page.error for visit in visits) - len(gone) - 1
        for visit in visits:
            visit.alone = others == 0
        return len(gone)

    def _visit(self, visits: Sequence[Visit], steps: Sequence[Step], link: Link) -> None:
        version = self._trial.version
        if "retrieval" in steps:
            cases = [(visit, query) for visit in visits for query in visit.user.queries]
            for visit, _ in cases[:1]:
                visit.warm_up(link)
            if link.crew.workers > 1:
                cases.sort(key=lambda case: digest(case[0].user.id, case[1].id))
                for visit, query in track(cases[:TIMED_ALONE], f"{version}: timing searches"):
                    visit.time(link, query)
        if self._trial.spread and "write" in steps:
            # Most of step 1's judging chooses its searches, and would else be done here.
            link.crew.each(visits, lambda visit: visit.take_listing(link), f"{version}: listing")
            found = self._trial.each(still_held, [v.user for v in visits], "finding old facts")
            for visit, held in zip(visits, found, strict=True):
                visit.held = held
        try:
            link.crew.each(visits, self._make, f"{version}: searching, by user")
        except _Vanished:
            # One who was being written at the time may hold a part, and would seem whole.
            for visit in (visit for visit in visits if not visit.finished):
                visit.page.witness, visit.page.unsure = None, True
                self._record.save(visit.user.id)
            raise

    def _make(self, visit: Visit) -> None:
        link, loader = self._connect()
        visit.make(link)
        if visit.page.unsure:
            if loader.vanished(visit.user):
                raise _Vanished("After a fault the system had lost a user's memories.")
            visit.page.unsure = False
            self._record.save(visit.user.id)


@contextmanager
def open_trial(project: Project, version: str) -> Iterator[Trial]:
    """A run that is ready to be judged and that stores no result."""
    with closing(Trial(project, version, stamps.new_record(project, version))) as trial:
        with closing(Collector(trial)) as collector:
            collector.gather(OFFLINE_STEPS)
            collector.clean_up()
        yield trial
