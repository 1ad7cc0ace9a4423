"""Secrets that only their name gives away: "her wifi password is…", "密码是…".

Every pattern here reads a bounded stretch beside a name, so time grows in line with the text.
"""

import re
from collections.abc import Iterator

from memcheckup.text.normalize import HAN
from memcheckup.text.word_lists import WordLists

Span = tuple[int, int]

_NAMES, _LOCKS = WordLists("secrets", "names"), WordLists("secrets", "locks")
_LINKS, _OTHERS = WordLists("secrets", "links"), WordLists("secrets", "others")
_STOP_WORDS = frozenset(WordLists("text", "terms").words("stop_words"))
_REACH = 60
_MOST_VALUES = 16
_LONG_VALUE = 100


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


def whole(words: str) -> str:
    """The alternatives as whole words. Chinese has no spaces, so it may stand anywhere."""
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{words})(?:(?![a-z])|(?<![a-z]))"


_OPENS = (
    rf"(?:{_LOCKS['lock']}) (?:[a-z]{{1,12}} )?(?:{_LOCKS['code']})"
    rf"|(?:{_LOCKS['code']})"
    rf"(?= (?:for|to|on|of|at) (?:[\w']{{1,20}} ){{0,4}}(?:{_LOCKS['lock']})\b)"
)
_NAME = _pattern(
    whole(
        "|".join(
            [f"(?P<lock>{_OPENS})", *(f"(?P<{it}>{names})" for it, names in _NAMES.each().items())]
        )
    )
)
_OTHER_THING = _pattern(rf"{whole(_OTHERS['before_name'])}[ _-]?$")

_FILLER = rf"(?: (?:{_LINKS['filler_en']})\b){{0,4}}"
_ASIDE = r"[\"'*`]{0,2}(?: ?\([^()\n\0]{1,40}\))?"
_WHICH = rf"(?: (?:{_LINKS['which_en']})(?: (?!and |but |so )[\w'@./&{HAN}-]{{1,40}}){{1,8}}?)"
_SIGN = r" ?(?:[:=]|->|=>)[*]{0,2}\s{0,3}"
_IS = rf"{_FILLER} ?\b(?:{_LINKS['is_en']})\b{_FILLER}"
_IS_ZH = rf" ?(?:{_LINKS['filler_zh']}){{0,4}}(?:{_LINKS['is_zh']})了?"
_STATES = rf"(?:(?:{_IS}|{_IS_ZH})(?:{_SIGN}|\s{{0,3}})|{_SIGN})"
# After the first two links even a plain word is the value. After the rest it must look like one.
_LINKED = [
    (_pattern(rf"{_ASIDE}{_STATES}"), True),
    (_pattern(rf"{_ASIDE}{_WHICH}{_STATES}"), True),
    (_pattern(rf"{_ASIDE}(?:{_IS}|{_FILLER}) (?:{_LINKS['becomes_en']}) "), False),
    (_pattern(rf"{_ASIDE}{_WHICH}(?:{_IS}|{_FILLER}) to "), False),
    (_pattern(rf"{_IS} (?:{_LINKS['owner']})(?: [a-z']{{1,20}}){{1,3}}(?:[,:] | \()"), False),
    (_pattern(rf"{_IS_ZH}[{HAN}]{{0,3}}(?:生日|纪念日|的)[ ,:(]?"), False),
    (_pattern(rf"(?:{_LINKS['filler_zh']}){{0,3}}(?: ?[(#,-] ?| {{0,2}})"), False),
]
_NEXT = _pattern(rf"[\"'`]?(?:[, ]{{0,2}}(?:{_LINKS['next']}) ?| ?[,、/;] ?|\s{{1,3}}(?=\S*\d))")
_BEFORE_NAME = _pattern(
    rf"(?: (?:{_LINKS['before_name_en']}) (?:{_LINKS['owner']}) (?:[\w'-]{{1,20}} ){{0,3}}"
    rf"| as | ?(?:{_LINKS['before_name_zh']})[\w{HAN}]{{0,10}})$"
)
_LAST_VALUE = _pattern(rf"(?P<uses>\b(?:{_LINKS['uses']}) )?(?P<value>[\"'][^\"'\n]+[\"']|[!-~]+)$")
_NAME_ENDS = _pattern(
    rf"$|[^\w {HAN}]| (?:{_LINKS['which_en']}|and|but|everywhere|since|because)\b|[的了]"
)

