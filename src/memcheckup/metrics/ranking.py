"""Ranking scores of one query. With one gold item per result they equal trec_eval's."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

Parts = Sequence[Collection[str]]


class Ranking(NamedTuple):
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
    left = dict(grades)
    wanted, ideal = _best(tuple(left.values()), k)
    covered = useful = first = 0
    earned = 0.0
    for rank, items in enumerate(covers[:k], 1):
        gain = 0
        for item in items:
            if item in left and (grade := left.pop(item)) > 0:
                gain += grade
                covered += 1
        if gain:
            earned += gain / math.log2(rank + 1)
            useful += 1
            first = first or rank
    ndcg = 1.0 if earned >= ideal else earned / ideal
    return Ranking(covered / wanted, useful / k, ndcg, 1 / first if first else 0.0, useful)


def by_rank(results: Iterable[tuple[Collection[str], Parts | None]]) -> list[Collection[str]]:
    """What is covered at each rank, from each result's items and, if it is long, its parts."""
    covers: list[Collection[str]] = []
    for items, parts in results:
        covers += [[item for item in part if item in items] for part in parts] if parts else [items]
    return covers


@lru_cache(maxsize=4096)
def _best(grades: tuple[int, ...], k: int) -> tuple[int, float]:
    """The number of gold items, and what the best order earns."""
    gold = sorted((grade for grade in grades if grade > 0), reverse=True)
    return len(gold), sum(grade / math.log2(rank + 1) for rank, grade in enumerate(gold[:k], 1))
