"""Mechanical rewordings of a turn, which change nothing that it says."""

import re

import cn2an

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_THIRD = {
    r"I'm\b|I am\b": "the user is",
    r"I've\b|I have\b": "the user has",
    r"[Mm]y\b": "the user's",
    r"I\b|me\b": "the user",
}


def _words(n: int) -> str:
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if n >= size:
            return f"{_words(n // size)} {name}" + (f" {_words(n % size)}" if n % size else "")
    return _SMALL[n] if n < 20 else _TENS[n // 10 - 2] + (f"-{_SMALL[n % 10]}" if n % 10 else "")


def third_person(text: str) -> str:
    for words, spelling in _THIRD.items():
        text = re.sub(rf"\b(?:{words})", spelling, text)
    return re.sub("我(?!们)", "用户", text[0].upper() + text[1:])


def other_numerals(text: str, language: str) -> str:
    """Whole numbers in digits become words, and those in words digits."""
    digits = r"(?<![\dA-Za-z.:/-])[1-9]\d*(?:,\d{3})*(?![\dA-Za-z:/-]|\.\d)"

    def swap(found: re.Match[str]) -> str:
        if found[0][0].isdigit():
            number = int(found[0].replace(",", ""))
            return _words(number) if language == "en" else cn2an.an2cn(number)
        if language == "en":
            return str(_SMALL.index(found[0]))
        try:
            return f"{cn2an.cn2an(found[0], 'normal'):.0f}"
        except ValueError:
            return found[0]

    english = rf"(?<![\w-])(?:{'|'.join(_SMALL[2:])})\b(?! hundred| thousand)"
    chinese = (
        "[一二两三四五六七八九十][零一二两三四五六七八九十百千万]*(?=[个只岁年月号天次点元块分斤])"
    )
    return re.sub(f"{digits}|{english}|{chinese}", swap, text)
