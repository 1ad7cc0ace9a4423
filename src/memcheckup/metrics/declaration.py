"""What is declared about a metric. The card, the checks and the docs all follow from it."""

from dataclasses import dataclass
from typing import Literal, get_args

from memcheckup.lang import N_
from memcheckup.schema.breakdowns import Dimension
from memcheckup.schema.trust import OFFLINE_KINDS, Kind
from memcheckup.steps import Layer, Step

Unit = Literal[
    "share", "points", "score", "ms", "tokens", "count", "turns", "per_100", "bits", "number"
]
Requirement = Literal["listing", "search", "prompt", "memory tool", "several users"]
"""A system that lists its memories, one that searches, an agent whose prompt we can see, one that
has memory as a tool, or a suite with more than one user."""
Cases = Literal[
    "valid facts",
    "changed facts",
    "queries",
    "answerable queries",
    "unanswerable queries",
    "queries about a changed fact",
    "queries about a changed or withdrawn fact",
    "queries worded like the old fact",
    "tasks that need memory",
    "tasks that need none",
    "unanswerable tasks",
]


@dataclass(frozen=True, kw_only=True)
class Breakdown:
    """How a metric is split over the slices of a suite."""

    by: tuple[Dimension, ...] = get_args(Dimension)
    under: str | None = None
    """A metric with the same cases. This one is shown in that one's cells."""
    instead_of: str | None = None
    """This one is shown only for a slice in which that metric has no case."""


@dataclass(frozen=True, kw_only=True)
class Metric:
    """What every metric declares, whichever step it belongs to."""

    id: str
    step: Step
    label: str
    """`{k}` stands for K."""
    label_zh: str = ""
    """Without it, a Chinese card shows `label`."""
    gloss: str = ""
    """What it means, in a few plain words. A label that is plain already needs none."""
    definition: str
    remedy: str
    layer: Layer
    better: Literal["higher", "lower", "neither"] = "higher"
    unit: Unit = "share"
    """A share is a fraction, and points are a difference of two. Both show as percentages."""
    headline: bool = False
    """Stands in the card's first table even when it passes."""
    line_rule: Literal["plain", "gain", "band"] = "plain"
    """A gain must also be clear of zero. A band applies only as far as the ceiling allows."""
    judges: tuple[Kind, ...] | None = None
    """The offline judges whose verdicts it counts. By default, all that its step uses."""
    either_error_harms: bool = False
    """Both a judge's false accepts and its false rejects can make it look worse."""
    waived_with: str | None = None
    """A metric that needs the same of a system. To waive that one waives this one too."""
    on_review_sheets: bool = True
    """`memcheckup review` lets people label its unsure cases."""

    @property
    def rests_on(self) -> tuple[Kind, ...]:
        """It is doubted where one of these judges is not trusted."""
        if self.judges is not None or self.step == "online":
            return self.judges or ()
        return OFFLINE_KINDS if self.step == "tasks" else ("fact",)

    def __post_init__(self) -> None:
        as_messages(self, "gloss", "definition", "remedy", "absent")


def as_messages(declared: object, *names: str) -> None:
    """Make messages of those of the fields that it has, so that a declaration needs no `N_`."""
    for name in names:
        if text := getattr(declared, name, None):
            object.__setattr__(declared, name, N_(text))
