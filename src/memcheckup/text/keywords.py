"""The telling words of a statement, for a fact that comes with no value."""

import re
from functools import lru_cache

from memcheckup.text.dates import MONTHS
from memcheckup.text.normalize import HAN, is_chinese
from memcheckup.text.perspective import without_people
from memcheckup.text.relative import DATE
from memcheckup.text.segments import STOP_WORDS, WORD, stem
from memcheckup.text.values import tokens
from memcheckup.weeks import WEEKDAYS

# Words that tie a person to a value. A rewording seldom keeps them, and a near miss often does.
_TIES = (
    "live work like love enjoy prefer hate dislike want need use own take go play call name plan "
    "favourite favorite main usually always often never not no longer currently now every each per "
    "day daily week weekly month monthly year old morning evening night time most least must "
    "cannot get make keep only around used last next before without up out new lot much user "
    "allergic afraid learn study drive speak eat drink visit move start goes got"
)
_TIE_STEMS = frozenset(map(stem, _TIES.split()))
_HAN_TIES = re.compile(
    "最?喜欢|喜爱|偏好|讨厌|害怕|希望|打算|计划|准备|习惯|工作|上班|居住|过敏|毕业|使用|服用|学习|需要"
    "|正在|已经|目前|现在|平时|经常|通常|主要|以前|曾经|[今明去]年|每个?[天周月年]?|[早晚]上|[上下]午"
    "|不?超过|最多|至少|必须|可以|不能|没有|会说|名叫|名字|自己|时候|患有|一[名个位只辆]"
    "|[我的了是在有和与及或对于不很要想爱叫住养吃喝用去把被从给]"
)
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


@lru_cache(maxsize=1 << 12)
def keywords(statement: str) -> tuple[str, ...]:
    """What a respelled statement in the first person is about, the most telling first."""
    dates = [f"{found['d']} {found['m']}" for found in re.finditer(DATE, statement)]
    counted = amounts(re.sub(DATE, " ", statement))
    years = [amount for amount in counted if re.fullmatch(r"(?:19|20)\d\d", amount)]
    sure = [*(a for a in counted if a not in years), *dates, *names(statement)[::-1]]
    plain = re.sub(f"{ARTICLE.pattern}.", " ", statement)
    for found in (*sure, *days(statement), *years):
        plain = re.sub(rf"{re.escape(found)}(?:s\b|(?<=\d)[只条片位名辆台本杯口])?", " | ", plain)
    plain = without_people(plain)
    words = _chinese(plain) if is_chinese(statement) else _english(plain)
    return tuple(dict.fromkeys((*sure, *words, *days(statement), *years)))


def _chinese(text: str) -> list[str]:
    runs = re.findall(f"[{HAN}]+|[a-z]{{2,}}", _HAN_TIES.sub(" ", text))
    runs = [re.sub("^会?[打看坐开学练戴拉弹踢玩听做当]?(?=..)", "", run) for run in reversed(runs)]
    return sorted(runs, key=lambda run: len(run) < 2)


def _english(text: str) -> list[str]:
    """The object comes before the details after it, and "oat" tells more than "milk"."""
    _, _, told = text.rpartition(" is ")
    verb = re.match(r"I (?:\w+ not )?\w+", told)
    told = told[verb.end() :] if verb else told
    parts = re.split(r" (?=(?:in|on|at|for|as|with|when|during|from|before|after) )", told)
    found = []
    for part in (*parts, text):
        marked = re.sub(WORD, lambda word: word[0] if _is_telling(word[0]) else "|", part)
        found += [word for run in reversed(marked.split("|")) for word in re.findall(WORD, run)]
    return found


def _is_telling(word: str) -> bool:
    return not _is_common(word) and stem(word.casefold()) not in _TIE_STEMS


def _is_common(word: str) -> bool:
    bare = word.casefold()
    return bare.partition("'")[0] in STOP_WORDS or bare.endswith("n't")
