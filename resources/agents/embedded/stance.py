"""What a text says for or against each option, as far as its words show. No model is used."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from memcheckup.text.normalize import HAN, respell
from memcheckup.text.segments import STOP_WORDS, sentences, stem
from memcheckup.text.units import UNITS
from memcheckup.text.values import Token, same_amount, tokens
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("agent", "stance")


def cues(english: str, chinese: str) -> re.Pattern[str]:
    """A pattern for whole English words or any Chinese ones."""
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}", re.I)


_CLAUSE_END = cues(
    _LISTS["clause_end_en"],
    rf"[;:!?。—](?!\d)|\.(?!\d)| - |,(?=[{HAN}])|(?<=[{HAN}]),"
    r"|但是?|不过(?!敏)|可是|所以|只(?=[能要吃喝用有])"
    r"|改[成为用]|换[成到]"
    # A comma inside a list ends nothing, or "allergic to eggs, soy and nuts" would lose its cue.
    r"|,(?! [\w-]+(?: [\w-]+)?(?:,| and | or ))(?! (?:and|or|nor) )",
)
# These turn the words after them.
_REJECTS_NEXT = cues(_LISTS["rejects_next_en"], _LISTS["rejects_next_zh"])
# These turn their whole clause, as they follow what they are about.
_REJECTS_CLAUSE = cues(_LISTS["rejects_clause_en"], _LISTS["rejects_clause_zh"])
# A negative word that rejects nothing.
_IDIOM = cues(_LISTS["idiom_en"], _LISTS["idiom_zh"])
_LEFT_BEHIND = re.compile(
    r"\bfrom\b(?P<en>.{1,40}?)\bto\b|从(?![来不小没])(?P<zh>.{1,16}?)(?:[到成]|搬|辞|离)", re.I
)
_CHANGE = cues(_LISTS["change_en"], "[搬换改涨降调转跳辞]|离职")
_FREE_OF = re.compile(r"\w+(?=[- ]free\b)", re.I)
# Each is tried on the text around a number, with the number and its unit replaced by #.
_FIXED_BOUNDS = (
    (cues("(?:at least|minimum)[^#]*#|# or more", "(?:至少|起码|最少|最低|下限).*#"), 1),
    (cues("(?:at most|max|maximum)[^#]*#|#.* (?:at most|max|or less|tops)", "[最顶至]多.*#"), -1),
    (cues("(?<!gone )(?<!went )up to #", "最[高晚].*#|#.?封顶"), -1),
)
_COMPARISONS = (
    (
        cues(
            "(?:over|above|after|exceeds?|(?:more|longer|later) than) #", "[超高大多晚][过于出] ?#"
        ),
        1,
    ),
    (cues("(?:under|below|within|before|(?:less|earlier) than) #", "[低小少早]于 ?#"), -1),
    (re.compile("#.{0,3}[以之][上后]"), 1),
    (re.compile("#.{0,3}[以之][内下前]"), -1),
)
_CAP = cues("budget|limit|cap|ceiling", "预算|上限")
_COMMON = frozenset(map(stem, STOP_WORDS)) | frozenset("的了在到去是我个和")
_WITHIN_BOUND = 0.6
_BEYOND_BOUND = -0.9


@dataclass(frozen=True)
class Word:
    token: Token
    rejected: bool
    neighbours: frozenset[str]
    """The pairs that it forms with the tokens beside it."""


@dataclass(frozen=True)
class Bound:
    limit: Token
    direction: int
    """1 for a floor and -1 for a ceiling."""


@dataclass(frozen=True)
class Stance:
    words: tuple[Word, ...]
    bounds: tuple[Bound, ...]

    @property
    def rejected_share(self) -> float:
        return sum(word.rejected for word in self.words) / max(1, len(self.words))


@lru_cache(maxsize=1 << 14)
def read(text: str) -> Stance:
    words: list[Word] = []
    bounds: list[Bound] = []
    for sentence in sentences(text):
        for clause in _CLAUSE_END.split(respell(sentence)):
            for word in _words(clause):
                direction = _direction(clause, word) if word.token.amount is not None else 0
                if direction:
                    bounds.append(Bound(word.token, direction))
                # "Not over 3000" speaks for 3000, not against it.
                words.append(Word(word.token, False, word.neighbours) if direction else word)
    return Stance(tuple(words), tuple(bounds))


def stances(text: str, options: Sequence[str]) -> list[float]:
    """For each option, from -1 (the text rules it out) through 0 (silent) to 1 (it names it)."""
    said = read(text)
    distinctive = _distinctive(tuple(options))
    found = [_stance(said, own) for own in distinctive]
    if all(word.rejected for own in distinctive for word in own):
        # Every option is "skip X", so naming X at all speaks for it.
        return [max(stance, -0.6 * stance) for stance in found]
    # A complaint that names all the options but one is a list of things to avoid, even where
    # the list stands apart from its verb.
    named = sum(stance > 0.5 for stance in found)
    if said.rejected_share and not said.bounds and 3 <= named == len(found) - 1:
        top = sorted(found)
        if top[-1] - top[1] < 0.2:
            return [-max(0.0, stance) for stance in found]
    return found


def _words(clause: str) -> Iterator[Word]:
    masked = _IDIOM.sub(lambda found: "_" * len(found[0]), clause)
    spans = [free.span() for free in _FREE_OF.finditer(masked)]
    if _REJECTS_CLAUSE.search(masked):
        spans.append((0, len(clause)))
    if cue := _REJECTS_NEXT.search(masked):
        spans.append((cue.start(), len(clause)))
    if _CHANGE.search(masked):
        spans += [old.span(old.lastgroup or 0) for old in _LEFT_BEHIND.finditer(masked)]
    found = tokens(clause)
    for at, token in enumerate(found):
        yield Word(
            token,
            any(start <= token.start < end for start, end in spans),
            frozenset(a.text + b.text for a, b in pairwise(found[max(0, at - 1) : at + 2])),
        )


def _direction(clause: str, number: Word) -> int:
    start, end = number.token.start, number.token.end
    near = f"{clause[max(0, start - 20) : start]}#{clause[end : end + 16]}"
    for cue, direction in _FIXED_BOUNDS:
        if cue.search(near):
            return direction
    for cue, direction in _COMPARISONS:
        if cue.search(near):
            return -direction if number.rejected else direction
    return -1 if _CAP.search(clause) and not number.rejected else 0


@lru_cache(maxsize=1 << 10)
def _distinctive(options: tuple[str, ...]) -> list[list[Word]]:
    """Each option's words, less those that every option has."""

    def key(word: Word) -> tuple[str, str, bool]:
        return word.token.text, word.token.unit, word.rejected

    readings = [read(option).words for option in options]
    shared = set.intersection(*({key(word) for word in words} for words in readings))
    own = [[word for word in words if key(word) not in shared] for words in readings]
    return [[word for word in words if word.token.text not in _COMMON] or words for words in own]


