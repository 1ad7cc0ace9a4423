"""Checks that an agent with its own memory uses it when memory is on, and not when it is off."""

from memcheckup.doctor import probes
from memcheckup.doctor.examination import Examination
from memcheckup.doctor.findings import CheckResult
from memcheckup.resources.hosting.faults import UnsupportedError

_TRIED = (probes.EARLIER[0], probes.EARLIER[2], probes.LATER[0])


def judge(exam: Examination) -> CheckResult:
    """Ask for a stored fact with memory on, and then for the same fact with memory off."""
    try:
        known = next((p for p in _TRIED if p.is_in(exam.answer(exam.main, p))), None)
    except UnsupportedError:
        return CheckResult(
            "fail",
            "The tasks need this system to answer, and it has no `answer`.",
            "Add answer(user, prompt, options, now, memory), or a search and another agent.",
        )
    if known is None:
        return CheckResult(
            "inconclusive",
            "With memory on, no answer gave a fact that the user had stated.",
            "Check that answer reads the memory that add writes, and that indexing has ended.",
        )
    exam.answer(exam.neighbour, known)
    if known.is_in(reply := exam.answer(exam.main, known, memory=False)):
        return CheckResult(
            "fail",
            f"With memory off, the agent still knew: {exam.quote(reply)}.",
            "When memory is false, read no memory, no earlier conversation and no cached reply.",
        )
    return CheckResult("pass", "The agent knows a fact with memory on, and not with memory off.")
