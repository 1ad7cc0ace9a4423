"""What an answer means by the words that it shares with the expected one. It needs no model.

Every text here is respelled.
"""

import re
from itertools import pairwise

from memcheckup.resources.judges.statements import content
from memcheckup.text.cues import Cue, Span, clause, cues, is_negative
from memcheckup.text.normalize import is_chinese
from memcheckup.text.perspective import roles
from memcheckup.text.replies import denies, yes_or_no
from memcheckup.text.segments import stem
from memcheckup.text.values import find_values, numbers, same_amount, tokens

_PERSONAL = re.compile(r"\b(?:I|[Mm]y|[Uu]ser)\b|[我你您]|用户")
_ADDRESSED = re.compile(r"\b(?:[Yy]our?|I|[Uu]ser|[Ss]?[Hh]e|[Tt]hey)\b|^Used|[\u4e00-\u9fff]")
_PRESENT = re.compile(r"\b(?:do|does|is|am|are|now|current\w*)\b|'s ", re.I)
_PAST = re.compile(
    r"\b(?:did|was|were|had|used to|before|previous\w*|former\w*|old|1st|last|original\w*)\b"
    "|以前|之前|曾|原[来先本]|过(?!敏)|上1|去年|当时|最初|为什么|时候",
    re.I,
)
_PLANNED = re.compile(
    r"\b(?:plan|want|goal|target|hop|will|going|next|should)|[想要]|打算|计划|目标|希望"
)
_INSTEAD = re.compile(
    r"\b(?:now|but|currently|these days|since|moved|changed|switched|rescheduled)\b"
    r"|[改换搬]到|现在|目前|如今|后来|但|不过(?!敏)",
    re.I,
)
_PETS = {"cat": "cats?|kittens?|猫", "dog": "dogs?|pupp(?:y|ies)|狗"}
_OWNER = re.compile(
    r"^\W*(?:and |while )?(?:(?:your|my) (?:\w+ )?\w+|[你您我][的家]?\w{1,3})", re.I
)
_POLAR = re.compile(
    r"^(?:am|is|are|was|were|do|does|did|can|could|will|would|should|has|have)\b(?! you (?:tell"
    r"|remind|remember|recall|know))(?!.* or )"
    r"|^(?!.*(?:什么|哪|几|多少|谁|还是)).*(?:吗|是否|(.)[不没]\1)",
    re.I,
)
_FILLERS = set("你您吗呢是否太很也还并确实啊呀吧过不没") | {"not", "no", "never", "user"}
_COUNTED = re.compile(r"(?i:how many) ([a-z]+)|(?:几|多少)[个只条位辆台本名]?(\w)")
# A week before a date is another date.
_SHIFTED = re.compile(
    r"(?:week|month|year|day)s? (?:before|after) \0"
    r"|\0 ?的?[前后]\d+ (?:day|week|month)"
)
_ROUGHLY = re.compile(
    r"(?:about|around|roughly|approximately|nearly|at most|at least|up to|under|no more than"
    r"|大约|大概|约|不超过|最多|至少) ?(\d[\d.]*(?: [a-z]+)?)"
    r"|(\d[\d.]*(?: [a-z]+)?) ?(?:左右|以内)",
    re.I,
)


def is_personal(question: str) -> bool:
    """Whether it asks what an agent should remember. A quiz's answer may digress more freely."""
    return bool(_PERSONAL.search(question))


def gives(question: str, said: str, span: Span) -> bool:
    """Whether the span is offered as the answer, and not denied, outdated or someone else's."""
    if denies(said, span) or _SHIFTED.search(f"{said[: span[0]]}\0{said[span[1] :]}"):
        return False
    start = max((end.end() for end in re.finditer(r"[.!?] |。", said[: span[0]])), default=0)
    said, span = said[start:], (span[0] - start, span[1] - start)
    return not (_at_another_time(question, said, span) or _of_another(question, said, span))


def _at_another_time(question: str, said: str, span: Span) -> bool:
    found = cues(said, span) - cues(question, (len(question), len(question)))
    if _PAST.search(question) or not (_PRESENT.search(question) or is_chinese(question)):
        found &= {Cue.WISHED} if is_personal(question) else set()
    if _PLANNED.search(question):
        found -= {Cue.WISHED}
    over = found & {Cue.FORMER, Cue.ENDED}
    outdone = found & {Cue.PAST_TENSE, Cue.WISHED} and _INSTEAD.search(said, span[1])
    of_the_user = is_personal(question) and _ADDRESSED.search(said[: span[0]])
    return bool((over or outdone) and (of_the_user or _INSTEAD.search(said)))


def _of_another(question: str, said: str, span: Span) -> bool:
    """ "Your mother is a nurse" does not say what a sister is."""
    before, _ = clause(said, span)
    owner = _OWNER.match(before)
    if not (owner and is_personal(question)) or re.search(r"\b(?:you|I)\b", before):
        return False
    theirs, asked = _beings(owner[0]), _beings(question)
    asks_for_one = re.search(r"\bwho|谁", question, re.I) and not asked
    return bool(
        theirs and not asks_for_one and not asked & _beings(before + said[span[0] : span[1]])
    )


def _beings(text: str) -> set[str]:
    pets = (
        pet for pet, words in _PETS.items() if re.search(f"(?<![a-z])(?:{words})(?![a-z])", text)
    )
    return roles(text) | set(pets)


def stance(question: str, said: str) -> bool | None:
    """Yes or no, in so many words or by saying the question's own words again."""
    if (opening := yes_or_no(said)) is not None or not _POLAR.search(question):
        return opening
    plain = re.sub(r"(.)[不没]\1", r"\1", question)
    first = re.split(r"[,;.!。]| but ", said)[0]
    asked, told = content(plain) - _FILLERS, content(first) - _FILLERS
    if re.search(r"\b(?:maybe|perhaps|might|whether|if)\b|可能|也许|是否|\?", first, re.I):
        return None
    if first.strip() and (told <= asked or (asked and asked <= told)):
        return is_negative(first) == is_negative(plain)
    return None


def miscounts(question: str, said: str, gold: str) -> bool:
    """Whether the answer gives another count of the very thing that was asked about."""
    asked, wanted = _COUNTED.search(question), numbers(gold)
    if not asked or len(wanted) != 1 or not is_personal(question):
        return False
    thing = stem(asked[1]) if asked[1] else asked[2]
    words = [token for token in tokens(said) if token.text not in "只条位辆台本名"]
    counts = [a for a, b in pairwise(words) if a.amount and b.text == thing]
    return bool(counts) and not any(same_amount(count, wanted[0]) for count in counts)


def list_places(said: str, gold: str) -> list[list[Span]]:
    """Where each item of a list stands, in any order. Empty unless all are there."""
    items = [item.strip() for item in re.split(r",? and |[,;、和及与]| & ", gold) if item.strip()]
    places = [find_values(said, [item]) for item in items]
    return places if len(items) > 1 and all(places) and not numbers(gold) else []


def bare_amount(gold: str) -> str | None:
    """ "900 pounds" for "at most 900 pounds"."""
    found = _ROUGHLY.fullmatch(gold.rstrip(".。"))
    return found[1] or found[2] if found else None
