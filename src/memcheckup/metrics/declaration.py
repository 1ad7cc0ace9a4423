"""What is declared about a metric. The card, the checks and the docs all follow from it."""

from dataclasses import dataclass
from typing import Literal

from memcheckup.steps import Layer, Step

Unit = Literal["share", "points", "score", "ms", "tokens", "count", "turns", "per_100", "bits"]


@dataclass(frozen=True, kw_only=True)
class Metric:
    id: str
    step: Step
    label: str
    """`{k}` stands for K."""
    label_zh: str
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
