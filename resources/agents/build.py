"""Checks the `[agent]` settings, builds the agent that they name, and identifies it in results.

Showing a card imports this module. So `python_agent`, which loads asyncio, is imported only when
the settings name it.
"""

from collections.abc import Callable
from typing import Any

from memcheckup.errors import suggest
from memcheckup.files import digest
from memcheckup.resources.agents import chat_agent
from memcheckup.resources.agents.base import OwnAgent
from memcheckup.resources.hosting.faults import SetupError
from memcheckup.resources.llm.chat import check_endpoint
from memcheckup.resources.systems.team_code import source_hash
from memcheckup.settings import Settings
from memcheckup.settings.agent import AgentSettings
from memcheckup.settings.endpoint import Endpoint
from memcheckup.settings.load import fault
from memcheckup.settings.secrets import error_redactor
from memcheckup.validation import PYTHON_NAME, python_target

_ANY_PYTHON = "python:module:callable"
_COUNTED = ("memory", "revision", "input_price", "output_price")
# The keys that each kind reads. One that it would ignore means that `use` is not what was meant.
_KEYS = {
    "builtin": (),
    "openai": (*Endpoint.model_fields, "system_prompt", "place", *_COUNTED),
    _ANY_PYTHON: _COUNTED,
    "system": ("revision",),
}
_USE = ("agent", "use")


def check_agent(settings: Settings) -> None:
    """Refuse bad settings before any work. A Python agent is imported, but not called."""
    agent, kind = settings.agent, _kind(settings)
    for key, field in AgentSettings.model_fields.items():
        if key not in ("use", "repeats", *_KEYS[kind]) and getattr(agent, key) != field.default:
            others = " or ".join(f'"{other}"' for other in _KEYS if key in _KEYS[other])
            cure = f"Remove it, or set use = {others}."
            raise fault(settings, ("agent", key), f'use = "{agent.use}" reads no `{key}`. {cure}')
    if (agent.input_price is None) != (agent.output_price is None):
        given = "input_price" if agent.output_price is None else "output_price"
        message = (
            "a cost needs both `input_price` and `output_price`. Add the other, which may be 0."
        )
        raise fault(settings, ("agent", given), message)
    if agent.memory == "tool" and agent.place != AgentSettings().place:
        message = 'with memory = "tool" the prompt holds no memories to place. Remove `place`.'
        raise fault(settings, ("agent", "place"), message)
    if kind == "openai":
        check_endpoint(settings, "agent")
    elif kind == _ANY_PYTHON:
        _callable(settings)


def build_agent(settings: Settings) -> OwnAgent:
    """Build a team's own agent. It is only for `use = "openai"` and `use = "python:…"`."""
    check_agent(settings)
    if settings.agent.use == "openai":
        return chat_agent.ChatAgent(settings.agent, settings.calls)
    from memcheckup.resources.agents import python_agent

    return python_agent.PythonAgent(_callable(settings), settings.calls)


def agent_stamp(settings: Settings) -> str:
    """A hash of all in `[agent]` that can change a reply. It needs no key and runs no code."""
    agent, kind = settings.agent, _kind(settings)
    details: object = None
    if kind == "openai":
        details = (chat_agent.REVISION, agent.identity, agent.system_prompt, agent.place)
    elif kind == _ANY_PYTHON:
        from memcheckup.resources.agents import python_agent

        source = agent.revision or source_hash(
            python_target(settings.agent.use)[0], settings.file.parent
        )
        details = (python_agent.REVISION, source)
    return digest(agent.use, agent.memory, agent.revision, details)


def agent_name(settings: Settings) -> str:
    """The agent's name for the card, the same in every language. Empty for the embedded agent."""
    agent = settings.agent
    if agent.use == "builtin":
        return ""
    name = (agent.model or "") if agent.use == "openai" else agent.use
    return f"{name} ({agent.revision})" if agent.revision else name


def _kind(settings: Settings) -> str:
    use = settings.agent.use
    if PYTHON_NAME.fullmatch(use):
        return _ANY_PYTHON
    if use in _KEYS:
        return use
    cure = suggest(use, _KEYS)
    if use.startswith("python") or ":" in use:
        cure = f"Write {_ANY_PYTHON}, as in python:my_agent:reply."
    elif use == "http":
        cure = 'Write "openai" for a chat endpoint, or "system" for an agent with its own memory.'
    raise fault(settings, _USE, f"'{use}' is not an agent. {cure}")


def _callable(settings: Settings) -> Callable[..., Any]:
    from memcheckup.resources.agents import python_agent

    try:
        return python_agent.load(
            *python_target(settings.agent.use), settings.file.parent, settings.agent.memory
        )
    except SetupError as error:
        message = " ".join(error_redactor({})(str(error)).split())
    raise fault(settings, _USE, message)
