"""The phrases of a sentence that could be a fact's value: names, amounts and runs of nouns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from typing import Literal

from memcheckup.text.normalize import HAN
from memcheckup.text.segments import STOP_WORDS, sentences, stem
from memcheckup.text.word_lists import WordLists

Shape = Literal["address", "number", "name", "plain", "verb"]
"""An address is an e-mail address."""

_LISTS = WordLists("draft", "phrases")
_LIGHT = STOP_WORDS | {*_LISTS.words("light_en"), *_LISTS.words("light_zh")}
_VERBS = frozenset(map(stem, _LISTS.words("verbs_en")))
_TOKEN = re.compile(
    r"(?P<address>(?a:[\w.%+-]{1,64}@[\w-]+(?:\.[\w-]+)+))"
    r"|(?P<number>[$€£¥]?\d+(?:[.,:/-]\d+)*[A-Za-z%]*)"
    rf"|(?P<han>[{HAN}]+)|(?P<word>[^\W_{HAN}]+(?:['’&.-][^\W_{HAN}]+)*[+#]*)|\S"
)
_NUMERAL = re.compile("[二两三四五六七八九十百千万]")
# The first letters of jieba's tags for function words: pronouns, particles, adverbs and the like.
_FUNCTION_TAGS = tuple("rupcdyefo")
_NAME_TAGS = ("nr", "ns", "nt", "nz")
_JOINT = re.compile(
    rf"(?<=[，；;])\s*|(?<=[{HAN}],)\s*|\s+[-–—]+\s+|(?<=,) (?=(?:and|but|so|plus|I|we|my|our)\b)"
    r"| (?=(?:and|but) (?:I|we|my|our)\b)",
    re.IGNORECASE,
)
_UNIT = re.compile(rf"[{HAN}]|[^\W{HAN}]+")
_FEWEST_UNITS = 4


@dataclass(frozen=True)
class Phrase:
    text: str
    shape: Shape
    place: float
    """Where it ends in its sentence, from 0 to 1."""

    @property
    def salience(self) -> float:
        """How likely it is to be the value, by its form alone. News comes last in a sentence."""
        return {"plain": 0.4, "verb": 0.0}.get(self.shape, 1.0) + 0.3 * self.place


@dataclass(frozen=True)
class _Word:
    text: str
    start: int
    shape: Shape | None
    """None for a function word or a sign."""


def clauses(text: str) -> list[str]:
    """The sentences, cut where a new claim can start. A short piece stays with its neighbour."""
    found = []
    for sentence in sentences(text):
        start = 0
        for joint in _JOINT.finditer(sentence):
            sides = sentence[start : joint.start()], sentence[joint.end() : joint.end() + 100]
            if all(len(_UNIT.findall(side)) >= _FEWEST_UNITS for side in sides):
                found.append(sides[0])
                start = joint.end()
        found.append(sentence[start:])
    return [re.sub(r"(?i)^(?:and|but|so|plus),? ", "", it).rstrip(",;，；、 ") for it in found]


def phrases(text: str) -> list[Phrase]:
    """Each run of nouns, the names and amounts inside one, and each Chinese verb."""
    found = []
    for noun, words in groupby(_words(text), lambda word: word.shape and word.shape != "verb"):
        run = list(words)
        if noun:
            found += [_phrase(text, part) for part in (run, *_marked_parts(run))]
        elif noun is not None:
            found += [_phrase(text, [word]) for word in run if len(word.text) > 1]
    return list(dict.fromkeys(found))


def shared(text: str, other: str) -> list[Phrase]:
    """The longest runs of content words that both texts have, as `text` spells them."""
    ours = _words(text)
    keys = [[stem(word.text.casefold()) for word in words] for words in (ours, _words(other))]
    found, matcher = [], SequenceMatcher(None, keys[0], keys[1], autojunk=False)
    for start, _, size in matcher.get_matching_blocks():
        for content, words in groupby(ours[start : start + size], lambda word: bool(word.shape)):
            run = list(words)
            while run and run[0].shape == "verb" and len(run) > 1:
                run.pop(0)
            if content and (len(run) > 1 or len(run[0].text) > 1 or run[0].shape == "number"):
                found.append(_phrase(text, run))
    return found


def trimmed(phrase: Phrase, other: str) -> Phrase:
    """A Chinese name runs on into the next noun. Where `other` has that noun too, it is cut off."""
    *rest, last = _words(phrase.text)
    named = rest and rest[-1].shape == "name" and len(rest[-1].text) > 1 and _is_han(rest[-1].text)
    if named and last.shape == "plain" and last.text in other and rest[-1].text not in other:
        return replace(phrase, text=phrase.text[: last.start])
    return phrase


def _marked_parts(run: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    """A name in Latin letters, and an amount with its unit. A Chinese name has no visible end."""
    for marked, words in groupby(run, lambda it: it.shape != "plain" and not _is_han(it.text)):
        if marked:
            part = list(words)
            after = run[run.index(part[-1]) + 1 :][:1]
            yield [*part, *after] if all(word.shape == "number" for word in part) else part


def _phrase(text: str, run: Sequence[_Word]) -> Phrase:
    end = run[-1].start + len(run[-1].text)
    shapes = [word.shape for word in run]
    shape = shapes[0] or "plain"
    # "Clear blue Pacific" is only described, while a Chinese name may start with any word.
    if shape != "address" and "name" in shapes and (shape != "plain" or _is_han(run[0].text)):
        shape = "name"
    return Phrase(text[run[0].start : end], shape, end / len(text))


@lru_cache(maxsize=1 << 12)
def _words(text: str) -> tuple[_Word, ...]:
    found: list[_Word] = []
    for token in _TOKEN.finditer(text):
        if token["han"]:
            found += _chinese(token[0], token.start(), bool(found) and found[-1].shape == "number")
            continue
        shape: Shape | None = None
        if token["word"]:
            shape = _english(token[0], opens=not found or found[-1].text in '.!?:。"“')
        elif token["address"] or token["number"]:
            shape = "address" if token["address"] else "number"
        found.append(_Word(token[0], token.start(), shape))
    return tuple(found)


def _english(word: str, opens: bool) -> Shape | None:
    base = re.split("['’]", word.casefold())[0]
    if base != "i" and not (word[1:] if opens else word).islower() and (len(word) > 2 or not opens):
        return None if word.isupper() and base in _LIGHT else "name"
    if base in _LIGHT or stem(base) in _VERBS or word.endswith(("n't", "n’t")):
        return None
    return "plain"


def _chinese(text: str, start: int, after_number: bool) -> Iterator[_Word]:
    import rjieba

    # Its guesses at unknown words join a name to the word before it, so they are turned off.
    for word, tag in rjieba.tag(text, False):
        shape: Shape | None = "plain"
        if word in _LIGHT or tag.startswith(_FUNCTION_TAGS):
            shape = None
        elif tag.startswith(("m", "q")):
            shape = "number" if after_number or _NUMERAL.search(word) else None
        elif tag.startswith(_NAME_TAGS):
            shape = "name"
        elif tag.startswith("v") and tag != "vn":
            shape = "verb"
        yield _Word(word, start, shape)
        start, after_number = start + len(word), shape == "number"


def _is_han(word: str) -> bool:
    return bool(re.match(f"[{HAN}]", word))
