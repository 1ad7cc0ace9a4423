"""The model-free half of the fact matcher: what a memory's sentence may say about a fact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from memcheckup.resources.judges.clauses import core
from memcheckup.resources.judges.coverage import Coverage, coverage
from memcheckup.resources.judges.statements import Gold, content, end_of, masked
from memcheckup.text.contrasts import conflicts
from memcheckup.text.cues import (
    Cue,
    Span,
    clause,
    cues,
    is_averse,
    is_denied,
    is_episode,
    is_negative,
    is_past,
    takes_back,
    without_the_past,
)
from memcheckup.text.keywords import ARTICLE, amounts
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.perspective import about_someone_else, roles
from memcheckup.text.relative import DATE
from memcheckup.text.replies import hedges
from memcheckup.text.segments import terms
from memcheckup.text.values import find_values, numbers, same_amount

_REFERS_BACK = re.compile(r"^(?:s?he|it|they|that|his|her|its)\b|^[他她它]", re.I)
# NLI loses the thread in a long premise, and its cost grows with the length.
_PREMISE_REACH = 200
_ARRIVED = re.compile(
    r"\b(?:joined|(?:moved|relocated|switched|changed|upgraded|transferred) (?:from .+ )?to)"
    r"(?: an?| the)? $|(?:[搬换改转]|跳槽)[到成为去]了?$|(?:加入|入职)了?$"
)
_AHEAD = re.compile(r"\b(?:am going to|will)\b|将[于在]|要去")
_OVER = {Cue.FORMER, Cue.PAST_TENSE, Cue.ENDED}


class Signs(NamedTuple):
    """What the wording suggests. None of it is sure enough to be a rule, so it is weighed."""

    denied: bool = False
    """A negation stands by the value, and the fact has none."""
    undenied: bool = False
    """The fact is a refusal or a dislike, and the passage shows none."""
    relative_missing: bool = False
    stranger: bool = False
    """The clause mentions a person, and none whom the fact is about."""
    episode: bool = False
    """The clause tells of one occasion, and the fact does not."""
    number: bool = False
    chinese: bool = False
    translated: bool = False
    """The passage and the fact differ in language, which lowers the models' scores."""
    arrived: bool = False
    """The user has moved or switched to the value, which NLI seldom takes for having it."""


@dataclass(frozen=True)
class Reading:
    """A passage that may state a fact, which a model has yet to confirm unless it is `exact`."""

    premise: str
    clause: str
    """The part of the premise that holds the value, less other details that are joined to it."""
    exact: bool
    has_value: bool
    signs: Signs
    coverage: Coverage


def read(parts: Sequence[str], at: int, gold: Gold, similar: bool) -> Reading | None:
    """What sentence `at` of a memory says of a fact, or None if it cannot be stating it."""
    sentence = parts[at]
    spans = find_values(sentence, gold.values)
    if not (spans or similar or _stand_ins(sentence, gold, 1)):
        return None
    if not (spans and gold.fact.value) and not _may_paraphrase(parts, at, gold):
        return None
    if sentence.startswith(gold.others) and not re.search(r"\b(?:I|my|me)\b|我", sentence):
        return None
    if any(map(takes_back, parts[at + 1 : at + 2])) or _a_detail_is_over(sentence, gold):
        return None
    if terms(sentence) == terms(gold.statement) and squash(sentence) == squash(gold.statement):
        asked = sentence.endswith("?")
        return None if asked else Reading(sentence, sentence, True, True, Signs(), Coverage())
    for span in spans or _stand_ins(sentence, gold) or [end_of(sentence)]:
        found = cues(sentence, span) - gold.excused
        if found == {Cue.WISHED} and _asks_for_a_liking(sentence, gold):
            found = set()
        if found or about_someone_else(sentence, span[0], gold.statement):
            continue
        if _at_another_time(sentence, span, gold) or _hedged(sentence, span, gold):
            continue
        start = max(0, span[0] - _PREMISE_REACH)
        premise = sentence[start : span[1] + _PREMISE_REACH]
        if not gold.excused & {Cue.FORMER, Cue.ENDED}:
            premise = without_the_past(premise, (span[0] - start, span[1] - start))
        if at and spans and _needs_context(sentence, parts[at - 1], gold):
            premise = f"{parts[at - 1][-_PREMISE_REACH:]} {premise}"
        if conflicts(premise, ARTICLE.sub("", gold.statement)):
            continue
        before, after = clause(sentence, span)
        before, after = before[-_PREMISE_REACH:], after[:_PREMISE_REACH]
        value = sentence[span[0] : span[1]]
        premise = _respelled(premise, value, gold)
        # Chinese drops a subject that is understood, and NLI does not supply it.
        if is_chinese(premise) and span[0] and not re.search("[我他她]|^[^,:]{1,9}:", premise):
            premise = f"我{premise}"
        signs = _signs(premise, before, value, after, gold)
        if signs.relative_missing and signs.stranger and not spans:
            continue
        told = core(before, value, after, gold)
        if _is_alias(value, gold) or (not gold.fact.value and any(n.unit for n in numbers(value))):
            told = _respelled(told, value, gold)
        return Reading(premise, told, False, bool(spans), signs, coverage(premise, gold))
    return None


