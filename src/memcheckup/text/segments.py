"""Text cut into sentences, and into terms for lexical search."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from memcheckup.text.normalize import HAN, normalize
from memcheckup.text.word_lists import WordLists

WORD = rf"[^\W\d_{HAN}]+(?:'[a-z]+)?"
_TERM = re.compile(rf"([{HAN}]+)|({WORD})|(\d+(?:[.:]\d+)?)")

_ABBREVIATIONS = "".join(
    rf"(?<!\b{word}\.)"
    for word in (
        "Mr",
        "Mrs",
        "Ms",
        "Dr",
        "St",
        "Mt",
        "Prof",
        "vs",
        r"e\.g",
        r"i\.e",
        "approx",
        "[A-Z]",
    )
)
_END = re.compile(
    rf"(?<=[.!?]){_ABBREVIATIONS}(?<![ap]\.m\.(?= [a-z]))"
    r"(?!(?<=\.) \d\d?\b(?<=[A-Z][a-z]{2}\. \d))\s+"
    rf"|(?<=[.!?][\"”')])\s+(?=[A-Z])|(?<=[。！？])(?![。！？”」）])|(?<=[。！？][”」）])"
    rf"|(?<=[{HAN}][!?])(?![!?])|[\r\n]+"
)


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _END.split(text) if any(map(str.isalnum, part))]


class Lexicon:
    """Reduces text to terms, with one owner's stop words and irregular forms."""

    def __init__(self, lists: WordLists) -> None:
        self.stop_words = frozenset(lists.words("stop_words"))
        pairs = (pair.split(":") for pair in lists.words("irregular_forms"))
        self._base_of = {form: base for base, form in pairs}
        self.stem = lru_cache(maxsize=1 << 16)(self._stem)
        self._kept_terms = lru_cache(maxsize=1 << 15)(self._terms)

    def terms(self, text: str) -> list[str]:
        """Stemmed words less stop words, numbers, and pairs of neighbouring Chinese characters."""
        return list(self._kept_terms(text))

    def _stem(self, word: str) -> str:
        """The stem of a word in lower case, without its accents."""
        letters = unicodedata.normalize("NFD", word)
        bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
        bare = re.sub("'(?:s|m|re|ve|ll|d)$", "", bare)
        # A stemmer holds state, so threads cannot share one.
        return str(snowballstemmer.stemmer("english").stemWord(self._base_of.get(bare, bare)))

    def _terms(self, text: str) -> tuple[str, ...]:
        found: list[str] = []
        for han, word, number in _TERM.findall(normalize(text)):
            if han:
                found += [han[at : at + 2] for at in range(max(1, len(han) - 1))]
            elif number:
                found.append(number)
            elif word.endswith("n't"):
                found.append("not")
            elif word.partition("'")[0] not in self.stop_words:
                found.append(self.stem(word))
        return tuple(found)


# The reference systems have their own, in `reference/lexicon.py`.
_LEXICON = Lexicon(WordLists("text", "terms"))
STOP_WORDS, stem, terms = _LEXICON.stop_words, _LEXICON.stem, _LEXICON.terms