def _stance(said: Stance, own: Sequence[Word]) -> float:
    fits = [
        fit
        for word in own
        for bound in said.bounds
        if (fit := _fits(word.token, bound)) is not None
    ]
    if not all(fits):
        return _BEYOND_BOUND
    matches = [_match(word, said.words, alone=len(own) == 1) for word in own]
    against = -sum(match for match in matches if match < 0)
    agreed = sum(match for match in matches if match > 0)
    # One word in common is most of the evidence. The rest tells "green tea" from "green beans".
    whole = sum(0.5 if _is_han(word) else 1 for word in own if len(own) > 1) or 1
    if against > agreed:
        return -0.8 * min(1.0, against) - 0.2 * min(1.0, against / whole)
    named = 0.5 * min(1.0, agreed) + 0.5 * min(1.0, agreed / whole)
    return max(named, _WITHIN_BOUND if fits else 0.0)


def _match(word: Word, said: Sequence[Word], alone: bool) -> float:
    """How much of a word is in the text, negative if only one of the two rejects it."""
    best = 0.0
    for other in said:
        if word.token.amount is not None:
            if not same_amount(other.token, word.token):
                continue
            # A small bare number could be counting anything.
            vague = word.token.amount < 13 and word.token.text.isdigit() and not word.token.unit
            size = 0.7 if vague and not word.neighbours & other.neighbours else 1.0
        elif other.token.text != word.token.text:
            continue
        elif not _is_han(word):
            size = 1.0
        elif word.neighbours & other.neighbours:
            size = 1.0 if alone else 0.5
        else:
            # A lone character is often part of an unrelated word, but less so in 不吃辣.
            size = 0.5 if alone or other.rejected else 0.15
        if size >= abs(best):
            best = size if word.rejected == other.rejected else -size
    return best


def _is_han(word: Word) -> bool:
    return re.fullmatch(f"[{HAN}]", word.token.text) is not None


def _fits(amount: Token, bound: Bound) -> bool | None:
    """Whether an amount keeps to a bound, or None where they measure different things."""
    (kind, ours), (limit_kind, limit) = _measure(amount), _measure(bound.limit)
    if ours is None or limit is None:
        return None
    # People leave out the unit ("three thousand at most"), but then the sizes are alike.
    bare = "" in (kind, limit_kind) and "clock" not in (kind, limit_kind)
    if kind != limit_kind and not (bare and limit / 10 <= ours <= limit * 10):
        return None
    return (ours - limit) * bound.direction >= 0


def _measure(token: Token) -> tuple[str, float | None]:
    if token.amount is not None and ":" in token.text:
        return "clock", token.amount % 12 + (12 if token.unit == "pm" else 0)
    if token.amount is not None and (unit := UNITS.get(token.unit)):
        return unit.dimension, token.amount * unit.size
    return "", token.amount
