"""The agent's replies in each arm, whichever agent the settings name."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from memcheckup.assets.offline.recording.record import Call, UserRecord, key
from memcheckup.context import Note
from memcheckup.lang import N_
from memcheckup.resources.agents.base import OwnAgent, Request, Response
from memcheckup.resources.agents.build import agent_stamp
from memcheckup.resources.agents.embedded.agent import EmbeddedAgent
from memcheckup.resources.agents.provider import Agents
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import Task, User
from memcheckup.settings import Settings

Access = Literal["prompt", "tool", "own"]


@dataclass(frozen=True)
class Ask:
    task: Task
    repeat: int
    notes: tuple[Note, ...]


class Agent:
    controls = True
    """It is also asked with no memory, with the gold facts, and without the needed memories."""

    def __init__(self, settings: Settings, models: Models, agents: Agents) -> None:
        self._settings, self._models, self.agents = settings, models, agents
        self.embedded = settings.agent.use == "builtin"
        self.access: Access = "own" if settings.agent.use == "system" else settings.agent.memory
        # The embedded agent would give the same reply every time.
        self.repeats = 1 if self.embedded else settings.agent.repeats
        self._stamp = agent_stamp(settings), settings.token_budget
        self._own: OwnAgent | None = None
        self._building = threading.Lock()

    def key(self, arm: str, task: Task, repeat: int, notes: Sequence[Note] = ()) -> str:
        """Where the record keeps a reply."""
        return key("tasks", self._stamp, arm, task.id, repeat, [note.line for note in notes])

    def replies(
        self, user: User, page: UserRecord, arm: str, asks: Sequence[Ask], pool: UserPool
    ) -> list[Call]:
        """With the memories given. A team's agent is asked once in a run, and then recorded."""
        requests = [self._request(user, ask) for ask in asks]
        if self.embedded:
            return list(map(_call, EmbeddedAgent(self._models).respond(requests)))
        names = [self.key(arm, ask.task, ask.repeat, ask.notes) for ask in asks]
        for name, request in zip(names, requests, strict=True):
            if name not in page.calls:
                pool.rest()
                page.calls[name] = self.call(request)
        return [page.calls[name] for name in names]

    def call(self, request: Request) -> Call:
        with self._building:
            self._own = self._own or self.agents.build()
        try:
            return _call(self._own.respond(request))
        except SystemFault as fault:
            return Call(error=N_("The agent failed: {fault}", fault=fault))

    def cost(self, reply: Call) -> float | None:
        agent = self._settings.agent
        if reply.tokens_in is None or reply.tokens_out is None:
            return None
        if agent.input_price is None or agent.output_price is None:
            return None
        return (reply.tokens_in * agent.input_price + reply.tokens_out * agent.output_price) / 1e6

    def close(self) -> None:
        if self._own:
            self._own.close()

    def _request(self, user: User, ask: Ask) -> Request:
        prompt, options = ask.task.prompt, ask.task.options
        if self.access == "tool":
            return Request(prompt, options, (), user.asked_at, lambda query: ask.notes)
        return Request(prompt, options, ask.notes, user.asked_at, place=self._settings.agent.place)


def _call(response: Response) -> Call:
    return Call(
        text=response.text,
        grounds=None if response.grounds is None else list(response.grounds),
        tokens_in=response.tokens_in,
        tokens_out=response.tokens_out,
    )
