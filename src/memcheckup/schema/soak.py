"""A soak's curves. Its drift figures stand with the card's other metrics."""

from typing import Literal

from memcheckup.schema.figure import Figure
from memcheckup.stats.records import Frozen

Probing = Literal["copies", "twin", "watched", "disturbed"]
"""How the searches were kept from changing what was measured, from the surest way down: each
checkpoint on a user of its own; in place, checked against a twin that was never searched; in place,
with no change seen; or in place although a change was seen."""


class Checkpoint(Frozen):
    turns: int
    metrics: dict[str, Figure]
    """`store_size`, `duplicate_rate`, `topic_entropy`, `recall_at_k`, `ndcg_at_k`, `stale_rate`,
    `latency_p50_ms` and `latency_p95_ms`."""


class Soak(Frozen):
    simulated: Literal[True] = True
    turns: int
    language: str
    seed: int
    k: int
    basis: str
    """A hash of the timeline, K, the token budget and the judges. Only equal ones are alike."""
    probing: Probing
    early: tuple[int, ...]
    late: tuple[int, ...]
    """The checkpoints, by their turns, that drift is measured between."""
    checkpoints: tuple[Checkpoint, ...]
