"""One run of one system on one suite, as its record shows it: what the three steps share."""

import copy
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

import polars as pl

from memcheckup.assets import provenance
from memcheckup.assets.cluster import Cluster
from memcheckup.assets.offline.recording.arms import Agent
from memcheckup.assets.offline.recording.record import (
    LISTING,
    Call,
    Record,
    RecordHeader,
    UserRecord,
)
from memcheckup.assets.offline.sample import sample
from memcheckup.assets.offline.scoring.traits import Profile
from memcheckup.assets.project import Project
from memcheckup.context import ContextItem, assemble, is_retired
from memcheckup.contract import Memory
from memcheckup.lang import N_
from memcheckup.metrics.measures import UNJUDGED
from memcheckup.progress import track
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.gold import GoldJudge, Stated
from memcheckup.resources.judges.leaks import LeakJudge
from memcheckup.resources.systems.spec import is_replay
from memcheckup.schema.rows import CaseRow, Hit, frame
from memcheckup.schema.suite import Query, Task, User

Result = TypeVar("Result")
_UNRECORDED = N_("Today's judge needs a search that this run did not make. Run the version again.")


class Trial:
    # Only the latest user's is kept, as an index of every dialogue at once would be large.
    _profile: Profile | None = None

    def __init__(
        self,
        project: Project,
        version: str,
        record: Record,
        workers: int | None = None,
        spread: bool = False,
    ) -> None:
        """With `spread`, users are judged on the cluster, if the settings name one."""
        self.project, self.version, self.record = project, version, record
        self.suite, self.settings = project.suite, project.settings
        self.models, self.judges = project.models, project.judges
        self.workers = workers or self.settings.calls.workers
        self.agent = Agent(self.settings, self.models, project.agent)
        self.replayed = is_replay(self.settings, version)
        # A public set is sampled by default to spare the agent, and a recording needs none.
        suite = replace(self.suite, default_task_sample=None) if self.replayed else self.suite
        self.tasks, self.task_notes = sample(suite, self.settings.tasks)
        self._gold = {user.id: self.judges.gold(user) for user in self.suite.users}
        self._redact = provenance.secrets_blanked(project, version)
        # An outside judge's votes may cost money and vary, so they stay with the store's own cache.
        self.spread = spread and bool(self.settings.deploy.dask) and self.judges.outside is None
        self._cluster: Cluster | None = None

    def each(self, work: "Work[Result]", users: Sequence[User], what: str) -> list[Result]:
        """`work` must read only its user's page of the record, and call no system or agent."""
        watched = track(users, f"{self.version}: {what}")
        if not self.spread or not users:
            return [work(self, user) for user in watched]
        if self._cluster is None:
            roles = provenance.offline_models(self.settings)
            self._cluster = Cluster(self.project, roles, self.suite)
        away = partial(_on_a_worker, work, self.version, self.record.head)
        found = self._cluster.map(away, ((user.id, self.record.page(user.id)) for user in users))
        return [result for _, result in zip(watched, found, strict=True)]

    @cached_property
    def _leaks(self) -> LeakJudge:
        return LeakJudge(self.suite.users, self._gold, self.models)

    def gold(self, user: User) -> GoldJudge:
        return self._gold[user.id]

    def leaked_from(self, user: User, text: str) -> str | None:
        return self._leaks.owner(user, text)

    def recorded(self, user: User, name: str) -> Call:
        page = self.record.page(user.id)
        if name in page.calls and not page.error:
            return page.calls[name]
        if page.unasked:
            return Call(hidden=page.unasked)
        return Call(error=page.error or _UNRECORDED)

    def entries(self, memories: Sequence[Memory]) -> list[ContextItem]:
        return assemble(memories, self.settings.k, self.settings.token_budget)

    def stored(self, user: User) -> list[tuple[Memory, Stated]]:
        """All of a user's memories, each with the facts that it states.

        Raises `SystemFault` or `JudgeFault`.
        """
        listing = self.recorded(user, LISTING)
        if listing.error or listing.hidden:
            raise UnsupportedError(listing.hidden) if listing.hidden else SystemFault(listing.error)
        texts = [memory.text for memory in listing.memories]
        return list(zip(listing.memories, self._gold[user.id].judge(texts), strict=True))

    def judge(self, user: User, entries: Sequence[ContextItem]) -> None:
        """Judge many results in one batch, so that `hits` finds the verdicts ready."""
        with suppress(JudgeFault):
            self._gold[user.id].judge([entry.text for entry in entries])

    def hits(
        self, user: User, entries: Sequence[ContextItem], outdated: Collection[str]
    ) -> list[Hit]:
        """Judged results. A retired one is shown as no longer true, so it states nothing.

        Raises `JudgeFault`.
        """
        hits = []
        verdicts = self._gold[user.id].judge([entry.text for entry in entries])
        for entry, stated in zip(entries, verdicts, strict=True):
            states = [] if is_retired(entry.memory) else sorted(stated.facts)
            hits.append(
                Hit(
                    **observed(replace(entry.memory, text=entry.text)),
                    cut=entry.cut,
                    states=states,
                    judge=stated.judge,
                    stale=any(fact in outdated for fact in states),
                    leaked_from=self._leaks.owner(user, entry.memory.text),
                    unsure=[] if is_retired(entry.memory) else sorted(stated.unsure),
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

    def traits(self, user: User, case: Query | Task) -> dict[str, Any]:
        """The columns of `rows.Traits`."""
        profile = self._profile
        if profile is None or profile.user is not user:
            profile = self._profile = Profile(user)
        return vars(profile.traits(case))

    def table(self, kind: type[CaseRow], rows: Sequence[CaseRow]) -> pl.DataFrame:
        """Rows to store. Secrets are blanked only now, so that no verdict depends on them."""
        return frame(kind, rows, self._redact, self.project.masks.hide)

    def close(self) -> None:
        self.agent.close()
        if self._cluster:
            self._cluster.close()


Work = Callable[[Trial, User], Result]


def _on_a_worker(
    work: "Work[Result]",
    version: str,
    head: RecordHeader,
    project: Project,
    page: tuple[str, UserRecord],
) -> Result:
    trial = copy.copy(_kept(project, version))
    trial.record = Record.apart(head, dict([page]))
    return work(trial, next(user for user in project.suite.users if user.id == page[0]))


@lru_cache(maxsize=1)
def _kept(project: Project, version: str) -> Trial:
    """Its judges take time to set up, and remember their verdicts from one step to the next."""
    trial = Trial(project, version, Record.apart(RecordHeader.model_construct(), {}))
    _ = trial._leaks
    return trial


def unjudged(fault: JudgeFault) -> str:
    return UNJUDGED.format(fault=fault)


def observed(memory: Memory) -> dict[str, Any]:
    """A memory as the columns of `rows.Observed`."""
    lists = {"sources": list(memory.sources), "merged_from": list(memory.merged_from)}
    return asdict(memory) | lists
