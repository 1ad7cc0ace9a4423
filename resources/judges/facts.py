"""Whether a memory states a fact, however the system has reworded it.

Values and cosines find candidate sentences, the wording rules some out, and a logistic score over
NLI, the reranker and the wording decides the rest.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from memcheckup.resources.judges import evidence
from memcheckup.resources.judges.readings import Reading, in_the_past, read
from memcheckup.resources.judges.screening import screened
from memcheckup.resources.judges.statements import Gold, gold_of, masked
from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, NEUTRAL, Floats, Models
from memcheckup.resources.neighbours import close
from memcheckup.suites.model import Fact
from memcheckup.text.normalize import squash
from memcheckup.text.perspective import in_first_person
from memcheckup.text.values import disagree

REVISION = 4
"""Raised whenever a change can alter a verdict."""

_CANDIDATE_COSINE = 0.6
_CANDIDATE_COSINE_UNVALUED = 0.45
_CONTRADICTED = 0.5
_SAME_TOPIC = 0.35
# Fitted with the default models on the `fit` part of benchmarks/data/fact_pairs*.tsv.
# `benchmarks/judges_facts.py weights` prints them, one for each of `features`.
_WEIGHTS = (
    -0.71, 0.42, -0.21, 0.28, 0.29, -0.3, 1.57, -0.32, -0.65, -0.93, -1.17, -2.38, -0.53,
    -1.58, 0.63, 1.66, -1.11,
)  # fmt: skip
# The log odds of entailment that a passage needs where other words stand for the value.
_ENTAILED_WITHOUT_VALUE = 2.0
# Well over the most that a rough margin is off: `benchmarks/speed` measures that.
_ROUGH_MARGIN = 0.75


class Scores(NamedTuple):
    """What the models make of a passage and a fact, as log odds but for the cosine."""

    entailed: float
    contradicted: float
    """Contradiction against neutral, which tells a denial from a passage that says too little."""
    entailed_back: float
    """The fact entails the clause. A passing mention of the value says what the fact does not."""
    relevant: float
    relevant_back: float
    cosine: float


Rejection = Literal["given as past", "another value", "says something else"]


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
    def __init__(self, models: Models, threshold: float = 0.0) -> None:
        self._models, self._threshold = models, threshold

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
        return found | {
            key: Match("exact") if margin == math.inf else Match("nli", 1 / (1 + math.exp(-margin)))
            for key, margin in self.margins(texts, facts, names, rough=True).items()
            if margin > self._threshold
        }

    def margins(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str], rough: bool = False
    ) -> dict[tuple[int, str], float]:
        """The log odds behind `match`, infinite for an exact match, and none for evidence turns.

        A pair that a rule rejects is left out. A `rough` one is only sure to be on the right side
        of the threshold.
        """
        valued = [fact for fact in facts if fact.value is not None]
        return self.weigh(self.candidates(texts, valued, names), rough)

    def weigh(
        self, candidates: Sequence[Candidate], rough: bool = False
    ) -> dict[tuple[int, str], float]:
        """The best margin for each text and fact. The models are faster on many at once."""
        found = {c.key: math.inf for c in candidates if c.reading.exact}
        asked = [c for c in candidates if c.key not in found]
        if rough:
            margins = screened(asked, self._margins, self._threshold, _ROUGH_MARGIN)
        else:
            margins = self._margins(asked, False)
        for candidate, margin in zip(asked, margins, strict=True):
            found[candidate.key] = max(margin, found.get(candidate.key, margin))
        return found

    def past(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str]
    ) -> set[tuple[int, str]]:
        """(text index, fact id) for each pair where the text gives the fact as true no longer."""
        mentions = [
            (index, gold, sentence)
            for gold in (gold_of(fact, names) for fact in facts if fact.value is not None)
            for index, text in enumerate(texts)
            for sentence in in_the_past(gold.sentences(text), gold)
        ]
        ours = self._models.embed([masked(sentence, gold) for _, gold, sentence in mentions])
        theirs = self._models.embed([masked(gold.statement, gold) for _, gold, _ in mentions])
        return {
            (index, gold.fact.id)
            for (index, gold, _), a, b in zip(mentions, ours, theirs, strict=True)
            if a @ b > _SAME_TOPIC
        }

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
        for voice in dict.fromkeys(gold.voice for gold in golds):
            own = [gold for gold in golds if gold.voice == voice]
            parts = [own[0].sentences(text) for text in texts]
            places = [(index, at) for index, text in enumerate(parts) for at in range(len(text))]
            near = close(
                self._models,
                [gold.statement for gold in own],
                [parts[index][at] for index, at in places],
                [_CANDIDATE_COSINE if g.fact.value else _CANDIDATE_COSINE_UNVALUED for g in own],
            )
            candidates += [
                Candidate(index, gold, reading)
                for row, (index, at) in enumerate(places)
                for g, gold in enumerate(own)
                if (reading := read(parts[index], at, gold, (g, row) in near))
            ]
        return candidates

    def _margins(self, candidates: Sequence[Candidate], rough: bool) -> list[float]:
        return list(map(_margin, candidates, self.scores(candidates, rough)))

    def scores(self, candidates: Sequence[Candidate], rough: bool = False) -> list[Scores]:
        """NLI and the reranker, each in both directions.

        One direction alone calls much that is implied neutral ("moved to Leeds", "lives in Leeds"),
        and many bare mentions of the value entailed, above all in Chinese.
        """
        pairs = [(c.reading.premise, c.gold.statement) for c in candidates]
        models, count = self._models.rough if rough else self._models, len(pairs)
        nli = models.entail([*pairs, *((c.gold.statement, c.reading.clause) for c in candidates)])
        ranked = models.rerank([*((statement, premise) for premise, statement in pairs), *pairs])
        forth, back, relevant, relevant_back = nli, nli[count:], ranked, ranked[count:]
        vectors = models.embed([text for pair in pairs for text in pair])
        return [
            Scores(
                _entailed(forth[at]),
                _log_ratio(forth[at][CONTRADICTION], forth[at][NEUTRAL]),
                _entailed(back[at]),
                float(relevant[at]),
                float(relevant_back[at]),
                float(vectors[2 * at] @ vectors[2 * at + 1]),
            )
            for at in range(len(candidates))
        ]


def features(candidate: Candidate, scores: Scores) -> tuple[float, ...]:
    reading = candidate.reading
    return (1, *scores, *reading.signs, reading.coverage.swapped)


def _margin(candidate: Candidate, scores: Scores) -> float:
    margin = sum(w * x for w, x in zip(_WEIGHTS, features(candidate, scores), strict=True))
    reading = candidate.reading
    partial = reading.coverage.part_missing and not candidate.gold.fact.value
    if partial or (not reading.has_value and reading.coverage.all_missing):
        # The fact entails a vague passage ("lives in England"), which the score counts for it.
        margin = min(margin, scores.entailed - _ENTAILED_WITHOUT_VALUE)
    if not reading.has_value and reading.coverage.swapped:
        # A synonym entails both ways, and a neighbour ("charts" for "tables") seldom does.
        margin = min(margin, min(scores.entailed, scores.entailed_back) - _ENTAILED_WITHOUT_VALUE)
    return margin


def _entailed(row: Floats) -> float:
    return _log_ratio(row[ENTAILMENT], row[NEUTRAL] + row[CONTRADICTION])


def _log_ratio(ours: float, theirs: float) -> float:
    return math.log((ours + 1e-6) / (theirs + 1e-6))
