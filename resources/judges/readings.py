"""The model-free half of the fact matcher: what a memory's sentence may say about a fact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from memcheckup.suites.model import Fact
from memcheckup.text.cues import (
    Cue,
    Span,
    clause,
    cues,
    is_averse,
    is_denied,
    is_episode,
    is_negative,
    takes_back,
    without_the_past,
)
from memcheckup.text.dates import MONTHS
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.perspective import about_someone_else, in_first_person, roles, romanized
from memcheckup.text.segments import terms
from memcheckup.text.values import disagree, find_values, numbers, same_amount

_REFERS_BACK = re.compile(r"^(?:s?he|it|they|that|his|her|its)\b|^[他她它]", re.I)
# NLI loses the thread in a long premise, and its cost grows with the length.
_PREMISE_REACH = 200
# 一只猫 is "a cat", which no other count in the memory contradicts.
_ARTICLE = re.compile(r"(?<![\d.])1(?=[只名辆台家位条张款所])")
_JOINT = re.compile(r" (?:and|with|who|which|where)\b| ?\(|[、并且]")
# Where a reason, a time or a further detail begins in Chinese, which often has no comma there.
_SEAM = re.compile(
    "(?=因为|由于|为了|为此|自从|而且|并且|同时|另外|觉得|感觉|主要|最近|目前|现在|如今|已经|今年|去年"
    "|平时|终于|接下来|这样|每次|[上下这]个月|还(?![贷款清完钱房])|[、并且(])"
    "|(?<=[之以]后)|(?<=[的了]缘故)|(?=每[天周月年个])|(?=[就把])"
)
_REASON = re.compile("^(?:因为|由于|为了|自从)|^[^我]+[之以]后$")
_WHEN = re.compile(
    r"最近|目前|现在|如今|已经|终于|平时|[从自]?[今去前]年(?:开始|起)?|[上下这]个月"
    rf"| ?(?:{'|'.join(MONTHS)}) ?[份起]?|(?:[这近]|了)? ?\d+ (?:years|months) ?[多来]?了?"
)
_OF_THE_PAST = re.compile(r"I (?:[a-z]{2,}(?<!e)ed|was|grew) ")
_OVER = {Cue.FORMER, Cue.PAST_TENSE, Cue.ENDED}


@dataclass(frozen=True)
class Gold:
    """A fact in the user's own voice."""

    fact: Fact
    statement: str
    values: tuple[str, ...]
    names: tuple[str, ...]
    others: tuple[str, ...]
    excused: frozenset[Cue]
    """Cues that a true statement of this fact may carry, as a wish may be worded as one."""
    frame: frozenset[str]
    """The statement's terms, less the value's."""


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


@dataclass(frozen=True)
class Reading:
    """A passage that may state a fact, which a model has yet to confirm unless it is `exact`."""

    premise: str
    clause: str
    """The part of the premise that holds the value, less other details that are joined to it."""
    exact: bool
    has_value: bool
    signs: Signs


def gold_of(fact: Fact, names: Sequence[str]) -> Gold:
    own = tuple(name for name in names if name in fact.statement) if len(names) > 1 else ()
    own = own[:1] or tuple(names)
    others = tuple(name for name in names if name not in own)
    values = (fact.value, *fact.aliases) if fact.value else ()
    own += tuple(spelling for name in own for spelling in romanized(name))
    # A name that is the value must stay in the text.
    own = tuple(name for name in own if not find_values(name, values))
    statement = " ".join(in_first_person(fact.statement, own, others))
    spans = find_values(statement, values) or [_end(statement)]
    excused = {cue for span in (*spans, _end(statement)) for cue in cues(statement, span)}
    if is_negative(statement):
        excused.add(Cue.ENDED)
    if fact.type in ("constraint", "event"):
        excused.add(Cue.WISHED)
    if fact.type == "event" or _OF_THE_PAST.match(statement):
        excused.add(Cue.PAST_TENSE)
    frame = _content(statement) - {term for value in values for term in _content(value)}
    return Gold(fact, statement, values, own, others, frozenset(excused), frozenset(frame))


def read(parts: Sequence[str], at: int, gold: Gold, similar: bool) -> Reading | None:
    """What sentence `at` of a memory says of a fact, or None if it cannot be stating it."""
    sentence = parts[at]
    spans = find_values(sentence, gold.values)
    if not spans and not (similar and _may_paraphrase(sentence, gold)):
        return None
    if any(map(takes_back, parts[at + 1 : at + 2])):
        return None
    if terms(sentence) == terms(gold.statement) and squash(sentence) == squash(gold.statement):
        asked = sentence.endswith("?")
        return None if asked else Reading(sentence, sentence, True, True, Signs())
    for span in spans or [_end(sentence)]:
        found = cues(sentence, span) - gold.excused
        if found == {Cue.WISHED} and _asks_for_a_liking(sentence, gold):
            found = set()
        if found or about_someone_else(sentence, span[0], gold.statement):
            continue
        start = max(0, span[0] - _PREMISE_REACH)
        premise = sentence[start : span[1] + _PREMISE_REACH]
        if not gold.excused & {Cue.FORMER, Cue.ENDED}:
            premise = without_the_past(premise, (span[0] - start, span[1] - start))
        if at and spans and _needs_context(sentence, parts[at - 1], gold):
            premise = f"{parts[at - 1][-_PREMISE_REACH:]} {premise}"
        if disagree(premise, _ARTICLE.sub("", gold.statement)):
            continue
        before, after = clause(sentence, span)
        before, after = before[-_PREMISE_REACH:], after[:_PREMISE_REACH]
        value = sentence[span[0] : span[1]]
        premise = _respelled(premise, value, gold)
        # Chinese drops a subject that is understood, and NLI does not supply it.
        if is_chinese(premise) and span[0] and not re.search("[我他她]|^[^,:]{1,9}:", premise):
            premise = f"我{premise}"
        signs = _signs(premise, before, value, after, gold)
        return Reading(premise, _core(before, value, after, gold), False, bool(spans), signs)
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


