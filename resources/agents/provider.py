"""The `agent` resource: who does the tasks."""

from typing import Any, Protocol

from memcheckup.resources.agents.base import OwnAgent
from memcheckup.resources.agents.build import build_agent, check_agent
from memcheckup.settings import Settings


class AgentFunction(Protocol):
    """What a team gives in place of this resource."""

    revision: str
    """Any text that changes when the agent does. Stored task results are then stale."""

    def reply(self, *arguments: Any) -> Any:
        """As the callable of `use = "python:module:callable"`."""


class Agents:
    """The one that `[agent]` names, or with `own` a team's."""

    def __init__(self, settings: Settings, own: AgentFunction | None = None) -> None:
        if own:
            # It is then stamped and named like any other Python agent.
            named = {"use": "python:resource:reply", "revision": own.revision}
            settings = settings.model_copy(
                update={"agent": settings.agent.model_copy(update=named)}
            )
        self.settings, self.own = settings, own

    def check(self) -> None:
        if not self.own:
            check_agent(self.settings)

    def build(self) -> OwnAgent:
        """Not for the embedded agent, nor for one that is part of the system."""
        if not self.own:
            return build_agent(self.settings)
        from memcheckup.resources.agents.python_agent import PythonAgent

        return PythonAgent(self.own.reply, self.settings.calls)
