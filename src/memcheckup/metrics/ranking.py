"""Ranking scores of one query. With one gold item per result they equal trec_eval's."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Ranking:
    recall: float
    """Distinct gold items covered ÷ gold items."""
    precision: float
    """Results that cover a new gold item ÷ K."""
    ndcg: float
    """Σ gain ÷ log2(rank + 1), over the same sum for the best order. At most 1."""
    reciprocal_rank: float
    useful: int
    """Results that cover a new gold item."""


def score(covers: Sequence[Collection[str]], grades: Mapping[str, int], k: int) -> Ranking:
    """Score results, each given as the items that it covers, against at least one graded item.

    A result's gain is the sum of the grades of the items that it is first to cover, so a repeat
    earns nothing.
    """
    left = {item: grade for item, grade in grades.items() if grade > 0}
    wanted = len(left)
    ideal = _discounted(sorted(left.values(), reverse=True)[:k])
    gains = [sum(left.pop(item, 0) for item in items) for items in covers[:k]]
    ranks = [rank for rank, gain in enumerate(gains, 1) if gain]
    return Ranking(
        recall=(wanted - len(left)) / wanted,
        precision=len(ranks) / k,
        ndcg=min(1.0, _discounted(gains) / ideal),
        reciprocal_rank=1 / ranks[0] if ranks else 0.0,
        useful=len(ranks),
    )


def _discounted(gains: Iterable[int]) -> float:
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, 1))
