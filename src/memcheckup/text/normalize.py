"""One spelling for text that means the same, in English and Chinese."""

import re
import unicodedata
from functools import lru_cache

from memcheckup.text.dates import respell_dates
from memcheckup.text.numerals import to_digits
from memcheckup.text.units import respell_units

HAN = "\u3400-\u9fff"
# Case-blind patterns take the Turkish i for an ASCII one, though it folds to something else.
_MARKS = str.maketrans("‘’`“”「」『』‐‑–−İı", '\'\'\'""""""----Ii', "\u200b\u200c\u200d\ufeff")


@lru_cache(maxsize=1 << 16)
def respell(text: str) -> str:
    """`normalize` with the case kept, which a model reads better and which shows names."""
    # NFKC would turn a Chinese comma between two numbers into a thousands separator.
    text = re.sub(r"(?<=\d)，(?=\d)", ", ", text)
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_MARKS).split())
    text = respell_units(respell_dates(to_digits(text)))
    return re.sub(r" (?=[,;:!?。、)]|\.(?!\d)|-[a-z])", "", text).strip()


def normalize(text: str) -> str:
    """Width, case, quotes, spaces, numbers, dates, clock times and units in one spelling."""
    return respell(text).casefold()


@lru_cache(maxsize=1 << 16)
def squash(text: str) -> str:
    """Only the letters and digits, for telling whether two texts are the same word for word."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def is_chinese(text: str) -> bool:
    """Whether Chinese characters outnumber the words in Latin letters."""
    return len(re.findall(f"[{HAN}]", text)) > len(re.findall("[A-Za-z]+", text))
