"""A gold fact made ready for matching: in the user's own voice, with a value to look for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.suites.model import Fact
from memcheckup.text.cues import Cue, Span, cues, is_negative
from memcheckup.text.dates import MONTHS
from memcheckup.text.keywords import keywords
from memcheckup.text.normalize import is_chinese, respell
from memcheckup.text.perspective import in_first_person, romanized
from memcheckup.text.relative import with_absolute_dates
from memcheckup.text.segments import terms
from memcheckup.text.units import UNITS
from memcheckup.text.values import find_values

_OF_THE_PAST = re.compile(
    r"I (?:[a-z]{2,}(?<!e)ed|was|grew|went|ran|won|met|broke|bought|had|took|got|spent|left) "
)
_DATED = re.compile(rf"\b(?:{'|'.join(MONTHS)}|(?:19|20)\d\d(?! (?:{'|'.join(UNITS)})))\b")
_DEMAND = re.compile(
    r"\b(?:prefer|wants?|needs?|must|budget|at most|at least|limit)\b"
    "|预算|上限|必须|需要|不能|要求|偏好"
)


@dataclass(frozen=True)
class Gold:
    """A fact in the user's own voice."""

    fact: Fact
    statement: str
    values: tuple[str, ...]
    names: tuple[str, ...]
    others: tuple[str, ...]
    cues: frozenset[Cue]
    excused: frozenset[Cue]
    """Cues that a true statement of this fact may carry, as a wish may be worded as one."""
    frame: frozenset[str]
    """The statement's terms, less the value's."""
    keywords: tuple[str, ...]
    """Where the fact has no value, the first of these stands in for it."""

    @property
    def voice(self) -> tuple[tuple[str, ...], tuple[str, ...], bool]:
        """Equal for facts that read a text alike."""
        return self.names, self.others, bool(_DATED.search(self.statement))

    def sentences(self, text: str) -> tuple[str, ...]:
        """A text in the user's voice. For a fact with a date, its "yesterday" is worked out."""
        *people, dated = self.voice
        if dated and (absolute := with_absolute_dates(respell(text))) != respell(text):
            text = absolute
        return in_first_person(text, *people)


def gold_of(fact: Fact, names: Sequence[str]) -> Gold:
    own = tuple(name for name in names if name in fact.statement) if len(names) > 1 else ()
    # "Maya" and "Maya Chen" are one person.
    own = tuple(name for name in names if not own or own[0] in name or name in own[0])
    others = tuple(name for name in names if name not in own)
    values = fact.spellings
    # 林晓雨 is 晓雨 to those who know her.
    own += tuple(name[1:] for name in own if len(name) == 3 and is_chinese(name))
    own += tuple(spelling for name in own for spelling in romanized(name))
    # A name that is the value must stay in the text.
    own = tuple(name for name in own if not find_values(name, values))
    statement = " ".join(in_first_person(fact.statement, own, others))
    statement = with_absolute_dates(statement)
    telling = keywords(statement)
    values = values or (*telling[:1], *(name for word in telling[:1] for name in romanized(word)))
    spans = [*find_values(statement, values), end_of(statement)]
    worded = frozenset(cue for span in spans for cue in cues(statement, span))
    excused = set(worded)
    if Cue.FORMER in worded:
        excused |= {Cue.PAST_TENSE, Cue.ENDED}
    if is_negative(statement):
        excused.add(Cue.ENDED)
    if fact.type in ("constraint", "event") or (not fact.value and _DEMAND.search(statement)):
        excused.add(Cue.WISHED)
    if fact.type == "event" or _OF_THE_PAST.match(statement):
        excused.add(Cue.PAST_TENSE)
    frame = frozenset(content(statement) - {term for value in values for term in content(value)})
    return Gold(fact, statement, values, own, others, worded, frozenset(excused), frame, telling)


def masked(text: str, gold: Gold, mask: str = "X") -> str:
    """The text with an X for the value, which would otherwise make any mention of it look close."""
    kept = len(text)
    # Of two spellings that overlap, the one that reaches further is taken.
    for start, end in sorted(find_values(text, gold.values), key=lambda span: (-span[1], span[0])):
        if end <= kept:
            text, kept = text[:start] + mask + text[end:], start
    return text


def content(text: str) -> set[str]:
    """Terms, with Chinese by single characters, since a paraphrase keeps few pairs."""
    found = {part for term in terms(text) for part in (term if is_chinese(term) else [term])}
    return found - set("我的了是在有和个一每")


def end_of(sentence: str) -> Span:
    end = len(sentence.rstrip(".!?。"))
    return end, end
