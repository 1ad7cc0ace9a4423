"""Text cut into sentences, and into terms for lexical search."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from memcheckup.text.normalize import HAN, normalize

WORD = rf"[^\W\d_{HAN}]+(?:'[a-z]+)?"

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
_STOP = (
    "a about after again all also am an and any are as at be because been before being both but by "
    "can could did do does doing for from had has have having he her here hers him his how i if in "
    "into is it its just me mine my myself of on or our ours really she should so some such than "
    "that the their theirs them then there these they this those to too us very was we were what "
    "when where which while who whom whose why will with would you your yours"
)
STOP_WORDS = frozenset(_STOP.split())
_IRREGULAR = (
    "child:children person:people man:men woman:women mouse:mice tooth:teeth wife:wives go:went "
    "knife:knives run:ran swim:swam eat:ate drink:drank buy:bought teach:taught drive:drove "
    "ride:rode write:wrote fly:flew take:took make:made sell:sold win:won break:broke meet:met "
    "sing:sang speak:spoke pay:paid build:built lose:lost grow:grew give:gave begin:began"
)
_BASE = {form: base for base, form in (pair.split(":") for pair in _IRREGULAR.split())}


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _END.split(text) if any(map(str.isalnum, part))]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a word in lower case, without its accents."""
    bare = "".join(c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")
    bare = re.sub("'(?:s|m|re|ve|ll|d)$", "", bare)
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(_BASE.get(bare, bare)))


def terms(text: str) -> list[str]:
    """Stemmed words less stop words, numbers, and pairs of neighbouring Chinese characters."""
    return list(_terms(text))


@lru_cache(maxsize=1 << 15)
def _terms(text: str) -> tuple[str, ...]:
    found: list[str] = []
    for han, word, number in re.findall(rf"([{HAN}]+)|({WORD})|(\d+(?:[.:]\d+)?)", normalize(text)):
        if han:
            found += [han[at : at + 2] for at in range(max(1, len(han) - 1))]
        elif number:
            found.append(number)
        elif word.endswith("n't"):
            found.append("not")
        elif word.partition("'")[0] not in STOP_WORDS:
            found.append(stem(word))
    return tuple(found)
