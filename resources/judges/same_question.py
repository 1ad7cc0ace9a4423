"""Whether two differently worded questions ask the same thing."""

import re
from collections.abc import Sequence

from memcheckup.resources.models import Models
from memcheckup.text.normalize import normalize

LEAST_COSINE = 0.85


def wording(text: str) -> str:
    """Equal for texts that differ only in case, width, punctuation or how numbers are spelled."""
    return "".join(re.findall(r"\d(?:[\d\W]*\d)?|[^\W_]|[+#]", normalize(text)))


def same_meaning(pairs: Sequence[tuple[str, str]], models: Models) -> list[bool]:
    a, b = (models.embed([pair[side] for pair in pairs]) for side in (0, 1))
    return [bool(each >= LEAST_COSINE) for each in (a * b).sum(axis=1)]
