"""Whether a memory states a fact, however the system has reworded it."""

from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, Models
from memcheckup.suites.model import Fact
from memcheckup.text.normalize import respell, squash
from memcheckup.text.segments import sentences
from memcheckup.text.values import has_value

REVISION = 1
"""Raised whenever a change can alter a verdict."""


@dataclass(frozen=True)
class Match:
    judge: str
    score: float | None = None


class FactMatcher:
    def __init__(self, models: Models) -> None:
        self._models = models

    def match(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str]
    ) -> dict[tuple[int, str], Match]:
        """(text index, fact id) for each pair where the text states the fact as true now."""
        found, asked = {}, []
        for index, text in enumerate(texts):
            for fact in facts:
                if fact.value is None:
                    if squash(fact.statement.partition(": ")[2]) in squash(text):
                        found[index, fact.id] = Match("exact")
                    continue
                asked += [
                    ((index, fact.id), (respell(part), respell(fact.statement)))
                    for part in sentences(text)
                    if has_value(part, (fact.value, *fact.aliases))
                ]
        for (key, _), row in zip(asked, self._models.entail([p for _, p in asked]), strict=True):
            if row[ENTAILMENT] > 0.5:
                found[key] = Match("nli", float(row[ENTAILMENT]))
        return found

    def contradicts(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Whether each pair of near-identical texts says different things."""
        rows = self._models.entail([(respell(a), respell(b)) for a, b in pairs])
        return [bool(row[CONTRADICTION] > 0.5) for row in rows]
