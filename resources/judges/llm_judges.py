"""The answer and fact judges of `use = "openai"`: matching first, and the model for the rest.

An answer that equals an accepted one, and a memory that quotes a turn, need no call. Repeats,
corrections, leaks and contradictions are always judged locally.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from memcheckup.resources.judges.answers import Answer, AnswerJudge, Grade, by_rule
from memcheckup.resources.judges.facts import FactMatcher, Finding, Key, same_words
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.llm import LlmJudge, Rubric
from memcheckup.resources.judges.python_judge import PythonJudge
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import Fact
from memcheckup.text.segments import sentences
from memcheckup.text.values import has_value

REVISION = 2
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


def grade(
    llm_judge: LlmJudge, local: AnswerJudge, answers: Sequence[Answer]
) -> list[Grade | JudgeFault]:
    ruled: Sequence[Grade | None] = [by_rule(answer) for answer in answers]
    if llm_judge.only_unsure:
        ruled = [None if found.unsure else found for found in local.grade(answers)]
    asked = [answer for answer, found in zip(answers, ruled, strict=True) if found is None]
    cases = [
        {"question": a.question}
        | ({"options": a.options} if a.options else {})
        | {"accepted_answers": a.expected, "answer": a.actual}
        for a in asked
    ]
    voted = map(_grade, asked, llm_judge.decide(_ANSWER, cases))
    return [found or next(voted) for found in ruled]


def _grade(answer: Answer, verdict: str | JudgeFault) -> Grade | JudgeFault:
    if isinstance(verdict, JudgeFault):
        return verdict
    if verdict != "right":
        return Grade("declined" if verdict == "declined" else "wrong", "llm")
    if not answer.expected:
        return JudgeFault("The LLM judge called an answer right where there is no right answer.")
    return Grade("approximate", "llm")


def _facts(
    llm_judge: LlmJudge, pairs: Sequence[tuple[str, Fact]], names: Sequence[str]
) -> list[float | JudgeFault]:
    who = {"people_speaking": names} if names else {}
    cases = [who | {"fact": fact.statement, "memory": text} for text, fact in pairs]
    return [
        vote if isinstance(vote, JudgeFault) else math.inf if vote == "yes" else -math.inf
        for vote in llm_judge.decide(_FACT, cases)
    ]


class LlmMatcher(FactMatcher):
    """Asks an LLM or a team's function whether a memory states a fact. Whether a fact is given as
    past, and whether two memories differ, are judged locally."""

    def __init__(self, models: Models, outside: LlmJudge | PythonJudge) -> None:
        super().__init__(models)
        self._embed, self._outside = models.embed, outside

    def weigh(
        self,
        texts: Sequence[str],
        facts: Sequence[Fact],
        names: Sequence[str],
        dialogue: Mapping[str, str] | None = None,
    ) -> dict[Key, Finding]:
        """Raises `JudgeFault`."""
        if self._outside.only_unsure:
            found = super().weigh(texts, facts, names, dialogue)
            by_id = {fact.id: fact for fact in facts}
            asked = [(at, by_id[name]) for (at, name), it in found.items() if self.is_unsure(it)]
        else:
            outdated = [fact for fact in facts if not fact.valid]
            local = super().weigh(texts, outdated, names, dialogue).items()
            found = {key: replace(finding, margin=-math.inf) for key, finding in local}
            asked = self._candidates(texts, facts)
        votes = self.votes([(texts[at], fact) for at, fact in asked], names)
        for (at, fact), vote in zip(asked, votes, strict=True):
            if isinstance(vote, JudgeFault):
                raise vote
            before = found.get((at, fact.id), Finding(0, ""))
            found[at, fact.id] = replace(before, margin=vote, judge=self._outside.name)
        return found

    def votes(
        self, pairs: Sequence[tuple[str, Fact]], names: Sequence[str]
    ) -> list[float | JudgeFault]:
        """A margin for each memory and fact. An LLM's is infinite."""
        asked = [(text, fact) for text, fact in pairs if not same_words(text, fact.statement)]
        judge = self._outside
        ask = judge.facts if isinstance(judge, PythonJudge) else partial(_facts, judge)
        margins = dict(zip(asked, ask(asked, names), strict=True))
        return [margins.get(pair, math.inf) for pair in pairs]

    def _candidates(self, texts: Sequence[str], facts: Sequence[Fact]) -> list[tuple[int, Fact]]:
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
            cosines = vectors[start : start + len(own)] @ statements.T
            start += len(own)
            floor = np.sort(cosines, axis=1)[:, -min(_NEAREST, len(facts))]
            near = (cosines >= np.clip(floor, _RELATED, _CLOSE)[:, None]).sum(axis=0)
            for fact, is_near in zip(facts, near, strict=True):
                if is_near or has_value(texts[at], fact.spellings):
                    pairs.append((at, fact))
        return pairs
