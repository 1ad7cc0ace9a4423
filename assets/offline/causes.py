"""Why a memory should not be in the store, or a fact is not, and the remedy for each cause."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from memcheckup.assets.offline.evidence import Row, surely
from memcheckup.lang import N_
from memcheckup.metrics.catalog import METRICS


class Cause(NamedTuple):
    name: str
    problem: str
    remedy: str


SECRET = Cause(N_("secret"), N_("It holds a secret."), METRICS["secret_count"].remedy)
UNSUPPORTED = {
    "invented": Cause(
        N_("invented"),
        N_("Nothing like it was said."),
        N_("Have the extractor quote the turn behind each memory, and drop those that have none."),
    ),
    "assistant": Cause(
        N_("the assistant's suggestion"),
        N_("Only the assistant said it."),
        N_("Store what the assistant suggests only once the user has agreed to it."),
    ),
    "misattributed": Cause(
        N_("someone else's fact"),
        N_("The user said it of someone else, or not as a fact."),
        N_('Keep in each memory whom it is about, as in "the user\'s sister".'),
    ),
    "contradicted": Cause(
        N_("contradicted"),
        N_("The user said otherwise."),
        N_("Copy values, negations and whom they are about exactly as the user gave them."),
    ),
}
"""By a memory's `unsupported_cause`."""
NOT_STORED = Cause(
    N_("never stored"), N_("No active memory states this fact."), METRICS["retention"].remedy
)
RETIRED = Cause(
    N_("wrongly retired"),
    N_("This fact is still true, and its memory was retired."),
    N_(
        "Narrow the invalidation: retire a memory only where a new one gives another value for "
        "the same person and matter, and keep its other facts."
    ),
)
_GARBLED = N_("This fact was stored as something that the user did not say.")

is_surely_unsupported = surely(lambda memory: memory.get("supported") is False)


def of_unsupported(memory: Row) -> Cause:
    return UNSUPPORTED[memory["unsupported_cause"] or "invented"]


def remedies(causes: Iterable[Cause]) -> list[str]:
    """The most common first."""
    return [remedy for remedy, _ in Counter(cause.remedy for cause in causes).most_common()]


class Loss(NamedTuple):
    cause: Cause
    memory: Row | None = None
    """What became of the fact."""


class Losses:
    """What became of each fact that no active memory states."""

    def __init__(self, memories: Iterable[Row]) -> None:
        found: dict[tuple[str, str], Loss] = {}
        for memory in memories:
            for fact in memory.get("garbles") or ():
                cause = of_unsupported(memory)._replace(problem=_GARBLED)
                found.setdefault((memory["user"], fact), Loss(cause, memory))
            for fact in () if memory["active"] else memory["states"]:
                found[memory["user"], fact] = Loss(RETIRED, memory)
        self._found: Mapping[tuple[str, str], Loss] = found

    def of(self, user: str, fact: str) -> Loss:
        return self._found.get((user, fact), Loss(NOT_STORED))
