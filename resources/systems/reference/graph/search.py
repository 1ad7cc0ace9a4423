"""Finding facts: start at those most like the query, and walk on through what they mention."""

import heapq
import math

import numpy as np

from memcheckup.resources.models.local import Floats
from memcheckup.resources.systems.reference.graph.store import Fact, Graph
from memcheckup.resources.systems.reference.lexicon import terms

_LEXICAL_WEIGHT = 0.4
_STARTS = 3
_BRANCHES = 2
# How much of the way up to its neighbour's score a fact is lifted.
_PULL = 0.8
# A node with more facts than this says less of how any two of them bear on each other.
_SMALL_NODE = 4


def scores(graph: Graph, query: str, vector: Floats, hops: int) -> dict[Fact, float]:
    own = _likeness(graph, query, vector)
    best = dict(own)
    frontier = heapq.nlargest(_STARTS, own, key=own.__getitem__)
    for _ in range(hops):
        lifted: dict[Fact, float] = {}
        for fact in frontier:
            for near, score in _step(graph, fact, own, best):
                lifted[near] = max(score, lifted.get(near, score))
        if not lifted:
            break
        best |= lifted
        frontier = heapq.nlargest(_STARTS, lifted, key=lifted.__getitem__)
    return best


def _likeness(graph: Graph, query: str, vector: Floats) -> dict[Fact, float]:
    """The cosine, plus the share of the query's words that a fact has, weighted by rarity."""
    facts = list(reversed(graph.active))
    cosines = np.stack([fact.statement.vector for fact in facts]) @ vector
    found = dict(zip(facts, cosines.tolist(), strict=True))
    rarity = {
        word: math.log(1 + len(facts) / max(len(graph.under(word)), 1)) for word in terms(query)
    }
    total = sum(rarity.values())
    for word, weight in rarity.items():
        for fact in graph.under(word):
            found[fact] += _LEXICAL_WEIGHT * weight / total
    return found


def _step(
    graph: Graph, fact: Fact, own: dict[Fact, float], best: dict[Fact, float]
) -> list[tuple[Fact, float]]:
    """The few neighbours that gain from being next to this fact, with their new scores."""
    offers: dict[Fact, float] = {}
    for entity in graph.entities_in(fact):
        around = graph.mentioning(entity)
        pull = _PULL * min(1, math.sqrt(_SMALL_NODE / len(around)))
        for near in around:
            score = own[near] + pull * (best[fact] - own[near])
            if near.note is not fact.note and score > offers.get(near, best[near]):
                offers[near] = score
    return heapq.nlargest(_BRANCHES, offers.items(), key=lambda offer: offer[1])