def swaps_the_value(reading: Reading, gold: Gold) -> bool:
    """Whether a passage is the statement with other words in the place of its value."""
    return bool(gold.values) and not reading.has_value and gold.frame <= _content(reading.premise)


def masked(text: str, gold: Gold, mask: str = "X") -> str:
    """The text with an X for the value, which would otherwise make any mention of it look close."""
    kept = len(text)
    # Of two spellings that overlap, the one that reaches further is taken.
    for start, end in sorted(find_values(text, gold.values), key=lambda span: (-span[1], span[0])):
        if end <= kept:
            text, kept = text[:start] + mask + text[end:], start
    return text


def _core(before: str, value: str, after: str, gold: Gold) -> str:
    if is_chinese(before + after):
        return _chinese_core(before, value, after, gold)
    for joint in _JOINT.finditer(after):
        if not gold.frame & _content(after[joint.start() :]):
            after = after[: joint.start()]
            break
    *earlier, own = before.split(" and ")
    if before.startswith("I ") and earlier and gold.frame & _content(own):
        before = own if own.startswith(("I ", "my ")) else f"I {own}"
    return (before + value + after).strip()


def _chinese_core(before: str, value: str, after: str, gold: Gold) -> str:
    """The clause less the reasons, times and later details that the statement has no need of."""
    *earlier, head = _SEAM.split(before)
    tail, *later = _SEAM.split(after)
    lacking = gold.frame - _content(head + tail)
    # Anything else before the value may hold the verb, which tells a fact from a near miss.
    earlier = [part for part in earlier if lacking & _content(part) or not _REASON.search(part)]
    later = [part for part in later if lacking & _content(part)]

    def timeless(text: str) -> str:
        return _WHEN.sub(lambda when: when[0] * (when[0].strip() in gold.statement), text)

    return (timeless("".join(earlier) + head) + value + timeless(tail + "".join(later))).strip()


def _signs(premise: str, before: str, value: str, after: str, gold: Gold) -> Signs:
    said, wanted = before + value + after, roles(gold.statement)
    # Beside a number, a negation nearly always sets a limit: "no more than", 不超过.
    limit = bool(numbers(value)) and not before.endswith(("not ", "不是"))
    averse = is_averse(gold.statement)
    # A detail joined to a Chinese clause may bring in an occasion or a person of its own.
    told = _core(before, value, after, gold) if is_chinese(said) else said
    return Signs(
        denied=not limit and not averse and is_denied(before, after),
        undenied=not limit and averse and not is_averse(premise),
        relative_missing=bool(wanted) and not wanted & roles(premise),
        stranger=bool(roles(told)) and not wanted & roles(told),
        episode=is_episode(told) and gold.fact.type != "event" and not is_episode(gold.statement),
        number=limit,
        chinese=is_chinese(gold.statement),
        translated=is_chinese(premise) != is_chinese(gold.statement),
    )


def _asks_for_a_liking(sentence: str, gold: Gold) -> bool:
    """希望回复简洁 is how a standing preference is put, and 希望以后能去 a mere wish."""
    liking = gold.fact.type == "preference" or re.search("喜欢|偏好", gold.statement)
    return bool(liking and re.search("希望(?!.*(?:能|以后|将来|有1|尝试|试试|学))", sentence))


def _respelled(premise: str, value: str, gold: Gold) -> str:
    """A quantity or a name as the fact spells it. NLI knows neither 130 jin nor every nickname."""
    for start, end in find_values(gold.statement, gold.values[:1])[:1]:
        ours = gold.statement[start:end]
        measured = all(any(number.unit for number in numbers(text)) for text in (ours, value))
        if measured or ours.istitle():
            return masked(premise, gold, ours)
    return premise


def _content(text: str) -> set[str]:
    """Terms, with Chinese by single characters, since a paraphrase keeps few pairs."""
    found = {part for term in terms(text) for part in (term if is_chinese(term) else [term])}
    return found - set("我的了是在有和个一每")


def _end(sentence: str) -> Span:
    end = len(sentence.rstrip(".!?。"))
    return end, end


def _needs_context(sentence: str, previous: str, gold: Gold) -> bool:
    missing = gold.frame - _content(sentence)
    return bool(_REFERS_BACK.match(sentence)) or (
        2 * len(missing) > len(gold.frame) and bool(missing & _content(previous))
    )


def _may_paraphrase(sentence: str, gold: Gold) -> bool:
    """A number or a name has no paraphrase, short of a translation."""
    value = gold.fact.value or gold.statement
    have = numbers(sentence)
    if not all(any(same_amount(ours, want) for ours in have) for want in numbers(value)):
        return False
    if is_chinese(sentence) != is_chinese(gold.statement):
        return True
    capitalized = re.findall(r"(?<= )[A-Z][a-z]+", gold.statement)
    names = [word for word in capitalized if word in value]
    return not names or bool(find_values(sentence, names))
