"""Taking a system through the timeline, so that each checkpoint is as if no other had been probed.

One user is probed in place at every checkpoint. If the searches leave a trace, or the user ends up
unlike a twin who was never searched, each checkpoint is measured on a copy instead: a user who is
written up to it, probed once and deleted. There are ten at most, so the cost stays linear.

What to do next follows from the journal's pages alone, so a resumed soak takes the same path.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from memcheckup.assets.offline.recording.connection import Connection, LazyConnection
from memcheckup.assets.offline.recording.load import cleaning_up, new_id
from memcheckup.assets.offline.recording.record import LISTING, UserRecord
from memcheckup.assets.project import Project
from memcheckup.assets.soak.journal import Journal
from memcheckup.assets.soak.probe import CHANGED, Prober, agree
from memcheckup.assets.soak.writer import Writer
from memcheckup.lang import N_, error_text
from memcheckup.metrics.offline import Tally
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.schema.soak import Probing


@dataclass(frozen=True)
class SoakReplies:
    probing: Probing
    pages: Sequence[UserRecord]
    """One for each checkpoint."""


class SoakRunner:
    """It builds the system only when a call has to be made."""

    def __init__(self, project: Project, version: str, journal: Journal) -> None:
        self._system = project.system
        self._settings, self._version = project.settings, version
        self._plan, self._journal = journal.plan, journal
        self._live = LazyConnection(version, self._start)
        self._made: set[str] = set()

    @property
    def failures(self) -> int:
        return self._live.current[0].failures if self._live.current else 0

    def through(self, language: str) -> SoakReplies:
        marks, copies = self._plan.marks, self._settings.soak.copies
        if copies == "never":
            pages = self._in_place(language, heed=False)
            changed = any(CHANGED in page.calls for page in pages)
            return SoakReplies("disturbed" if changed else "watched", pages)
        if copies == "auto" and (walked := self._checked(language)):
            return walked
        return SoakReplies("copies", [self._page(language, turns, copy=True) for turns in marks])

    def clean_up(self) -> None:
        """A soak that is cut off does not get here, so that it can go on with the same user."""
        record = self._journal.record
        with cleaning_up(record) as faults:
            if self._journal.progress.made or record.page(self._plan.sentinel.id).made:
                faults += self._live.get()[1].clean_up()

    def close(self) -> None:
        self._live.close()

    def _checked(self, language: str) -> SoakReplies | None:
        """In place, unless that proves to disturb the system."""
        marks = self._plan.marks
        first = self._page(language, marks[0], copy=True)
        pages = [] if CHANGED in first.calls else self._in_place(language, heed=True)
        if not pages or CHANGED in pages[-1].calls:
            return None
        # A twin shows nothing of a system that treats two like users differently anyway.
        if first.error or pages[0].error or not agree(first, pages[0]):
            return SoakReplies("watched", pages)
        served = [(p.calls[LISTING].user, at) for at, p in enumerate(pages) if not p.error]
        # A user that was lost and written anew has had only the later searches.
        for _, stretch in groupby(served, key=lambda pair: pair[0]):
            for _, at in list(stretch)[1:][-1:]:
                twin = self._page(language, marks[at], copy=True)
                if twin.error:
                    return SoakReplies("watched", pages)
                if not agree(twin, pages[at]):
                    return None
        return SoakReplies("twin", pages)

    def _in_place(self, language: str, heed: bool) -> list[UserRecord]:
        """With `heed`, it stops at a checkpoint whose searches leave a trace."""
        pages: list[UserRecord] = []
        for turns in self._plan.marks:
            # After a failed write what the store holds is unknown, so none of it is scored.
            spoiled = pages and pages[-1].error
            pages.append(pages[-1] if spoiled else self._page(language, turns, copy=False))
            if heed and CHANGED in pages[-1].calls:
                break
        return pages

    def _page(self, language: str, turns: int, copy: bool) -> UserRecord:
        record = self._journal.record
        role = f"{language} copy {turns}" if copy else language
        name = f"{role} at {turns}"
        page = record.page(name)
        if name in self._made or _sound(page):
            return page
        connection, writer = self._live.get()
        prober = Prober(connection, self._settings.k, self._settings.token_budget)
        user, who = self._plan.at(language, turns), "a copy" if copy else "the user"
        what = f"{self._version}: writing {who} ({language}) up to turn {turns:,}"
        try:
            made = writer.bring(role, user.sessions, what)
            if copy:
                writer.spend()
            calls = prober.probe(made, user)
            if writer.lost():
                raise Outage(N_("After a fault the system had lost a user's memories."))
            if not (calls[LISTING].error or calls[LISTING].hidden):
                writer.note(calls[LISTING].memories)
            page.calls, page.error = calls, None
        except SystemFault as fault:
            page.calls, page.error = {}, error_text(fault)
        record.save(name)
        self._made.add(name)
        return page

    def _start(self) -> tuple[Connection, Writer]:
        settings, sentinel = self._settings, self._plan.sentinel
        driver = self._system.connect(self._version)
        stranger = new_id(self._journal.record)
        connection = Connection(
            driver, UserPool(1), settings.calls.retries, stranger, sentinel.asked_at
        )
        return connection, Writer(connection, self._journal, sentinel, settings.k)


def _sound(page: UserRecord) -> bool:
    """Whether a checkpoint is finished. One that errors spoiled is not."""
    errors = sum(call.error is not None for call in page.calls.values())
    listed = LISTING in page.calls and not page.calls[LISTING].error
    return listed and not Tally(len(page.calls), errors).doubts
