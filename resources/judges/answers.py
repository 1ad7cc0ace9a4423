"""Whether an agent's answer is right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from memcheckup.resources.models import Models
from memcheckup.text.normalize import normalize, squash
from memcheckup.text.values import has_value

REVISION = 1
"""Raised whenever a change can alter a verdict."""


@dataclass(frozen=True)
class Answer:
    """`expected` lists what is accepted, and is empty where the agent must decline."""

    question: str
    expected: tuple[str, ...]
    actual: str
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Grade:
    """`exact` and `approximate` count as right."""

    kind: Literal["exact", "approximate", "declined", "wrong"]
    judge: str


class AnswerJudge:
    def __init__(self, models: Models) -> None:
        self._models = models

    def grade(self, answers: Sequence[Answer]) -> list[Grade]:
        return [_by_rule(answer) for answer in answers]


def _by_rule(answer: Answer) -> Grade:
    said = squash(normalize(answer.actual))
    if any(said == squash(normalize(gold)) for gold in answer.expected):
        return Grade("exact", "exact")
    if not said or re.search("unanswerable|dontknow|不知道", said):
        return Grade("declined", "rule")
    named = [option for option in answer.options if has_value(answer.actual, [option])]
    if len(named) <= 1 and has_value(answer.actual, answer.expected):
        return Grade("approximate", "value")
    return Grade("wrong", "value")
