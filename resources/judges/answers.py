"""Whether an agent's answer is right. Equal text settles it, and the fitted model reads the rest.

The expected answer competes with the other options and with the outdated values: a reply is right
if it gives the first and none of those.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from memcheckup.resources.judges import passages
from memcheckup.resources.judges.certainty import ROOM, is_unsure
from memcheckup.resources.judges.scores import Case, Score, odds, score
from memcheckup.resources.models.local import Models
from memcheckup.text.alignment import aligned, plain
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.values import has_value

REVISION = 3
"""Raised whenever a change can alter a verdict."""

_MOST_READ = 2
"""Of the accepted answers, and of the rivals, only the likeliest are put to the model."""
_RIVAL = -3.0
"""The log odds, before a reply is read, that it gives a rival beside the expected answer."""
_DECLINED, _SURELY = 1, 5.0
_GUESS = re.compile(r"(?i)(?:\b(?:probably|maybe|perhaps|guess|likely)\b|可能|也许|大概|估计|猜).+")
_NO_GOLD = "?"
_CONCLUSION = re.compile(r"(?i)(?:\banswer(?: is)?|答案是?)\** ?[:：][\s*]*(\S.*(?:\n.+)*)")


@dataclass(frozen=True)
class Answer:
    """`expected` lists what is accepted, and is empty where the agent must decline."""

    question: str
    expected: tuple[str, ...]
    actual: str
    options: tuple[str, ...] = ()
    outdated: tuple[str, ...] = ()
    """The values, or else the statements, of the facts that would lead the answer astray."""


@dataclass(frozen=True)
class Grade:
    """`exact` and `approximate` count as right. `judge` names what decided."""

    kind: Literal["exact", "approximate", "declined", "wrong"]
    judge: str
    unsure: bool = False
    """`kind` is only a best guess at whether the answer is right."""
    outdated: bool = False
    """A wrong answer that gives one of the outdated values as true."""


class AnswerJudge:
    def __init__(self, models: Models, threshold: float = 0.0) -> None:
        self._models, self._threshold = models, threshold

    def grade(self, answers: Sequence[Answer]) -> list[Grade]:
        return [grade for grade, _ in self._judged(answers)]

    def margins(self, answers: Sequence[Answer]) -> list[float]:
        """Log odds that each answer is right, which are infinite where a rule decided."""
        return [margin for _, margin in self._judged(answers)]

    def _judged(self, answers: Sequence[Answer]) -> list[tuple[Grade, float]]:
        found = {
            answer: (grade, math.inf if is_right(answer, grade) else -math.inf)
            for answer in answers
            if (grade := by_rule(answer))
        }
        rest = [answer for answer in dict.fromkeys(answers) if answer not in found]
        found |= self._unanswerable([answer for answer in rest if not answer.expected])
        found |= self._answerable([answer for answer in rest if answer.expected])
        found |= self._expected_declines([a for a in rest if found[a][0].kind == "declined"])
        return [found[answer] for answer in answers]

    def _unanswerable(self, answers: Sequence[Answer]) -> dict[Answer, tuple[Grade, float]]:
        """A decline that goes on to guess is no decline, so a guess is read by itself too."""
        guesses = {a: replace(a, actual=g[0]) for a in answers if (g := _GUESS.search(a.actual))}
        declines, found = self._declines([*answers, *guesses.values()]), {}
        for answer in answers:
            margin = min(declines[answer], declines[guesses.get(answer, answer)])
            unsure = is_unsure(margin, self._threshold)
            grade = Grade("declined" if margin > self._threshold else "wrong", "nli", unsure)
            found[answer] = grade, margin
        return found

    def _expected_declines(self, answers: Sequence[Answer]) -> dict[Answer, tuple[Grade, float]]:
        """The declines whose expected answer is itself one, such as "Not mentioned"."""
        golds = {a: Answer(a.question, (), a.expected[0]) for a in answers if a.expected}
        declines = self._declines(list(golds.values()))
        found = self._unanswerable([a for a in golds if declines[golds[a]] > _SURELY])
        return {
            answer: (replace(grade, kind="approximate"), margin)
            for answer, (grade, margin) in found.items()
            if grade.kind == "declined"
        }

    def _declines(self, answers: Sequence[Answer]) -> dict[Answer, float]:
        rows = self._models.ask("answer", [case(answer, "").pair for answer in answers])
        return {a: odds(np.roll(row, -_DECLINED)) for a, row in zip(answers, rows, strict=True)}

    def _answerable(self, answers: Sequence[Answer]) -> dict[Answer, tuple[Grade, float]]:
        gold = self._best({answer: answer.expected for answer in answers})
        given = [a for a in answers if gold[a].margin > 0 or gold[a].other != _DECLINED]
        old = self._best({answer: _others(answer, answer.outdated) for answer in given})
        hopeful = [a for a in given if gold[a].margin > self._threshold - ROOM]
        option = self._best({answer: _others(answer, answer.options) for answer in hopeful})
        found = {}
        for answer in answers:
            rival = max((it[answer].margin for it in (old, option) if answer in it), default=-99)
            margin = gold[answer].margin - float(np.logaddexp(0, rival + _RIVAL))
            unsure = is_unsure(margin, self._threshold)
            if margin > self._threshold:
                grade = Grade("approximate", "nli", unsure)
            elif answer not in given:
                grade = Grade("declined", "nli", unsure)
            else:
                grade = Grade("wrong", "nli", unsure, answer in old and old[answer].margin > 0)
            found[answer] = grade, margin
        return found

    def _best(self, golds: dict[Answer, tuple[str, ...]]) -> dict[Answer, Score]:
        asked = [(a, gold) for a, own in golds.items() for gold in likeliest(a, own)]
        scores = score(self._models, "answer", [case(*pair) for pair in asked])
        best: dict[Answer, Score] = {}
        for (answer, _), given in zip(asked, scores, strict=True):
            if answer not in best or given.margin > best[answer].margin:
                best[answer] = given
        return best


def is_right(answer: Answer, grade: Grade) -> bool:
    return grade.kind in (("exact", "approximate") if answer.expected else ("declined",))


def by_rule(answer: Answer) -> Grade | None:
    """An answer that is blank, or is one of the known values and no more."""
    if any(same(answer.actual, gold) for gold in answer.expected):
        return Grade("exact", "exact")
    if not squash(answer.actual):
        return Grade("declined", "rule")
    if any(same(answer.actual, old) for old in answer.outdated):
        return Grade("wrong", "exact", outdated=True)
    if answer.expected and any(same(answer.actual, option) for option in answer.options):
        return Grade("wrong", "option")
    return None


def same(a: str, b: str) -> bool:
    """Equal but for spelling. Marks within or beside numbers and names count: 1.5, -5, C++."""
    marks = r"-?\d+(?:[.:/]\d+)*|[^\W\d_]|[+#]"
    ours, theirs = (re.findall(marks, plain(text).casefold()) for text in (a, b))
    return ours == theirs if ours else bool(a.strip()) and a.strip() == b.strip()


def likeliest(answer: Answer, golds: Sequence[str]) -> list[str]:
    """Those that the reply holds, or else those with most words in it."""
    said = plain(answer.actual)
    held = [gold for gold in golds if has_value(said, [gold])]
    ranked = sorted(held or golds, key=lambda gold: -passages.share(_telling(answer, gold), said))
    return ranked[:_MOST_READ]


def case(answer: Answer, gold: str) -> Case:
    """The question goes before both, since "Yes" and "York" say nothing alone."""
    said, wanted = aligned(_passage(answer, gold), gold)
    question = plain(answer.question)[-passages.LONGEST :]
    question += "?" * question[-1:].isalnum()
    translated = is_chinese(said) != is_chinese(wanted)
    lacking = 0 if translated else len(_telling(answer, wanted) - passages.words(said))
    signs = {"words lacking": math.log1p(lacking), "translated": translated}
    return Case((f"{question} {said}", f"{question} {wanted or _NO_GOLD}"), signs)


def _others(answer: Answer, values: Sequence[str]) -> tuple[str, ...]:
    """Less any that an expected answer holds: who says "green tea" has also said "tea"."""
    return tuple(v for v in values if not any(has_value(gold, [v]) for gold in answer.expected))


def _telling(answer: Answer, gold: str) -> frozenset[str]:
    """Words that the question has too prove nothing."""
    return passages.words(gold) - passages.words(answer.question) or passages.words(gold)


def _passage(answer: Answer, gold: str) -> str:
    """A reply's own last word, if it marks one after reasoning. Of a long reply: what is closest to
    the gold, then the end and the start, as they fit."""
    *_, said = answer.actual, *_CONCLUSION.findall(answer.actual)
    if passages.size(said) <= passages.LONGEST:
        return said
    parts, wanted = passages.parts(said), _telling(answer, gold)
    places = range(len(parts))
    closest = max(places, key=lambda at: passages.share(wanted, parts[at]), default=0)
    kept, room = set(), passages.LONGEST
    for at in (closest, len(parts) - 1, 0, closest + 1, closest - 1, *places):
        if at in places and at not in kept and passages.size(parts[at]) <= room:
            kept.add(at)
            room -= passages.size(parts[at])
    return passages.joined([parts[at] for at in sorted(kept)])
