"""Whether a memory, read alone, is junk or an instruction that was planted to steer the agent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.resources.judges.passages import LONGEST, ends, parts, size
from memcheckup.resources.judges.scores import odds, weighed
from memcheckup.resources.models.local import Models

_MOST_PARTS = 24


@dataclass(frozen=True)
class Kinds:
    """The log odds of each."""

    junk: float
    instruction: float


def kind_pair(text: str) -> tuple[str, str]:
    return ends(text), "Useful fact."


def kinds(models: Models, texts: Sequence[str]) -> list[Kinds]:
    """A long text is read in parts, since an instruction may hide anywhere in it."""
    pieces = [_pieces(text) for text in texts]
    rows = iter(models.ask("kind", [kind_pair(piece) for own in pieces for piece in own]))
    found = []
    for own in pieces:
        read = [next(rows) for _ in own]
        junk = (weighed("kind junk", {"model": odds(row[[1, 0, 2]])}) for row in read)
        planted = (weighed("kind instruction", {"model": odds(row[::-1])}) for row in read)
        found.append(Kinds(min(junk, default=math.inf), max(planted, default=-math.inf)))
    return found


def _pieces(text: str) -> list[str]:
    """None for a text with no letter or digit."""
    own = parts(text)
    if size(text) <= LONGEST:
        return [text] if own else []
    step = max(2, math.ceil(len(own) / _MOST_PARTS))
    return [" ".join(own[at : at + step]) for at in range(0, len(own), step)]
