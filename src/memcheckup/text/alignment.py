"""A text made ready for a model that will hold it against a gold text.

Models are poor at what is exact: that 130斤 is 65 kg, or that Hangzhou is 杭州 and Suzhou is not.
So whatever the text has in common with the gold is first written as the gold writes it.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from memcheckup.text.dates import MONTHS
from memcheckup.text.normalize import HAN, respell
from memcheckup.text.relative import with_absolute_dates
from memcheckup.text.values import find_values, same_amount, tokens

_DATED = re.compile(rf"\b(?:{'|'.join(MONTHS)}|(?:19|20)\d\d)\b")
_CAPITALIZED = re.compile(r"(?<![A-Za-z])[A-Z][a-z]+(?:['-][a-z]+)?(?: [A-Z][a-z]+){0,2}")
_LONGEST_NAME = 4


@lru_cache(maxsize=1 << 15)
def plain(text: str) -> str:
    """Respelled, without Markdown's emphasis, and with LIVES_IN as two words."""
    text = re.sub(r"\b[A-Z]+(?:_[A-Z]+)+\b", lambda found: found[0].lower(), text)
    return respell(re.sub(r"(?<=[a-z])_(?=[a-z])|\*\*|\[\^?\d+\^?\]", " ", text))


def aligned(text: str, gold: str, spellings: Sequence[str] = ()) -> tuple[str, str]:
    """The text and the gold. `spellings` are the gold's value, and then its aliases."""
    text, gold = plain(text), plain(gold)
    if _DATED.search(gold):
        text, gold = with_absolute_dates(text), with_absolute_dates(gold)
    if len(spellings) > 1 and not find_values(text, spellings[:1]):
        for start, end in sorted(find_values(text, spellings[1:]), key=lambda s: s[0] - s[1])[:1]:
            text = f"{text[:start]}{plain(spellings[0])}{text[end:]}"
    text = _in_the_same_units(text, gold)
    return _in_characters(text, gold), _in_characters(gold, text)


def _in_the_same_units(text: str, gold: str) -> str:
    wanted = [token for token in tokens(gold) if token.unit]
    for have in reversed(tokens(text)):
        for want in wanted:
            if have.unit and have.unit != want.unit and same_amount(have, want):
                text = f"{text[: have.start]}{gold[want.start : want.end]}{text[have.end :]}"
                break
    return text


def _in_characters(text: str, other: str) -> str:
    """Names in pinyin, written in the characters that the other text has for them."""
    if not _CAPITALIZED.search(text) or not (names := _by_pinyin(other)):
        return text

    def swap(found: re.Match[str]) -> str:
        words, done = found[0].split(), []
        while words:
            for size in range(len(words), 0, -1):
                # A given name may stand before the surname.
                keys = (_letters(words[:size]), _letters(words[:size][::-1]))
                if name := next((names[key] for key in keys if key in names), None):
                    break
            done.append(name or words[0])
            words = words[size:]
        return " ".join(done)

    return _CAPITALIZED.sub(swap, text)


def _letters(words: Sequence[str]) -> str:
    return re.sub("[^a-z]", "", "".join(words).lower())


@lru_cache(maxsize=1 << 12)
def _by_pinyin(text: str) -> dict[str, str]:
    """Every short run of Chinese characters, by its pinyin."""
    found = {}
    for run in re.findall(f"[{HAN}]{{2,}}", text):
        from pypinyin import lazy_pinyin

        sounds = [sound.replace("v", "u") for sound in lazy_pinyin(run)]
        for size in range(2, _LONGEST_NAME + 1):
            for at in range(len(run) - size + 1 if len(sounds) == len(run) else 0):
                found["".join(sounds[at : at + size])] = run[at : at + size]
    return found
