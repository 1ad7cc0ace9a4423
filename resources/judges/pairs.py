"""Calibration rows, put to the very judges that runs use."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from memcheckup.resources.judges.answers import Answer, AnswerJudge
from memcheckup.resources.judges.corrections import CorrectionJudge
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.repeats import RepeatJudge
from memcheckup.resources.labels.stored import OR
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import Fact
from memcheckup.schema.trust import Kind


@dataclass(frozen=True)
class Pair:
    """Alternatives in `expected` are joined by " | ".

    An answer with nothing expected is right if it declines. A repeat's first question is
    `expected`, or `question` where that is empty, and so is the reply that a turn may correct.
    """

    kind: Kind
    question: str
    expected: str
    actual: str

    @property
    def alternatives(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.expected.split(OR))))

    @property
    def facts(self) -> list[Fact]:
        return [Fact(statement, statement, "") for statement in self.alternatives]


def margins(models: Models, pairs: Sequence[Pair]) -> list[float]:
    """Above 0 means yes. Log odds where a model decided, and infinite where a rule did.

    A judge built with `threshold` says yes exactly where the margin is above that.
    """
    found: dict[Pair, float] = {}
    for kind, judge in _JUDGES.items():
        own = [pair for pair in dict.fromkeys(pairs) if pair.kind == kind]
        found.update(zip(own, judge(models, own), strict=True))
    return [found[pair] for pair in pairs]


def _answers(models: Models, pairs: Sequence[Pair]) -> list[float]:
    return AnswerJudge(models).margins(
        [Answer(p.question, p.alternatives, p.actual) for p in pairs]
    )


def _facts(models: Models, pairs: Sequence[Pair]) -> list[float]:
    matcher = FactMatcher(models)
    candidates = [
        ((at, ""), passage, fact)
        for at, pair in enumerate(pairs)
        for _, passage, fact in matcher.candidates([pair.actual], pair.facts, ())
    ]
    found = matcher.read(candidates, ())
    return [found[at, ""].margin if (at, "") in found else -math.inf for at in range(len(pairs))]


def _repeats(models: Models, pairs: Sequence[Pair]) -> list[float]:
    asked = [
        (pair, first) for pair in pairs for first in pair.alternatives or (pair.question.strip(),)
    ]
    found = RepeatJudge(models).margins([(first, pair.actual) for pair, first in asked])
    best = dict.fromkeys(pairs, -math.inf)
    for (pair, _), margin in zip(asked, found, strict=True):
        best[pair] = max(best[pair], margin)
    return [best[pair] for pair in pairs]


def _corrections(models: Models, pairs: Sequence[Pair]) -> list[float]:
    turns = [(pair.expected.strip() or pair.question, pair.actual) for pair in pairs]
    return CorrectionJudge(models).margins(turns)


_JUDGES: dict[Kind, Callable[[Models, Sequence[Pair]], list[float]]] = {
    "answer": _answers,
    "fact": _facts,
    "repeat": _repeats,
    "correction": _corrections,
}
