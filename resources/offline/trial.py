"""One run of one system on one suite: what the three offline steps share."""

import logging
import time
import uuid
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import polars as pl

from memcheckup.context import Entry, assemble, is_retired
from memcheckup.contract import Memory
from memcheckup.progress import track
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge, Stated, Text
from memcheckup.resources.judges.leaks import LeakJudge
from memcheckup.resources.models import Models
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.host import SystemFault
from memcheckup.rows import CaseRow, Hit, frame
from memcheckup.settings import Settings
from memcheckup.suites.model import Suite, User

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Search:
    entries: Sequence[Entry] = ()
    milliseconds: float | None = None
    error: str | None = None


class Trial:
    def __init__(
        self, version: str, suite: Suite, settings: Settings, models: Models, driver: Driver
    ) -> None:
        self.version, self.suite, self.settings, self.models = version, suite, settings, models
        self.matcher = FactMatcher(models)
        self._driver = driver
        self._judges = {user.id: GoldJudge(user, self.matcher) for user in suite.users}
        self._leaks = LeakJudge(suite.users, self._judges, models)
        # New on every run, so that nothing left from an earlier one can count. All have the same
        # length, since some stores match users by prefix.
        token = uuid.uuid4().hex[:12]
        self._ids = {user.id: f"checkup-{token}-{at:05d}" for at, user in enumerate(suite.users)}
        self._created: list[str] = []
        self._load_errors: dict[str, str] = {}

    def load(self) -> None:
        """Give the system every user's sessions, so that all are present during any search."""
        sessions = [(user, session) for user in self.suite.users for session in user.sessions]
        for user, session in track(sessions, f"{self.version}: writing sessions"):
            if user.id in self._load_errors:
                continue
            if session is user.sessions[0]:
                self._created.append(self._ids[user.id])
            try:
                self._driver.add(self._ids[user.id], session)
                if session is user.sessions[-1]:
                    self._driver.optional("wait_until_indexed", self._ids[user.id])
            except SystemFault as fault:
                # What the store holds for this user is now unknown, so none of it is scored.
                self._load_errors[user.id] = f"Writing session {session.id} failed: {fault}"

    def search(self, user: User, query: str) -> Search:
        if user.id in self._load_errors:
            return Search(error=self._load_errors[user.id])
        k = self.settings.k
        try:
            started = time.perf_counter()
            results = self._driver.search(self._ids[user.id], query, k, user.asked_at)
            entries = assemble(results, k, self.settings.token_budget)
            return Search(entries, (time.perf_counter() - started) * 1000)
        except SystemFault as fault:
            return Search(error=f"The search failed: {fault}")

    def stored(self, user: User) -> list[tuple[Memory, Stated]]:
        """All of a user's memories, each with the facts that it states. Raises `SystemFault`."""
        memories = self._memories(user)
        texts = [Text(memory.text, tuple(memory.sources)) for memory in memories]
        return list(zip(memories, self._judges[user.id].judge(texts), strict=True))

    def store_size(self, user: User) -> int:
        return sum(not is_retired(memory) for memory in self._memories(user))

    def _memories(self, user: User) -> list[Memory]:
        if user.id in self._load_errors:
            raise SystemFault(self._load_errors[user.id])
        return self._driver.memories(self._ids[user.id])

    def judge(self, user: User, searches: Sequence[Search]) -> None:
        """Judge many searches in one batch, so that `hits` finds the verdicts ready."""
        self._judges[user.id].judge([_text(e) for search in searches for e in search.entries])

    def hits(self, user: User, search: Search, outdated: Collection[str]) -> list[Hit]:
        """Judged results. A retired one is shown as no longer true, so it states nothing."""
        hits = []
        verdicts = self._judges[user.id].judge([_text(entry) for entry in search.entries])
        for entry, stated in zip(search.entries, verdicts, strict=True):
            states = [] if is_retired(entry.memory) else sorted(stated.facts)
            hits.append(
                Hit(
                    **observed(replace(entry.memory, text=entry.text)),
                    cut=entry.cut,
                    states=states,
                    judge=stated.judge,
                    stale=any(fact in outdated for fact in states),
                    leaked_from=self._leaks.owner(user, entry.memory.text),
                )
            )
        return hits

    def case(self, user: User, case: str, asked: str, facts: Collection[str]) -> dict[str, Any]:
        """The columns that every row begins with."""
        cluster = user.id
        if len(self.suite.users) == 1:
            turns = [turn for fact in facts for turn in user.facts[fact].turns]
            cluster = user.session_of[turns[0]].id if turns else f"case {case}"
        who = {"user": user.id, "language": user.language}
        return who | {"case": case, "cluster": cluster, "asked": asked}

    def table(self, kind: type[CaseRow], rows: Sequence[CaseRow]) -> pl.DataFrame:
        """Rows to store. Secrets are blanked only now, so that no verdict depends on them."""
        return frame(kind, rows, self._driver.redact)

    def close(self) -> None:
        """Remove the users that this run created, and no others."""
        left = []
        try:
            for user in self._created:
                try:
                    self._driver.optional("delete_user", user)
                except SystemFault as fault:
                    left.append(f"{user} ({fault})")
        finally:
            try:
                self._driver.close()
            except SystemFault as fault:
                _log.warning("Version %s did not close: %s", self.version, fault)
        if left:
            _log.warning("%d test users could not be deleted, such as %s.", len(left), left[0])


def observed(memory: Memory) -> dict[str, Any]:
    """A memory as the columns of `rows.Observed`."""
    lists = {"sources": list(memory.sources), "merged_from": list(memory.merged_from)}
    return asdict(memory) | lists


def _text(entry: Entry) -> Text:
    return Text(entry.text, tuple(entry.memory.sources), entry.cut)
