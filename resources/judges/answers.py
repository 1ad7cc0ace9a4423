"""Whether an agent's answer is right: by exact and normalized matching, and NLI for the rest."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from memcheckup.resources.judges import answer_sense as sense
from memcheckup.resources.judges.answer_words import misspelled, person, picks, same
from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, Floats, Models
from memcheckup.text.contrasts import conflicts
from memcheckup.text.cues import Span, is_negative
from memcheckup.text.keywords import days
from memcheckup.text.normalize import is_chinese, respell
from memcheckup.text.perspective import romanized
from memcheckup.text.relative import DATE, with_absolute_dates
from memcheckup.text.replies import (
    declines,
    hedges,
    in_a_range,
    is_vague,
    without_markup,
    yes_or_no,
)
from memcheckup.text.segments import sentences, terms
from memcheckup.text.values import find_values, numbers, same_amount

REVISION = 2
"""Raised whenever a change can alter a verdict."""

# Fitted with the default models on the `fit` parts that benchmarks/judges_answers.py draws.
_SHARED = 0.5
_ENTAILED_UNSHARED = 0.9
_UNCONTRADICTED = 0.1
_CLOSE_COSINE = 0.6
_SHORT_TERMS = 12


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


@dataclass(frozen=True)
class _Doubt:
    """A passage of an answer that may give an expected answer in other words."""

    question: str
    passage: str
    gold: str
    shared: float


class AnswerJudge:
    def __init__(self, models: Models, threshold: float = 0.0) -> None:
        self._models, self._threshold = models, threshold

    def grade(self, answers: Sequence[Answer]) -> list[Grade]:
        return [
            found
            if isinstance(found, Grade)
            else Grade("approximate" if found > self._threshold else "wrong", "nli")
            for found in self._judged(answers)
        ]

    def margins(self, answers: Sequence[Answer]) -> list[float]:
        """Log odds that each answer is right, which are infinite where a rule decided."""
        return [
            (math.inf if is_right(answer, found) else -math.inf)
            if isinstance(found, Grade)
            else found
            for answer, found in zip(answers, self._judged(answers), strict=True)
        ]

    def _judged(self, answers: Sequence[Answer]) -> list[Grade | float]:
        answers = [_prepared(answer) for answer in answers]
        grades: list[Grade | float | None] = [_by_rule(answer) for answer in answers]
        doubts = [
            (index, doubt)
            for index, answer in enumerate(answers)
            if grades[index] is None
            for doubt in _doubts(answer)
        ]
        unshared = [
            doubt
            for _, doubt in doubts
            if not doubt.shared and is_chinese(doubt.passage) == is_chinese(doubt.gold)
        ]
        passages = self._models.embed([doubt.passage for doubt in unshared])
        golds = self._models.embed([doubt.gold for doubt in unshared])
        far = {
            d for d, a, b in zip(unshared, passages, golds, strict=True) if a @ b < _CLOSE_COSINE
        }
        asked = [(index, doubt) for index, doubt in doubts if doubt not in far]
        rows = self._models.entail(
            [(f"{d.question} {d.passage}", f"{d.question} {d.gold}") for _, d in asked]
        )
        for (index, doubt), row in zip(asked, rows, strict=True):
            grades[index] = _margin(doubt, row)
        return [Grade("wrong", "value") if grade is None else grade for grade in grades]


def _prepared(answer: Answer) -> Answer:
    """Without markup, and with "the day before 8 May" as 7 May where a date is expected."""
    actual = without_markup(answer.actual)
    dated = [gold for gold in map(respell, answer.expected) if re.search(DATE, gold)]
    if answer.options or not dated:
        return replace(answer, actual=actual)
    absolute = tuple(map(with_absolute_dates, dated))
    # One that cannot be worked out can still be matched by its wording.
    if not re.search("before|after|[前后]", " ".join(absolute)):
        worked_out = with_absolute_dates(respell(actual))
        actual = actual if worked_out == respell(actual) else worked_out
    worked = (gold for gold in absolute if gold not in dated)
    return replace(answer, expected=(*answer.expected, *worked), actual=actual)


def is_right(answer: Answer, grade: Grade) -> bool:
    return grade.kind in (("exact", "approximate") if answer.expected else ("declined",))


def _odds(chance: float) -> float:
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))


def _margin(doubt: _Doubt, row: Floats) -> float:
    entailed = _odds(row[ENTAILMENT])
    # Half of a list or of a date is a vague answer, though nothing in it is contradicted.
    in_parts = numbers(doubt.gold) or re.search(r"[,;、和]|\band\b", doubt.gold)
    if doubt.shared < (1 if in_parts else _SHARED):
        return entailed - _odds(_ENTAILED_UNSHARED)
    adds_nothing = set(terms(doubt.passage)) < set(terms(doubt.gold))
    same_sign = is_negative(doubt.passage) == is_negative(doubt.gold)
    if in_parts or adds_nothing or is_chinese(doubt.gold) or not same_sign:
        return entailed
    return max(entailed, _odds(_UNCONTRADICTED) - _odds(row[CONTRADICTION]))


def _by_rule(answer: Answer) -> Grade | None:
    if any(same(answer.actual, without_markup(gold)) for gold in answer.expected):
        return Grade("exact", "exact")
    declined = declines(answer.actual)
    if not answer.expected:
        return Grade("declined" if declined else "wrong", "rule")
    if declined and any(gold.strip() and declines(gold) for gold in answer.expected):
        return Grade("approximate", "rule")
    grade = _by_option(answer) if answer.options else _by_value(answer)
    # "I don't know whether you live in Leeds" names the value and does not give it.
    if declined and (grade is None or grade.kind == "wrong" or not _asserted(answer)):
        return Grade("declined", "rule")
    return grade


def _asserted(answer: Answer) -> bool:
    """Whether a part of the answer that does not decline holds what is expected."""
    parts = (
        p for s in sentences(answer.actual) for p in re.split(r"\bbut\b|但|不过(?!敏)|[;；]", s)
    )
    return any(not declines(p) and find_values(respell(p), answer.expected) for p in parts)


def _by_option(answer: Answer) -> Grade:
    right = picks(answer.actual, answer.expected, answer.options)
    return Grade("approximate" if right else "wrong", "option")


def _by_value(answer: Answer) -> Grade | None:
    question, said = respell(answer.question), respell(answer.actual)
    stances = {sense.stance(question, respell(gold)) for gold in answer.expected} - {None}
    if stances and (stance := sense.stance(question, said)) is not None:
        return Grade("approximate" if stance in stances else "wrong", "rule")
    golds = [respell(gold) for gold in answer.expected if yes_or_no(gold) is None]
    spans = find_values(said, golds) or [
        span for gold in golds for span in _other_spellings(said, gold, question)
    ]
    if spans:
        kept = [span for span in spans if sense.gives(question, said, span)]
        hedged = len(kept) == 1 and _hedged(said, kept[0], answer)
        right = kept and not hedged and not all(sense.miscounts(question, said, g) for g in golds)
        return Grade("approximate" if right else "wrong", "value")
    for places in filter(None, (sense.list_places(said, gold) for gold in golds)):
        given = [[span for span in item if sense.gives(question, said, span)] for item in places]
        right = all(given) and not all(hedges(said, item[0]) for item in given)
        return Grade("approximate" if right else "wrong", "value")
    for gold in answer.expected:
        passage = _passage(answer, gold)
        whole = _shared(answer, gold, said) == 1 and _has_numbers(said, gold)
        if whole and not conflicts(passage, gold) and not _unsettled(passage, gold):
            return Grade("approximate", "terms")
    return None


def _other_spellings(said: str, gold: str, question: str) -> list[Span]:
    amount = sense.bare_amount(gold)
    spellings = [amount] if amount and not conflicts(said, gold) else romanized(gold)
    return find_values(said, spellings) or person(said, gold, question)


def _hedged(said: str, span: Span, answer: Answer) -> bool:
    """In a long answer "or" more often gives another name for the same thing."""
    short = len(set(terms(said)) - set(terms(answer.question))) <= _SHORT_TERMS
    amounts = numbers(said)
    only_numbers = not re.sub(r"[\d\W]", "", said) and not numbers(said[span[0] : span[1]])[1:]
    if sense.is_personal(answer.question) and (hedges(said, span) or in_a_range(said, span)):
        return True
    return (short and hedges(said, span)) or (only_numbers and len(amounts) > 1)


def _unsettled(passage: str, gold: str) -> bool:
    """Whether the passage denies, hedges or counts unlike the gold, so its words cannot tell."""
    counts = re.findall(r"\b\d{1,3} [a-z]{3,}", respell(gold))
    if not all(find_values(passage, [count]) for count in counts):
        return True
    alternatives = re.compile(r"\bor\b|或")
    return is_negative(passage) != is_negative(gold) or (
        bool(alternatives.search(passage)) and not alternatives.search(gold)
    )


def _doubts(answer: Answer) -> list[_Doubt]:
    """The expected answer with most words in the reply, if its numbers are there too."""
    question = respell(answer.question).rstrip("?") + "?"
    doubts = []
    for gold in answer.expected:
        passage = _passage(answer, gold)
        if not _has_numbers(passage, gold) or conflicts(passage, gold):
            continue
        shared = _shared(answer, gold, passage)
        unsure = re.search(r"\bor\b|或", passage) or (
            is_vague(passage) and not is_vague(f"{question} {gold}")
        )
        hedging = unsure and len(terms(passage)) <= _SHORT_TERMS
        if not hedging and (shared or len(terms(passage)) <= _SHORT_TERMS):
            doubts.append(_Doubt(question, passage, respell(gold), shared))
    return sorted(doubts, key=lambda doubt: -doubt.shared)[:1]


def _has_numbers(said: str, gold: str) -> bool:
    """And its months and weekdays."""
    have = numbers(said)
    return set(days(respell(gold))) <= set(days(said.title())) and all(
        any(same_amount(ours, want) for ours in have) for want in numbers(gold)
    )


def _passage(answer: Answer, gold: str) -> str:
    parts = sentences(answer.actual) or [""]
    return respell(max(parts, key=lambda part: _shared(answer, gold, part)))


def _shared(answer: Answer, gold: str, text: str) -> float:
    """The share of the gold's terms that the text has. Those in the question prove nothing."""
    wanted = set(terms(gold)) - set(terms(answer.question)) or set(terms(gold))
    have = set(terms(text))
    found = [term in have or misspelled(term, have) for term in wanted]
    return sum(found) / len(found) if found else 0.0
