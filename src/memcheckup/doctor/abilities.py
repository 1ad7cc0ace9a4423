"""Works out which offline metrics a system supports, from the methods that it was seen to have."""

from memcheckup.doctor.examination import Examination
from memcheckup.metrics import cost
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.structure import LACKING

_USE_ITS_OWN = ' To have it answer the tasks, set use = "system" under [agent].'


def reasons(exam: Examination) -> dict[str, str | None]:
    """For each offline metric, why this system does not support it. None if it does.

    What it spends is left out, since only a run shows that.
    """
    own_agent = exam.settings.agent.use == "system"
    found: dict[str, str | None] = {}
    for metric in (metric for metric in OFFLINE if metric not in cost.METRICS):
        searches = metric.step == "retrieval" or (metric.step == "tasks" and not own_agent)
        if (method := metric.measure.table) in LACKING:
            found[metric.id] = LACKING[method] if method in exam.lacks else None
        elif "memories" in exam.lacks and (metric.step == "write" or "listing" in metric.requires):
            found[metric.id] = "The system does not list what it stores. Add memories(user)."
        elif "search" in exam.lacks and (searches or "search" in metric.requires):
            found[metric.id] = "The system has no search." + ("" if own_agent else _USE_ITS_OWN)
        elif own_agent and "prompt" in metric.requires:
            found[metric.id] = "The agent keeps its own memory, so its prompt cannot be seen."
        elif "memory tool" in metric.requires and exam.settings.agent.memory != "tool":
            found[metric.id] = "It needs an agent that has memory as a tool."
        else:
            found[metric.id] = None
    return found
