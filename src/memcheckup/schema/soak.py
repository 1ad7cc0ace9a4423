"""The card's soak results: figures at each checkpoint. The drift figures are among the metrics."""

from typing import Literal

from memcheckup.schema.figure import Figure
from memcheckup.stats.records import Frozen

Probing = Literal["copies", "twin", "watched", "disturbed"]
"""How the searches were kept from changing what was measured, from the safest way down.

The values are:
    copies: Each checkpoint had a user of its own.
    twin: One user was searched, and checked against a twin that was never searched.
    watched: One user was searched, and no change was seen.
    disturbed: One user was searched, although a change was seen.
"""


class Checkpoint(Frozen):
    """The figures after this many turns."""

    turns: int
    metrics: dict[str, Figure]
    """`store_size`, `duplicate_rate`, `topic_entropy`, `recall_at_k`, `ndcg_at_k`, `stale_rate`,
    `latency_p50_ms` and `latency_p95_ms`."""


class Soak(Frozen):
    """One soak: a long simulated dialogue, measured at checkpoints."""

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