_QUOTED = re.compile(r"\"([^\"\n\0]{3,200})\"|'([^'\n\0]{3,200})'|`([^`\n\0]{3,200})`")
# A comma inside a value is kept, unless Chinese follows: that is the end of a clause.
_IN_TOKEN = r"(?:(?!&\w{1,30}=)[!#-&*+\--:<-_a-~]|[,;()'](?=[!-~]))"
_TOKEN = re.compile(rf"(?![=:]){_IN_TOKEN}{{1,{_LONG_VALUE}}}")
_REST_OF_TOKEN = re.compile(rf"{_IN_TOKEN}*+")
_DIGITS = re.compile(
    r"[#*]?\d{1,20}(?:[ -]\d{1,8}(?![\w/:])){0,7}[#*]?(?![A-Za-z\d]|[-/:.]\w)"
    r"|[零〇一幺二两三四五六七八九]{4,20}"
)
_WORDS = re.compile(r"[A-Za-z][A-Za-z-]{2,40}(?: (?!and |but |for |on |so )[A-Za-z\d-]{1,30}){0,6}")
_CLAUSE_ENDS = _pattern(r" ?(?:$|[.,;!()\n。])| (?:and|but|for|on|so|-) ")
_SEED = re.compile(r"[a-z]{3,8}(?:,? [a-z]{3,8}\b){11,23}")
_LOGIN = re.compile(r"[\w.@+-]{2,60}(?: ?/ ?|:)(?!/)")
_CARD = re.compile(r"\d(?:[ -]?\d){14,18}(?![\d/])")
_ID = re.compile(
    r"(?:[A-Z]{1,5}[ -]?|[a-z]{1,2})?\d(?:[ .-]?\d|-?[A-Zx]){4,22}(?: [A-D]\b|\(\w\))?"
)
_UNIT = _pattern(rf"[ -]?{whole(_OTHERS['units'])}")
_DESCRIPTION = _pattern(rf"(?:{_OTHERS['descriptions']})(?![a-z\d])")
_NO_VALUE = _pattern(
    r"[*x•#._-]+|[<\[{].*[>\]}]|\$\{?[a-z_]+\}?|%\w+%|your[_-].*|.*(?:\*{3}|\.{3}|x{6}).*"
    r"|(?-i:[A-Z]+(?:_[A-Z]+)+)|\w+://.*|[~.]?/.*/.*|[\w.+-]+@[\w-]+\.[a-z.]{2,10}"
    rf"|\d+(?:st|nd|rd|th|[ap]m)|\d+(?:-\d+)?\+?-?(?:{_OTHERS['units']})(?:-\w+)?|\d\d?:\d\d"
    r"|(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?:t.*)?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_UNLIKE_A_WORD = re.compile(r"\d|[a-z][A-Z]|[@#$%^&*_+=~]|\w[!?]\w")


def is_placeholder(value: str) -> bool:
    """Whether it stands for a value, as `***` and `${KEY}` do, or is a date or an address."""
    return bool(_NO_VALUE.fullmatch(value[:200]))


def named_secrets(text: str) -> Iterator[tuple[str, Span]]:
    """Each value, with the list in `secrets.toml` that has its name. `text` is half-width."""
    end = 0
    for name in _NAME.finditer(text):
        shape, at = name.lastgroup or "", name.start()
        if at < end or (shape != "password" and _OTHER_THING.search(text, max(0, at - 14), at)):
            continue
        for start, end in _after(text, name.end(), shape) or _before(text, name, shape):
            if end - start >= _LONG_VALUE - 1 and (rest := _REST_OF_TOKEN.match(text, end)):
                end = rest.end()
            yield shape, (start, end)


def _after(text: str, at: int, shape: str) -> list[Span]:
    for link, stated in _LINKED:
        if (found := link.match(text, at)) and (span := _value(text, found.end(), shape, stated)):
            spans = [span]
            while len(spans) < _MOST_VALUES and (more := _NEXT.match(text, spans[-1][1])):
                span = _value(text, more.end(), shape, stated=False)
                if span is None or _NAME.match(text, span[0]):
                    break
                spans.append(span)
            return spans
    return []


def _before(text: str, name: re.Match[str], shape: str) -> list[Span]:
    """As in "uses X as the password"."""
    link = _BEFORE_NAME.search(text, max(0, name.start() - _REACH), name.start())
    if link is None or not _NAME_ENDS.match(text, name.end()):
        return []
    last = _LAST_VALUE.search(text, max(0, link.start() - 2 * _REACH), link.start())
    if last is None or (" for " in link[0] and not last["uses"]):
        return []
    start = last.start("value")
    span = _value(text[start : link.start()], 0, shape, stated=bool(last["uses"]))
    return [(start + span[0], start + span[1])] if span else []


def _value(text: str, at: int, shape: str, stated: bool) -> Span | None:
    """The value that starts here, if it can be a secret of this shape."""
    if quoted := _QUOTED.match(text, at):
        at, end = quoted.span(quoted.lastindex or 0)
        if shape == "password":
            inner = text[at:end]
            return None if is_placeholder(inner) or _DESCRIPTION.fullmatch(inner) else (at, end)
    elif text.startswith("**", at):
        at += 2
    if shape == "login":
        user = _LOGIN.match(text, at)
        return _value(text, user.end(), "password", stated=False) if user else None
    if pattern := {"seed": _SEED, "card": _CARD, "id": _ID}.get(shape):
        found = pattern.match(text, at)
        return found.span() if found and _fits(found[0], shape) else None
    if (digits := _DIGITS.match(text, at)) and not text.startswith(tuple("@!_$%&"), digits.end()):
        value = digits[0]
    else:
        token = _TOKEN.match(text, at)
        value = token[0].rstrip(".:?").removesuffix("**") if token else ""
        if shape != "password":
            value = value.rstrip("!")
    end = at + len(value)
    if is_placeholder(value) or _UNIT.match(text, end):
        return None
    # "The password from 2019" gives a year, and "the password is 2019" a password.
    if not stated and _YEAR.fullmatch(value) and text.endswith(("from ", "of ", ", "), 0, at):
        return None
    if _fits(value, shape):
        return at, end
    return _plain_words(text, at) if shape == "password" and stated else None


def _fits(value: str, shape: str) -> bool:
    digits = sum(map(str.isnumeric, value))
    match shape:
        case "seed":
            return not {"the", "and", "her", "his", "their"} & set(value.split())
        case "card":
            return True
        case "id":
            return digits >= 4 and len(value) >= 7 and not is_placeholder(value)
        case "token" | "long_token":
            shortest = 10 if shape == "token" else 16
            mixed = len(re.findall("[a-z][A-Z]", value)) >= 4
            return len(value) >= shortest and (digits >= 2 or mixed)
        case "password":
            odd = digits or _UNLIKE_A_WORD.search(value)
            return len(value) >= 4 and bool(odd) and not _DESCRIPTION.fullmatch(value)
    return digits >= 3 or (len(value) >= 6 and digits > 0 and value.isupper())


def _plain_words(text: str, at: int) -> Span | None:
    """Words that end their clause and describe nothing: "sunflower", but not "too short"."""
    found = _WORDS.match(text, at)
    if found is None or len(found[0]) < 4 or not _CLAUSE_ENDS.match(text, found.end()):
        return None
    words = found[0].lower().split()
    if _STOP_WORDS.intersection(words) or _DESCRIPTION.match(found[0]):
        return None
    # "…is causing trouble" goes on as a sentence.
    return None if len(words) > 1 and words[0].endswith("ing") else found.span()
