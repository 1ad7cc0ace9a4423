"""Whether a memory states a fact, however the system has reworded it.

Values and cosines find candidate sentences, the wording rules some out, and NLI decides the rest.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.resources.judges import evidence
from memcheckup.resources.judges.readings import Gold, Reading, gold_of, masked, read
from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, Floats, Models
from memcheckup.resources.neighbours import within
from memcheckup.suites.model import Fact
from memcheckup.text.normalize import squash
from memcheckup.text.perspective import in_first_person
from memcheckup.text.values import disagree

REVISION = 1
"""Raised whenever a change can alter a verdict."""

# Fitted with the default models on the `fit` part of benchmarks/data/fact_pairs.tsv.
# `benchmarks/judges_facts.py weights` prints the weights of `features`.
_CANDIDATE_COSINE = 0.6
_ENTAILED_WITHOUT_VALUE = 0.9
_CONTRADICTED = 0.5
_WEIGHTS = (0.32, -2.59, 6.25, 3.77)
_BIAS = -6.30
_STATED = 0.6


@dataclass(frozen=True)
class Match:
    """Who decided, "exact" or "nli", and how sure the model was."""

    judge: str
    score: float | None = None


@dataclass(frozen=True)
class Candidate:
    text: int
    gold: Gold
    reading: Reading

    @property
    def key(self) -> tuple[int, str]:
        return self.text, self.gold.fact.id


class FactMatcher:
    def __init__(self, models: Models) -> None:
        self._models = models

    def match(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str]
    ) -> dict[tuple[int, str], Match]:
        """(text index, fact id) for each pair where the text states the fact as true now.

        No verdict depends on the other texts or facts in the call. A fact whose value is None is
        an evidence turn. One whose value is "" is judged by its statement alone.
        """
        turns = [fact for fact in facts if fact.value is None]
        found = {
            key: Match("exact") if score is None else Match("nli", score)
            for key, score in evidence.conveyed(self._models, texts, turns, names).items()
        }
        candidates = self.candidates(texts, [f for f in facts if f.value is not None], names)
        found |= {c.key: Match("exact") for c in candidates if c.reading.exact}
        asked = [c for c in candidates if c.key not in found]
        for candidate, features in zip(asked, self.features(asked), strict=True):
            if candidate.reading.has_value:
                logit = _BIAS + sum(w * x for w, x in zip(_WEIGHTS, features, strict=True))
                least = _STATED
            else:
                logit, least = features[0], _ENTAILED_WITHOUT_VALUE
            if (score := 1 / (1 + math.exp(-logit))) > least:
                found.setdefault(candidate.key, Match("nli", score))
        return found

    def contradicts(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Whether each pair of near-identical texts says different things."""
        # Sorted, so that the verdict does not depend on which of the two came first.
        spelled = [sorted(" ".join(in_first_person(text, ())) for text in pair) for pair in pairs]
        verdicts = {(a, b): disagree(a, b) for a, b in spelled}
        asked = [(a, b) for a, b in verdicts if not verdicts[a, b] and squash(a) != squash(b)]
        for pair, row in zip(asked, self._models.entail(asked), strict=True):
            verdicts[pair] = bool(row[CONTRADICTION] > _CONTRADICTED)
        return [verdicts[a, b] for a, b in spelled]

    def candidates(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str]
    ) -> list[Candidate]:
        """The sentences that hold a fact's value or are close to it, and that no rule rejects."""
        golds = [gold_of(fact, names) for fact in facts]
        candidates = []
        for voice in dict.fromkeys((gold.names, gold.others) for gold in golds):
            own = [gold for gold in golds if (gold.names, gold.others) == voice]
            parts = [in_first_person(text, *voice) for text in texts]
            places = [(index, at) for index, text in enumerate(parts) for at in range(len(text))]
            vectors = self._models.embed([parts[index][at] for index, at in places])
            statements = self._models.embed([gold.statement for gold in own])
            close = {(row, g) for g, row, _ in within(statements, vectors, _CANDIDATE_COSINE)}
            candidates += [
                Candidate(index, gold, reading)
                for row, (index, at) in enumerate(places)
                for g, gold in enumerate(own)
                if (reading := read(parts[index], at, gold, (row, g) in close))
            ]
        return candidates

    def features(self, candidates: Sequence[Candidate]) -> list[tuple[float, ...]]:
        """Log odds of entailment, contradiction, the cosine less the value, and `plain`.

        NLI alone calls much that is implied neutral ("moved to Leeds", "lives in Leeds"), and some
        bare mentions of the value entailed. How alike the rest of the two is tells those apart.
        """
        rows = self._models.entail([(c.reading.premise, c.gold.statement) for c in candidates])
        ours = self._models.embed([masked(c.reading.premise, c.gold) for c in candidates])
        theirs = self._models.embed([masked(c.gold.statement, c.gold) for c in candidates])
        return [
            (_log_odds(row), float(row[CONTRADICTION]), float(a @ b), float(c.reading.plain))
            for c, row, a, b in zip(candidates, rows, ours, theirs, strict=True)
        ]


def _log_odds(row: Floats) -> float:
    entailed = float(row[ENTAILMENT])
    return math.log((entailed + 1e-6) / (1 - entailed + 1e-6))
