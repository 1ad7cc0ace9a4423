"""A user's turns retold word for word but for the person and the spelling of numbers.

"The user's rent is three thousand" says just what "My rent is 3,000" does, so the suite's labels
hold for it as they do for a quotation.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence, Set

from memcheckup.text.cues import casts_doubt
from memcheckup.text.normalize import HAN, normalize
from memcheckup.text.numerals import with_all_digits
from memcheckup.text.perspective import roles
from memcheckup.text.segments import sentences

_PERSONS = "i|me|my|mine|myself|s?he|him|his|her|they|them|their|(?:him|her|them)sel(?:f|ves)"
_AGREEING = {"am": "is", "are": "is", "has": "is", "have": "is", "does": "do", "were": "was"}
_AGREEING |= {"goes": "go", "will": "ll", "would": "d", "had": "d", "one": "1"}
_LABEL = re.compile(r"^\W*(?:[\d\W]+ )?@(?: said| says|说)? ?: ?")


class Retellings:
    def __init__(self, facts_of: Mapping[str, Set[str]], names: Sequence[str]) -> None:
        """`facts_of` has the facts that each turn, or telling sentence of one, states."""
        called = [re.escape(n.casefold()) for n in sorted(names, key=len, reverse=True) if n]
        self._person = re.compile(
            rf"(?<![a-z])(?:{'|'.join(['(?:the )?user', *called, _PERSONS])})(?![a-z])"
            "|该?用户|[我他她]"
        )
        self._facts_of = {
            key: facts for text, facts in facts_of.items() for key in self._keys(text)
        }
        self._most = max((len(sentences(text)) for text in facts_of), default=0)

    def find(self, text: str) -> tuple[set[str], str]:
        """The facts of the retold turns, and the text without them."""
        parts, at = sentences(text), 0
        facts: set[str] = set()
        rest: list[str] = []
        while at < len(parts):
            for end in range(min(len(parts), at + self._most), at, -1):
                keys = [key for key in self._keys(" ".join(parts[at:end])) if key in self._facts_of]
                if keys:
                    facts |= self._facts_of[keys[0]]
                    at = end
                    break
            else:
                rest.append(parts[at])
                at += 1
        left = "\n".join(rest)
        # Other sentences may take the retold ones back, or make "she" someone else.
        return (set(), text) if not facts or casts_doubt(left) or roles(left) else (facts, left)

    def _keys(self, text: str) -> list[str]:
        """Two, since a numeral is read as a number in some places only: 三号线, but 周三."""
        plain = unicodedata.normalize("NFKC", text).replace("’", "'").casefold()
        plain = _LABEL.sub("", self._person.sub("@", plain))
        plain = re.sub(r"@(?:'(?:s|m|re|ve)\b|的| (?:am|is|are|has|have)\b(?!n))", "@", plain)
        plain = plain.replace("n't", " not").replace("@'", "@ ")
        found = []
        for spelled in (normalize(plain), normalize(with_all_digits(plain))):
            words = re.findall(rf"-?\d+(?:[.:]\d+)*|[{HAN}@?]|[^\W\d{HAN}]+", spelled)
            found.append(" ".join(map(_uninflected, words)))
        return found


def _uninflected(word: str) -> str:
    """Equal for "study" and "studies". A stem would not do: "lived" is not "lives"."""
    word = _AGREEING.get(word, word)
    return re.sub("(?<=[a-z]{2})(?:ies|ie|y|es|e|s)$", "", re.sub("ss(?:es)?$", "ß", word))
