"""Retention and recall of a sound system on builtin:core, as its memories are reworded.

The system holds one memory for each valid fact, cites no turns, and finds just those that a query
needs. So every point under 100% is the judge's loss.
"""

import re
from collections.abc import Callable
from pathlib import Path

import cn2an
from judges_common import arguments, own_rows

from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge, Text
from memcheckup.suites import read_suite
from memcheckup.suites.model import Fact, User
from memcheckup.suites.source import find_suite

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


def _turn(user: User, fact: Fact) -> str:
    return user.turns[fact.turns[0]].text


def main() -> None:
    free: dict[tuple[str, str], str] = {
        (row["user"], row["fact"]): row["memory"]
        for language in ("en", "zh")
        for row in own_rows(f"core_rewordings_{language}.tsv")
        if row["label"] == "1"
    }
    ways: dict[str, Callable[[User, Fact], str | None]] = {
        "turn": _turn,
        "turn, third person": lambda u, f: third_person(_turn(u, f)),
        "turn, other numerals": lambda u, f: other_numerals(_turn(u, f), u.language),
        "turn, both": lambda u, f: other_numerals(third_person(_turn(u, f)), u.language),
        "statement": lambda u, f: f.statement,
        "statement, other numerals": lambda u, f: other_numerals(f.statement, u.language),
        "free": lambda u, f: free.get((u.id, f.id)),
    }
    args = arguments(__doc__, ["mechanical", "free"])
    users = read_suite(find_suite("builtin:core", Path())).users
    judges = {user.id: GoldJudge(user, FactMatcher(args.models)) for user in users}
    for name, reword in ways.items():
        for language in ("en", "zh") if (name == "free") == (args.set == "free") else ():
            kept, recalls = [], []
            for user in (user for user in users if user.language == language):
                texts = {f.id: t for f in user.facts.values() if f.valid and (t := reword(user, f))}
                judged = judges[user.id].judge([Text(text) for text in texts.values()])
                states = {fact: stated.facts for fact, stated in zip(texts, judged, strict=True)}
                for fact, text in texts.items():
                    kept.append(any(fact in facts for facts in states.values()))
                    if args.errors and not kept[-1]:
                        print(repr(text), repr(user.facts[fact].statement))
                for query in user.queries:
                    if needs := query.needs.keys() & texts.keys():
                        covered = {fact for need in needs for fact in states[need]}
                        recalls.append(len(needs & covered) / len(needs))
            print(
                f"{name}, {language}: retention {sum(kept) / len(kept):.1%} of {len(kept)} facts, "
                f"recall {sum(recalls) / len(recalls):.1%} on {len(recalls)} queries",
                flush=True,
            )
    print(f"NLI pairs: {args.models.nli_pairs}")


if __name__ == "__main__":
    main()
