"""A trial with one setting changed. It shares the users, judges and agent of the configured one."""

import copy
from collections.abc import Sequence
from typing import Self

from memcheckup.assets.experiments.design import Tasks, varied
from memcheckup.assets.offline.recording.arms import Agent, Ask
from memcheckup.assets.offline.recording.record import LISTING, Call, Record, UserRecord, key
from memcheckup.assets.offline.trial import Trial
from memcheckup.assets.project import Project
from memcheckup.context import Note
from memcheckup.contract import Memory
from memcheckup.resources.agents.base import Request
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.hosting.faults import UnsupportedError
from memcheckup.resources.judges.gold import Stated
from memcheckup.resources.models.local import Models
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.schema.suite import Task, User
from memcheckup.settings import Settings
from memcheckup.settings.experiments import Setting, Value


class Variant(Trial):
    """As it is built, it has the configured settings."""

    def __init__(self, project: Project, version: str, record: Record, workers: int | None) -> None:
        SystemSpec.of(project.settings, version).require_live()
        super().__init__(project, version, record, workers)
        self._agent = self.agent
        self.agent = _Shared(self.settings, self.models, self._agent, record)

    def with_(self, setting: Setting, value: Value, tasks: Tasks) -> Self:
        """Call it once the calls are made. Those that the setting cannot alter are kept."""
        _ = self._leaks  # Made once, for all the copies.
        other = copy.copy(self)
        other.tasks = tasks
        other.settings = varied(self.settings, setting, value)
        other.agent = _Shared(other.settings, self.models, self._agent, self.record)
        # With a tool, what the agent reads and what it searches for next depend on the budget.
        kept = ("retrieval/", "tasks/") if self.agent.access == "prompt" else ("retrieval/",)
        other.record = _Aside(self.record, (LISTING,) if setting == "k" else (LISTING, *kept))
        return other

    def stored(self, user: User) -> list[tuple[Memory, Stated]]:
        raise UnsupportedError("No setting of an experiment changes what is stored.")

    def close(self) -> None:
        self._agent.close()


class _Shared(Agent):
    """It is asked with the system's memory only, and is never given the same prompt twice."""

    controls = False

    def __init__(self, settings: Settings, models: Models, agent: Agent, record: Record) -> None:
        # The place of the memories travels with each request, so one agent serves every variant.
        super().__init__(settings, models, agent.agents)
        self._agent, self._record = agent, record

    def key(self, arm: str, task: Task, repeat: int, notes: Sequence[Note] = ()) -> str:
        lines = [note.line for note in notes]
        return key("tasks", self._settings.agent.place, arm, task.id, repeat, lines)

    def replies(
        self, user: User, page: UserRecord, arm: str, asks: Sequence[Ask], pool: UserPool
    ) -> list[Call]:
        return super().replies(user, self._record.page(user.id), arm, asks, pool)

    def call(self, request: Request) -> Call:
        return self._agent.call(request)


class _Aside(Record):
    """Another record's users, with the calls whose names begin as `kept`. It is never saved."""

    def __init__(self, record: Record, kept: tuple[str, ...]) -> None:
        super().__init__(record.folder, record.head, record._redact)
        self._record, self._kept = record, kept

    def page(self, user: str) -> UserRecord:
        with self._lock:
            if user not in self._pages:
                page = self._record.page(user)
                calls = {name: c for name, c in page.calls.items() if name.startswith(self._kept)}
                self._pages[user] = page.model_copy(update={"calls": calls})
            return self._pages[user]

    def save(self, user: str) -> None:
        pass
