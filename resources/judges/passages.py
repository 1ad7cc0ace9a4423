"""The part of a long text that a model should read. It loses the thread in a whole page."""

import re
from collections.abc import Sequence
from functools import lru_cache

from memcheckup.text.normalize import is_chinese
from memcheckup.text.segments import sentences, terms

# In UTF-8 bytes, which weigh a Chinese character as three letters.
_LONGEST_PART = 300
LONGEST = 420
_SPOKEN_OF = re.compile(r"(?i:\b(?:the )?user\b(?:'s)?)|该?用户的?")


@lru_cache(maxsize=1 << 14)
def parts(text: str) -> tuple[str, ...]:
    """Its sentences. A very long one is cut, after a comma or a space where it has any."""
    found = []
    for sentence in sentences(text):
        found.append("")
        for piece in re.findall(r"[^,;，；、 ]{0,60}[,;，；、 ]?", sentence):
            if size(found[-1] + piece) > _LONGEST_PART:
                found.append("")
            found[-1] += piece
    return tuple(part.strip() for part in found if part.strip())


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def around(own: Sequence[str], at: int) -> range:
    """A part with as many of its neighbours as fit. They say who "she" is, or take it back."""
    start, end, room = at, at + 1, LONGEST - size(own[at])
    for other in (at - 1, at + 1, at - 2, at + 2, at - 3, at + 3):
        if 0 <= other < len(own) and other in (start - 1, end) and size(own[other]) <= room:
            start, end, room = min(start, other), max(end, other + 1), room - size(own[other])
    return range(start, end)


def joined(own: Sequence[str]) -> str:
    """A line of a list has no full stop, and must not run on into the next."""
    return " ".join([*(f"{part};" if part[-1].isalnum() else part for part in own[:-1]), *own[-1:]])


def topic(text: str) -> str:
    """Without "the user", which would make any two memories look alike."""
    return _SPOKEN_OF.sub("", text).strip() or text


@lru_cache(maxsize=1 << 15)
def words(text: str) -> frozenset[str]:
    """Terms, with Chinese by single characters, since a paraphrase keeps few pairs."""
    found = (part for term in terms(topic(text)) for part in (term if is_chinese(term) else [term]))
    return frozenset(found) - frozenset("我的了是在有和个一每")


def share(gold: frozenset[str], text: str) -> float:
    """How many of the gold's words the text has."""
    return len(gold & words(text)) / len(gold) if gold else 0.0


def ends(text: str) -> str:
    """A turn less its middle, which in a long one is pasted matter."""
    raw, half = " ".join(text.split()).encode(errors="replace"), LONGEST // 2
    return (raw if len(raw) <= LONGEST else raw[:half] + b" ... " + raw[-half:]).decode(
        errors="ignore"
    )
