"""How much of a fact's wording a passage has. It tells a rewording from a neighbouring fact."""

import re
from typing import NamedTuple

from memcheckup.resources.judges.statements import Gold, content
from memcheckup.text.keywords import days, keywords, names
from memcheckup.text.normalize import HAN, is_chinese
from memcheckup.text.segments import WORD
from memcheckup.text.values import find_values

_LISTED = re.compile(rf"({WORD}),? and (?:an? |the )?({WORD})|([{HAN}]{{2}})[和、]([{HAN}]{{2}})")


class Coverage(NamedTuple):
    """All false for a translation, whose words cannot be compared."""

    all_missing: bool = False
    """The passage has none of the fact's keywords."""
    part_missing: bool = False
    """It lacks a name, a day or an item of a list."""
    swapped: bool = False
    """It lacks keywords, has others, and is otherwise worded as the fact is."""


def coverage(passage: str, gold: Gold) -> Coverage:
    if is_chinese(passage) != is_chinese(gold.statement):
        return Coverage()
    have, stated = content(passage), content(gold.statement)
    wanted = {term for word in gold.keywords for term in content(word)}
    held = {
        term for word in gold.keywords if find_values(passage, [word]) for term in content(word)
    }
    missing, ties = wanted - have - held, stated - wanted
    spare = {term for word in keywords(passage) for term in content(word)} - stated
    listed = [item for found in _LISTED.findall(gold.statement) for item in found if item]
    parts = map(content, (*names(gold.statement), *days(gold.statement), *listed))
    return Coverage(
        all_missing=missing == wanted,
        part_missing=any(part and not part & have for part in parts),
        swapped=bool(missing and spare) and ties <= have and len(spare) <= 2 * len(missing),
    )
