"""A user's turns, and sentences of them, found word for word inside a longer memory.

The suite says exactly what such words state, unless the text around them takes it back.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from memcheckup.schema.suite import User
from memcheckup.text.cues import casts_doubt, is_labelled_past
from memcheckup.text.perspective import roles
from memcheckup.text.segments import sentences
from memcheckup.text.values import has_value

# A shorter turn, such as "Me too!", can stand inside an unrelated memory by chance.
TELLING_BYTES = 20
_TAKEN = "\0"
# A quotation that runs on into other words or digits says something else: 900 and 9000.
_OPENS = re.compile(r"(?:^|[^\w\s]|[\n\0]|\d )(?<!\d[.,])(?<![a-z]['-]) *$")
_CLOSES = re.compile(r"(?![.,]\d|['-]\w| *[?%,]) *(?:$|[^\w\s]|[\n\0])")


@dataclass(frozen=True)
class Quoted:
    facts: frozenset[str]
    disowned: frozenset[str]
    """The facts of quotations that are labelled as past."""
    rest: str
    """The text less the turns whose labels have decided, which leaves less for a model to read."""


@dataclass(frozen=True)
class _Piece:
    key: str
    facts: frozenset[str]
    whole: bool


def key(text: str) -> str:
    """The text without case, width or spaces. Punctuation stays: 3.5 is not 35."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


class Quotes:
    def __init__(self, user: User) -> None:
        turns: dict[str, set[str]] = {_bare(turn.text): set() for turn in user.turns.values()}
        parts: dict[str, set[str]] = {}
        for fact in user.facts.values():
            values = fact.spellings
            for text in (user.turns[turn].text for turn in fact.turns):
                turns[_bare(text)].add(fact.id)
                holders = [part for part in sentences(text) if has_value(part, values)]
                # Cut from its answer, a question states nothing.
                if len(holders) == 1 and not key(holders[0]).endswith("?"):
                    parts.setdefault(_bare(holders[0]), set()).add(fact.id)
        pieces = [
            _Piece(text, frozenset(facts), text in turns)
            for text, facts in (parts | turns).items()
            if len(text.encode()) >= TELLING_BYTES
        ]
        self._pieces = sorted(pieces, key=lambda piece: len(piece.key), reverse=True)

    def find(self, text: str) -> Quoted:
        found = list(self._places(text))
        blanked = [unicodedata.normalize("NFKC", char)[0] for char in text]
        for _, start, end in found:
            blanked[start:end] = _TAKEN * (end - start)
        around, rest = re.sub(r"[^\S\n]", " ", "".join(blanked)), list(text)
        facts: set[str] = set()
        disowned: set[str] = set()
        doubted = casts_doubt(around)
        for piece, start, end in found:
            before, after = around[:start].rstrip(" "), around[end:]
            asks = piece.key.endswith("?")
            if not _OPENS.search(around[max(0, start - 20) : start]):
                continue
            if not (asks or _CLOSES.match(after)):
                continue
            lead, trail = _remarks(before, after)
            if is_labelled_past(lead) or is_labelled_past(trail):
                disowned |= piece.facts
            elif not doubted and not roles(lead):
                facts |= piece.facts
                if piece.whole:
                    rest[start:end] = "\n" * (end - start)
        left = re.sub("\n+[.。!！]*", "\n", "".join(rest))
        return Quoted(frozenset(facts), frozenset(disowned - facts), left)

    def _places(self, text: str) -> Iterator[tuple[_Piece, int, int]]:
        """Where the pieces stand in the text. No two overlap, and the longer wins."""
        keys = [key(char) for char in text]
        places = [at for at, chars in enumerate(keys) for _ in chars]
        packed = "".join(keys)
        for piece in self._pieces:
            while (at := packed.find(piece.key)) >= 0:
                end = at + len(piece.key)
                packed = packed[:at] + " " * len(piece.key) + packed[end:]
                yield piece, places[at], places[end - 1] + 1


def _bare(text: str) -> str:
    """A quotation often loses its full stop."""
    return key(text).rstrip(".。!")


def _remarks(before: str, after: str) -> tuple[str, str]:
    """The words that introduce a quotation, and those that follow it on its line."""
    earlier, _, gap = before.rpartition(_TAKEN)
    lines = gap.split("\n")
    if earlier and len(lines) > 1:
        lines = lines[1:]  # The first trails the quotation before.
    lead = lines[-1]
    if len(lines) > 1 and lines[-2].rstrip().endswith(":"):
        lead = f"{lines[-2]} {lead}"
    trail, taken, _ = after.partition("\n")[0].partition(_TAKEN)
    # Between two quotations, a remark is taken to introduce the second.
    return re.split(r"\. |[。;]", lead)[-1], "" if taken else trail.partition(":")[0]
