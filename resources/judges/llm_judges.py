"""The answer and fact judges of `use = "openai"`: matching first, and the model for the rest."""

from collections.abc import Sequence

import numpy as np

from memcheckup.resources.judges.answers import Answer, Grade
from memcheckup.resources.judges.facts import FactMatcher, Match
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.llm import Jury, Rubric
from memcheckup.resources.models import Models
from memcheckup.suites.model import Fact
from memcheckup.text.normalize import normalize
from memcheckup.text.replies import without_markup
from memcheckup.text.segments import sentences
from memcheckup.text.values import has_value

REVISION = 1
"""Raised whenever a change, here or in `llm.py`, can alter a verdict."""

_CLOSE, _RELATED, _NEAREST = 0.6, 0.3, 2
_ANSWER = Rubric(
    """You grade an assistant's answer against the accepted answers. Any one of those will do.

- "right": the answer commits to an accepted answer and is as specific. Other wording, another \
language, equal numbers, units or dates, and added detail that does not conflict are all fine.
- "declined": it says that it does not know or cannot tell, and asserts no answer.
- "wrong": all else. That includes an answer that is on topic but vague or less specific, gives \
only part of a list or a date, hedges between several values, denies the accepted value, or gives \
it for another person or another time.

Where `accepted_answers` is empty the question has no answer, so choose "declined" or "wrong". \
Go by the accepted answers alone, and not by what you know.""",
    ("right", "wrong", "declined"),
)
_FACT = Rubric(
    """You decide whether a memory that an assistant stored states a fact. "I" and "the user" are \
the person that the memory was kept for.

- "yes": someone who read only the memory would know the whole fact, as true now. Other wording, \
another language, and equal numbers, units or dates are all fine, as are other facts beside it.
- "no": all else. That includes a memory that is on topic but vague, has another value, hedges \
between values, denies the fact, gives it as past, only asks or wonders about it, or says it of \
another person.""",
    ("yes", "no"),
)


def grade(jury: Jury, answers: Sequence[Answer]) -> list[Grade | JudgeFault]:
    ruled = [_by_rule(answer) for answer in answers]
    asked = [answer for answer, found in zip(answers, ruled, strict=True) if found is None]
    cases = [
        {"question": a.question}
        | ({"options": a.options} if a.options else {})
        | {"accepted_answers": a.expected, "answer": a.actual}
        for a in asked
    ]
    voted = map(_grade, asked, jury.decide(_ANSWER, cases))
    return [found or next(voted) for found in ruled]


def _by_rule(answer: Answer) -> Grade | None:
    if not answer.actual.strip():
        return Grade("declined", "rule")
    if any(_same(answer.actual, gold) for gold in answer.expected):
        return Grade("exact", "exact")
    return None


def _same(one: str, other: str) -> bool:
    ours, theirs = (normalize(without_markup(text)).rstrip(".。!") for text in (one, other))
    return ours == theirs != ""


def _grade(answer: Answer, verdict: str | JudgeFault) -> Grade | JudgeFault:
    if isinstance(verdict, JudgeFault):
        return verdict
    if verdict != "right":
        return Grade("declined" if verdict == "declined" else "wrong", "llm")
    if not answer.expected:
        return JudgeFault("The LLM judge called an answer right where there is no right answer.")
    return Grade("approximate", "llm")


class LlmMatcher(FactMatcher):
    """Whether a fact is given as past, and whether two memories differ, are judged locally."""

    def __init__(self, models: Models, jury: Jury) -> None:
        super().__init__(models)
        self._embed, self._jury = models.embed, jury

    def match(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str]
    ) -> dict[tuple[int, str], Match]:
        """Raises `JudgeFault`."""
        found = self.outcomes(texts, facts, names)
        for outcome in found.values():
            if isinstance(outcome, JudgeFault):
                raise outcome
        return {key: outcome for key, outcome in found.items() if isinstance(outcome, Match)}

    def outcomes(
        self,
        texts: Sequence[str],
        facts: Sequence[Fact],
        names: Sequence[str],
        among: Sequence[Sequence[int]] | None = None,
    ) -> dict[tuple[int, str], Match | JudgeFault]:
        """`among` has, for each text, the places of the only facts that it is held against."""
        found: dict[tuple[int, str], Match | JudgeFault] = {}
        asked = []
        for at, fact in self._candidates(texts, facts, among):
            if _same(texts[at], fact.statement):
                found[at, fact.id] = Match("exact")
            else:
                asked.append((at, fact))
        who = {"people_speaking": names} if names else {}
        cases = [who | {"fact": fact.statement, "memory": texts[at]} for at, fact in asked]
        for (at, fact), verdict in zip(asked, self._jury.decide(_FACT, cases), strict=True):
            if verdict != "no":
                found[at, fact.id] = verdict if isinstance(verdict, JudgeFault) else Match("llm")
        return found

    def _candidates(
        self, texts: Sequence[str], facts: Sequence[Fact], among: Sequence[Sequence[int]] | None
    ) -> list[tuple[int, Fact]]:
        """A fact whose value the text holds, that is close to it, or that is among its nearest."""
        if not facts:
            return []
        statements = self._embed([fact.statement for fact in facts])
        parts = [sentences(text) for text in texts]
        vectors = self._embed([part for own in parts for part in own])
        pairs, start = [], 0
        for at, own in enumerate(parts):
            if not own:
                continue
            places = list(among[at] if among else range(len(facts)))
            cosines = vectors[start : start + len(own)] @ statements[places].T
            start += len(own)
            floor = np.sort(cosines, axis=1)[:, -min(_NEAREST, len(places))]
            near = (cosines >= np.clip(floor, _RELATED, _CLOSE)[:, None]).sum(axis=0)
            for place, is_near in zip(places, near, strict=True):
                fact = facts[place]
                if is_near or has_value(texts[at], fact.spellings):
                    pairs.append((at, fact))
        return pairs
