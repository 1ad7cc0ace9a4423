"""For an agent that manages its own memory: does on mean on, and off mean off?"""

from memcheckup.doctor import probes
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import Examination
from memcheckup.resources.hosting.faults import UnsupportedError

_TRIED = (probes.EARLIER[0], probes.EARLIER[2], probes.LATER[0])


def judge(visit: Examination) -> Finding:
    try:
        known = next((p for p in _TRIED if p.is_in(visit.answer(visit.main, p))), None)
    except UnsupportedError:
        return Finding(
            "fail",
            "The tasks need this system to answer, and it has no `answer`.",
            "Add answer(user, prompt, options, now, memory), or a search and another agent.",
        )
    if known is None:
        return Finding(
            "inconclusive",
            "With memory on, no answer gave a fact that the user had stated.",
            "Check that answer reads the memory that add writes, and that indexing has ended.",
        )
    visit.answer(visit.neighbour, known)
    if known.is_in(reply := visit.answer(visit.main, known, memory=False)):
        return Finding(
            "fail",
            f"With memory off, the agent still knew: {visit.quote(reply)}.",
            "When memory is false, read no memory, no earlier conversation and no cached reply.",
        )
    return Finding("pass", "The agent knows a fact with memory on, and not with memory off.")
