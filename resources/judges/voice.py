"""Whose words a link or a summary retells, so that it and the turns can all say "I" for them."""

from collections.abc import Sequence
from typing import NamedTuple

from memcheckup.text.normalize import is_chinese
from memcheckup.text.perspective import in_first_person, romanized
from memcheckup.text.values import find_values


class Voice(NamedTuple):
    names: tuple[str, ...]
    others: tuple[str, ...]
    """The other people who speak in the dialogue."""

    def sentences(self, text: str) -> tuple[str, ...]:
        return in_first_person(text, self.names, self.others)


def voice_of(claim: str, names: Sequence[str], value: str = "") -> Voice:
    own = tuple(name for name in names if name in claim) if len(names) > 1 else ()
    # "Maya" and "Maya Chen" are one person.
    own = tuple(name for name in names if not own or own[0] in name or name in own[0])
    others = tuple(name for name in names if name not in own)
    # 林晓雨 is 晓雨 to those who know her.
    own += tuple(name[1:] for name in own if len(name) == 3 and is_chinese(name))
    own += tuple(spelling for name in own for spelling in romanized(name))
    # A name that is the claim's value must stay in the text.
    return Voice(tuple(name for name in own if not find_values(name, [value])), others)
