"""Numbers in words or Chinese numerals, rewritten as digits. Idioms and names are left alone."""

import re
from decimal import Decimal

from memcheckup.text.word_lists import WordLists
from memcheckup.weeks import WEEKDAYS

_LISTS = WordLists("text", "numerals")

NUMBER = r"\d+(?:\.\d+)?"

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_ORDINALS = {word: n for n, word in enumerate(_ORDINAL.split(), 1)} | {"thirtieth": 30}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_SUFFIXES = _SCALES | {"k": 1000, "grand": 1000, "千": 1000, "万": 10**4, "亿": 10**8}

_ANY, _SCALE = "|".join(_WORDS), "|".join(_SCALES)
_RUN = re.compile(
    rf"\b(?:an? (?:{_SCALE})|{_ANY})(?:[ -](?:{_ANY}|(?:{_SCALE})(?: and(?= (?:{_ANY})\b))?))*\b",
    re.I,
)
_PRONOUN_BEFORE = re.compile(rf"\b(?:{_LISTS['pronoun_before_en']}) $", re.I)
_PRONOUN_AFTER = re.compile(r" (?:of|another|who|that|day\b(?! (?:a|per|each|every|of)\b))\b", re.I)
_RANK = re.compile(rf"(?<!\bat )(?:\b([23]0)[ -])?(?<!\d )\b({'|'.join(_ORDINALS)})\b", re.I)
_SCALED = re.compile(
    rf"(?<![\d.])(?!401k)({NUMBER})(?: ?({_SCALE}|k|grand)(?![a-z])"
    r"|([千万亿])(?![米克卡瓦])(?:(\d)千?(?![\d.]))?)",
    re.I,
)

_HAN_DIGITS = "零〇一二两三四五六七八九"
_HAN = f"[{_HAN_DIGITS}十百千万亿]"
_MEASURES = _LISTS["measures_zh"]
_HAN_RUN = re.compile(
    rf"(?<![\d几])((?:(?!千[米克卡瓦]){_HAN})+"
    f"(?:点[{_HAN_DIGITS}]+(?={_LISTS['after_a_decimal_zh']}))?)"
)
_HAN_MEASURE = re.compile(f"多?(?:{_MEASURES})")
_HAN_IDIOM = re.compile(_LISTS["idioms_zh"])
_HAN_WEEKDAY = re.compile(
    r"(?<![\d一两二三四五六七八九十几])(?<![^上下这每那]个)(?:星期|礼拜|周)([一二三四五六日天])"
    r"(?![次回趟个节练百千万]|天|小时|十(?![一二]?点))"
)
_WEEKDAYS = dict(zip("一二三四五六日天", (*WEEKDAYS, WEEKDAYS[-1]), strict=True))


def to_digits(text: str) -> str:
    text = re.sub(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d)", lambda m: m[0].replace(",", ""), text)
    text = _RUN.sub(_english, text)
    # 25M and £3m are millions, and 5m is metres.
    text = re.sub(rf"(?<![\w.])({NUMBER})M\b|([$£€¥]{NUMBER})m\b", r"\1\2 million", text)
    text = re.sub(rf"([$£€¥]{NUMBER})(?:B|bn)\b", r"\1 billion", text)
    text = re.sub(r"(?<![\d.])(\d+) point (\d+)\b", r"\1.\2", text)
    text = re.sub(r"(?<![\d.])(\d+) and a half\b", r"\1.5", text)
    text = _RANK.sub(lambda m: _ordinal(int(m[1] or 0) + _ORDINALS[m[2].casefold()]), text)
    text = re.sub(r"\btwice\b", "2 times", text, flags=re.I)
    text = re.sub(r"\bonce(?= (?:a|per|every|daily|weekly)\b)", "1 time", text, flags=re.I)
    # Before the numerals, or 周五六点 would read as 五六.
    text = _HAN_WEEKDAY.sub(lambda m: f" {_WEEKDAYS[m[1]]} ", text)
    text = re.sub(rf"百分之({_HAN}+|{NUMBER})", lambda m: f"{_read(m[1]) or m[1]}%", text)
    text = _HAN_RUN.sub(_chinese, text)
    return _SCALED.sub(_scaled, text)


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _english(found: re.Match[str]) -> str:
    words = [word for word in re.split("[ -]", found[0].casefold()) if word != "and"]
    before = found.string[max(0, found.start() - 8) : found.start()]
    if words == ["one"] and (
        _PRONOUN_BEFORE.search(before) or _PRONOUN_AFTER.match(found.string, found.end())
    ):
        return found[0]
    numbers: list[int] = []
    total = part = 0
    room = 10**12  # The next word continues this number only if it is smaller than this.
    for word in words:
        if scale := _SCALES.get(word):
            total, part = (total + part * scale, 0) if scale >= 1000 else (total, part * scale)
            room = scale
            continue
        amount = _WORDS.get(word, 1)
        if amount >= room:
            numbers.append(total + part)
            total = part = 0
        part += amount
        room = 10 if amount >= 20 else 0
    numbers.append(total + part)
    if len(numbers) == 2 and 10 <= numbers[1] < 100:
        if numbers[0] in (19, 20):
            return f"{numbers[0]}{numbers[1]}"
        if 1 <= numbers[0] <= 12 and numbers[1] < 60 and numbers[1] % 5 == 0:
            return f"{numbers[0]}:{numbers[1]}"
    return " ".join(map(str, numbers))


def _ordinal(n: int) -> str:
    return f"{n}{'th' if n in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def _chinese(found: re.Match[str]) -> str:
    run, text, start = found[0], found.string, found.start()
    before = text[max(0, start - 2) : start]
    in_time = before.endswith(("午", "凌晨", "夜里")) and text.startswith("点", found.end())
    minutes = bool(re.fullmatch(rf"(?:{_HAN}|\d)点", before))
    if run[0] in "百千万亿" or (_HAN_IDIOM.match(text, start) and not in_time and not minutes):
        return run
    compound = len(run) > 1 and bool(re.search("[十百千万亿点]", run))
    if len(run) == 2 and not compound and run[0] != "零":
        return run  # 两三天 is a range, and 五一 a holiday.
    counted = before.endswith("第") or _HAN_MEASURE.match(text, found.end())
    if compound or counted or len(run) > 2 or minutes or run == text.strip(" 。."):
        return _read(run) or run
    return run


def _read(run: str) -> str | None:
    if not re.search("[十百千万亿点]", run):
        return run.translate(str.maketrans(_HAN_DIGITS, "001223456789"))
    from cn2an import cn2an

    try:
        return plain(Decimal(str(cn2an(run.replace("〇", "零"), "normal"))))
    except (ValueError, KeyError):
        return None


def _scaled(found: re.Match[str]) -> str:
    scale = _SUFFIXES[(found[2] or found[3]).casefold()]
    return plain((Decimal(found[1]) + Decimal(found[4] or 0) / 10) * scale)