def in_the_past(parts: Sequence[str], gold: Gold) -> list[str]:
    """The sentences that give the fact's value as the user's, and as over."""
    return [
        sentence
        for at, sentence in enumerate(parts)
        for span in find_values(sentence, gold.values)
        if (found := cues(sentence, span) - gold.excused) <= _OVER
        and (found or any(map(takes_back, parts[at + 1 : at + 2])))
        and not about_someone_else(sentence, span[0], gold.statement)
    ]


def _stand_ins(sentence: str, gold: Gold, most: int | None = None) -> list[Span]:
    """Where the first keyword stands that the sentence has. A part of a Chinese one will do."""
    for word in () if gold.fact.value else gold.keywords[:most]:
        sizes = range(len(word) - 1, 1, -1) if is_chinese(word) else ()
        pieces = (word[at : at + size] for size in sizes for at in range(len(word) - size + 1))
        for piece in (word, *(piece for piece in pieces if piece in sentence)):
            if spans := find_values(sentence, [piece]):
                return spans
    return []


def _a_detail_is_over(sentence: str, gold: Gold) -> bool:
    """Whether one of the fact's other keywords stands only as a thing of the past."""
    places = (find_values(sentence, [word]) for word in gold.keywords[1:3] if not gold.fact.value)
    ended = {Cue.FORMER, Cue.ENDED} - gold.excused
    return any(spans and all(cues(sentence, span) & ended for span in spans) for spans in places)


def _at_another_time(sentence: str, span: Span, gold: Gold) -> bool:
    """Whether the fact is over and the sentence has it going on, or planned and it has it done."""
    said = cues(sentence, span)
    if Cue.FORMER in gold.cues:
        return not (said & _OVER or is_past(sentence) or is_negative(sentence))
    ahead = Cue.WISHED in gold.cues or bool(_AHEAD.search(gold.statement))
    return ahead and not said and is_past(sentence, dated=True)


def _hedged(sentence: str, span: Span, gold: Gold) -> bool:
    """ "No pork or beef" rules out both, and is no hedge."""
    sure = not re.search(r"\bor\b|或|between|\d ?(?:-|to|到|至) ?\d", gold.statement)
    return sure and span[0] < span[1] and not is_averse(sentence) and hedges(sentence, span)


def _signs(premise: str, before: str, value: str, after: str, gold: Gold) -> Signs:
    said, wanted = before + value + after, roles(gold.statement)
    # Beside a number, a negation nearly always sets a limit: "no more than", 不超过.
    limit = bool(numbers(value)) and not before.endswith(("not ", "不是"))
    averse = is_averse(gold.statement)
    # A detail joined to a Chinese clause may bring in an occasion or a person of its own.
    told = core(before, value, after, gold) if is_chinese(said) else said
    return Signs(
        denied=not limit and not averse and is_denied(before, after),
        undenied=not limit and averse and not is_averse(premise),
        relative_missing=bool(wanted) and not wanted & roles(premise),
        stranger=bool(roles(told)) and not wanted & roles(told),
        episode=is_episode(told) and gold.fact.type != "event" and not is_episode(gold.statement),
        number=limit,
        chinese=is_chinese(gold.statement),
        translated=is_chinese(premise) != is_chinese(gold.statement),
        arrived=bool(value and _ARRIVED.search(before)),
    )


def _asks_for_a_liking(sentence: str, gold: Gold) -> bool:
    """希望回复简洁 is how a standing preference is put, and 希望以后能去 a mere wish."""
    liking = gold.fact.type == "preference" or re.search("喜欢|偏好", gold.statement)
    return bool(liking and re.search("希望(?!.*(?:能|以后|将来|有1|尝试|试试|学))", sentence))


def _respelled(premise: str, value: str, gold: Gold) -> str:
    """The value as the fact spells it. NLI knows neither 130 jin nor every alias."""
    for start, end in find_values(gold.statement, gold.values[:1])[:1]:
        ours = gold.statement[start:end]
        measured = all(any(number.unit for number in numbers(text)) for text in (ours, value))
        if measured or ours.istitle() or _is_alias(value, gold):
            return masked(premise, gold, ours)
    return premise


def _is_alias(value: str, gold: Gold) -> bool:
    own = gold.fact.value
    return bool(value and own and not find_values(value, [own]) and not find_values(own, [value]))


def _needs_context(sentence: str, previous: str, gold: Gold) -> bool:
    missing = gold.frame - content(sentence)
    return bool(_REFERS_BACK.match(sentence)) or (
        2 * len(missing) > len(gold.frame) and bool(missing & content(previous))
    )


def _may_paraphrase(parts: Sequence[str], at: int, gold: Gold) -> bool:
    """A number or a name has no paraphrase, short of a translation."""
    sentence, value = parts[at], gold.fact.value
    have = numbers(sentence)
    if not value:
        # A day and its month will do for a date.
        wanted = amounts(re.sub(DATE, r"\g<d> \g<m>", gold.statement))
        have += numbers(parts[at - 1]) if at else []
        return all(any(same_amount(ours, numbers(w)[0]) for ours in have) for w in wanted)
    if not all(any(same_amount(ours, want) for ours in have) for want in numbers(value)):
        return False
    if is_chinese(sentence) != is_chinese(gold.statement):
        return True
    capitalized = re.findall(r"(?<= )[A-Z][a-z]+", gold.statement)
    names = [word for word in capitalized if word in value]
    return not names or bool(find_values(sentence, names))
