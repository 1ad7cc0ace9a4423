"""What an experiment varies, and what of that can be measured with this agent and suite."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from memcheckup.assets.offline.sample import kind_of
from memcheckup.errors import InputError
from memcheckup.lang import N_
from memcheckup.schema.suite import Suite, Task
from memcheckup.settings import Settings
from memcheckup.settings.agent import PLACES
from memcheckup.settings.experiments import SETTINGS, ExperimentSettings, Setting, Value
from memcheckup.settings.load import fault
from memcheckup.text.normalize import is_chinese
from memcheckup.validation import first_fault

Tasks = dict[str, list[Task]]
Asked = dict[Setting, tuple[Value, ...]]

_OWN = N_("The agent keeps its own memory, so what it is given cannot be seen or chosen.")
_TOOL = N_("The agent has memory as a tool, so its prompt holds no memories to move.")
_PYTHON = N_("A Python agent builds its own prompt, so the checkup cannot move the memories in it.")
_NO_TASKS = N_("The suite has no tasks that need memory.")
_NO_PROMPT = N_(
    "The embedded agent has a prompt only for open questions in English, and none of these tasks "
    'is one. Set use = "openai" under [agent] to measure your own.'
)
_NO_SYSTEM = N_("The embedded agent has no system message.")
_READ_ONLY = N_(
    "The place was varied on the open questions in English: the embedded agent has no other prompt."
)


@dataclass(frozen=True)
class Design:
    setting: Setting
    values: tuple[Value, ...]
    """In order, with the configured one."""
    configured: Value
    tasks: Tasks
    """By user, those on which the setting can bear."""
    tasks_unseen: str | None = None
    untried: Mapping[Value, str] = field(default_factory=dict)
    """The values that do not apply, each with the reason."""
    note: str | None = None

    @property
    def others(self) -> list[Value]:
        return [v for v in self.values if v != self.configured and v not in self.untried]


def asked(
    settings: Settings,
    k: Sequence[int] | None,
    budget: Sequence[int] | None,
    place: Sequence[str] | None,
) -> Asked:
    """The values to try against the configured ones: those given, or else `[experiments]`."""
    given = zip(SETTINGS, (k, budget, place), strict=True)
    named = {setting: values for setting, values in given if values}
    try:
        chosen = ExperimentSettings.model_validate(named) if named else settings.experiments
    except ValidationError as error:
        raise InputError(f"--{first_fault(error, ExperimentSettings)[1]}") from None
    found: Asked = {}
    for setting in (each for each in SETTINGS if each in named or not named):
        now = configured(settings, setting)
        if others := _ordered(set(getattr(chosen, setting)) - {now}):
            found[setting] = others
        elif named:
            cure = "Name another value to compare it with."
            raise InputError(f"--{setting}: {now} is the configured value. {cure}")
    if not found:
        message = "there is nothing to vary. List a value that differs from the configured one."
        raise fault(settings, ("experiments",), message)
    return found


def configured(settings: Settings, setting: Setting) -> Value:
    if setting == "place":
        return settings.agent.place
    return settings.k if setting == "k" else settings.token_budget


def varied(settings: Settings, setting: Setting, value: Value) -> Settings:
    if setting == "place":
        agent = settings.agent.model_copy(update={"place": value})
        return settings.model_copy(update={"agent": agent})
    return settings.model_copy(update={"k" if setting == "k" else "token_budget": value})


def design(
    settings: Settings, suite: Suite, sampled: Tasks, setting: Setting, others: Sequence[Value]
) -> Design:
    now, agent = configured(settings, setting), settings.agent
    values, unseen = _ordered({now, *others}), _OWN if agent.use == "system" else None
    tasks = {
        user: [task for task in found if kind_of(task) == "needs memory" and not unseen]
        for user, found in sampled.items()
    }
    if setting != "place":
        return Design(setting, values, now, tasks, unseen)
    untried: dict[Value, str] = {}
    reason, note = unseen or (None if any(tasks.values()) else _NO_TASKS), None
    if agent.use == "builtin":
        english = {user.id for user in suite.users if not user.language.startswith("zh")}
        tasks = {
            user: [t for t in found if user in english and not (t.options or is_chinese(t.prompt))]
            for user, found in tasks.items()
        }
        reason = reason or (None if any(tasks.values()) else _NO_PROMPT)
        untried, note = {"system": _NO_SYSTEM}, _READ_ONLY
    elif agent.memory == "tool":
        reason = _TOOL
    elif agent.use != "openai":
        reason = unseen or _PYTHON
    if reason:
        untried = dict.fromkeys(others, reason)
    return Design(setting, values, now, tasks, untried=untried, note=note)


def _ordered(values: set[Any]) -> tuple[Value, ...]:
    return tuple(sorted(values, key=lambda it: PLACES.index(it) if it in PLACES else it))
