"""The model-free half of the fact matcher: what a memory's sentence may say about a fact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.suites.model import Fact
from memcheckup.text.cues import Cue, Span, clause, cues, is_negative, without_the_past
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.perspective import about_someone_else, in_first_person, roles
from memcheckup.text.segments import terms
from memcheckup.text.values import disagree, find_values, numbers, same_amount

_REFERS_BACK = re.compile(r"^(?:s?he|it|they|that|his|her|its)\b|^[他她它]", re.I)
# NLI loses the thread in a long premise, and its cost grows with the length.
_PREMISE_REACH = 200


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


@dataclass(frozen=True)
class Reading:
    """A passage that may state a fact, which a model has yet to confirm unless it is `exact`."""

    premise: str
    exact: bool
    has_value: bool
    plain: bool
    """It agrees with the fact on negation, and on the relatives that it mentions."""


def gold_of(fact: Fact, names: Sequence[str]) -> Gold:
    own = tuple(name for name in names if name in fact.statement) if len(names) > 1 else ()
    own = own[:1] or tuple(names)
    others = tuple(name for name in names if name not in own)
    values = (fact.value, *fact.aliases) if fact.value else ()
    # A name that is the value must stay in the text.
    own = tuple(name for name in own if not find_values(name, values))
    statement = " ".join(in_first_person(fact.statement, own, others))
    spans = find_values(statement, values) or [_end(statement)]
    excused = {cue for span in (*spans, _end(statement)) for cue in cues(statement, span)}
    if is_negative(statement):
        excused.add(Cue.ENDED)
    if fact.type in ("constraint", "event"):
        excused.add(Cue.WISHED)
    if fact.type == "event":
        excused.add(Cue.PAST_TENSE)
    frame = _content(statement) - {term for value in values for term in _content(value)}
    return Gold(fact, statement, values, own, others, frozenset(excused), frozenset(frame))


def read(parts: Sequence[str], at: int, gold: Gold, similar: bool) -> Reading | None:
    """What sentence `at` of a memory says of a fact, or None if it cannot be stating it."""
    sentence = parts[at]
    spans = find_values(sentence, gold.values)
    if not spans and not (similar and _may_paraphrase(sentence, gold)):
        return None
    if terms(sentence) == terms(gold.statement) and squash(sentence) == squash(gold.statement):
        asked = sentence.endswith("?")
        return None if asked else Reading(sentence, True, True, True)
    for span in spans or [_end(sentence)]:
        if cues(sentence, span) - gold.excused:
            continue
        if about_someone_else(sentence, span[0], gold.statement):
            continue
        start = max(0, span[0] - _PREMISE_REACH)
        near = sentence[start : span[1] + _PREMISE_REACH]
        premise = near
        if not gold.excused & {Cue.FORMER, Cue.ENDED}:
            premise = without_the_past(near, (span[0] - start, span[1] - start))
        if at and spans and _needs_context(sentence, parts[at - 1], gold):
            premise = f"{parts[at - 1][-_PREMISE_REACH:]} {premise}"
        if disagree(premise, gold.statement):
            continue
        before, after = clause(sentence, span)
        said = before + sentence[span[0] : span[1]] + after
        # Beside a number, a negation nearly always sets a limit: "no more than", 不超过.
        limit = bool(numbers(sentence[span[0] : span[1]])) and not before.endswith(("not ", "不是"))
        wanted = roles(gold.statement)
        plain = (limit or is_negative(said) == is_negative(gold.statement)) and (
            not wanted or bool(wanted & roles(premise))
        )
        return Reading(premise, False, bool(spans), plain)
    return None


def masked(text: str, gold: Gold) -> str:
    """The text with an X for the value, which would otherwise make any mention of it look close."""
    kept = len(text)
    for start, end in reversed(find_values(text, gold.values)):
        if end <= kept:
            text, kept = f"{text[:start]}X{text[end:]}", start
    return text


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
