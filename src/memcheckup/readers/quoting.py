"""Decides whether the quotation marks in a TSV file quote its cells or are part of their text."""

import re
from collections.abc import Iterable
from itertools import islice

_QUOTED = re.compile(r' *"(?:[^"]|"")*+"')
_ENOUGH = 10_000


def quotes_are_text(header: str, lines: Iterable[str]) -> bool:
    """Whether the file's quotation marks should be read as ordinary characters.

    Many programs write TSV without quoting. If such a file were read as quoted, a message that
    begins with a quotation mark would swallow the rows up to the next one.
    """
    if '"' in header:
        return False
    lead = 0
    for line in islice((line for line in lines if '"' in line), _ENOUGH):
        cells = [cell for cell in line.split("\t") if '"' in cell]
        if line.count("\t") != header.count("\t"):
            lead -= 1  # Part of a row that has a line break in a quoted cell.
        elif not all(map(_QUOTED.fullmatch, cells)):
            lead += 1
        elif any(cell.count('"') > 2 for cell in cells):
            lead -= 1
    return lead > 0
