"""The numbers, names and days in a statement, none of which has a paraphrase."""

import re

from memcheckup.text.dates import MONTHS
from memcheckup.text.normalize import HAN
from memcheckup.text.segments import STOP_WORDS
from memcheckup.text.values import tokens
from memcheckup.weeks import WEEKDAYS

# 一只猫 is "a cat", which no other count contradicts.
ARTICLE = re.compile(r"(?<![\d.])1(?=[只名辆台家位条张款所部套份门]|个(?!月))")
_CALENDAR = frozenset((*MONTHS, *WEEKDAYS))
_NAME = re.compile(rf"(?<![A-Za-z'])[A-Z][^\W{HAN}]*[+#]*(?: [A-Z][^\W{HAN}]*)*")


def amounts(statement: str) -> list[str]:
    """Its numbers with their units, and its clock times."""
    counted = ARTICLE.sub(" ", statement)
    return [counted[t.start : t.end] for t in tokens(counted) if t.amount is not None]


def names(statement: str) -> list[str]:
    """Its runs of capitalized words, less months and weekdays."""
    runs = (
        [
            word
            for word in run.split()
            if word.removesuffix("s") not in _CALENDAR and not _is_common(word)
        ]
        for run in _NAME.findall(statement)
    )
    return [" ".join(run) for run in runs if run]


def days(statement: str) -> list[str]:
    """Its months and weekdays."""
    return [
        word for word in re.findall("[A-Z][a-z]+?(?=s?(?![a-z]))", statement) if word in _CALENDAR
    ]


def _is_common(word: str) -> bool:
    bare = word.casefold()
    return bare.partition("'")[0] in STOP_WORDS or bare.endswith("n't")
