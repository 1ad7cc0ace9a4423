"""Which offline metrics a system allows, from what it was seen to do."""

from memcheckup.doctor.visit import Examination
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.structure import LACKING

_FROM_LISTING = ("store_state_rate", "strict_success")
_FROM_SEARCH = ("consistency", "retirement_rate")
_FROM_THE_PROMPT = (
    "oracle_success",
    "reuse_rate",
    "strict_success",
    "consultation_rate",
    "grounding_rate",
    "luck_rate",
)
_USE_ITS_OWN = ' To have it answer the tasks, set use = "system" under [agent].'


def reasons(visit: Examination) -> dict[str, str | None]:
    """For each metric, why this system does not allow it, or None."""
    own_agent = visit.settings.agent.use == "system"
    found: dict[str, str | None] = {}
    for metric in OFFLINE:
        searches = metric.step == "retrieval" or (metric.step == "tasks" and not own_agent)
        if (method := metric.measure.table) in LACKING:
            found[metric.id] = LACKING[method] if method in visit.lacks else None
        elif "memories" in visit.lacks and (metric.step == "write" or metric.id in _FROM_LISTING):
            found[metric.id] = "The system does not list what it stores. Add memories(user)."
        elif "search" in visit.lacks and (searches or metric.id in _FROM_SEARCH):
            found[metric.id] = "The system has no search." + ("" if own_agent else _USE_ITS_OWN)
        elif own_agent and metric.id in _FROM_THE_PROMPT:
            found[metric.id] = "The agent keeps its own memory, so its prompt cannot be seen."
        elif metric.id == "consultation_rate" and visit.settings.agent.memory != "tool":
            found[metric.id] = "It needs an agent that has memory as a tool."
        else:
            found[metric.id] = None
    return found
