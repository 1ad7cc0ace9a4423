"""The Chinese catalogue against the source. `make catalogue` brings them level."""

import re
import runpy
from string import Formatter

from paths import TOP

TOOL = runpy.run_path(str(TOP / "docs/catalogue.py"))
ENTRIES = [entry for entry in TOOL["read"]() if entry.id]


def last(text):
    """The plural, where there is one."""
    return text if isinstance(text, str) else text[-1]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(last(text)) if name is not None}


def test_nothing_is_missing_and_nothing_is_left_over():
    translated = {entry.id for entry in ENTRIES if last(entry.string) and not entry.fuzzy}
    assert translated == TOOL["used"]()


def test_a_translation_has_the_same_fields_and_chinese_punctuation():
    assert [entry.id for entry in ENTRIES if fields(entry.id) != fields(entry.string)] == []
    half_width = re.compile(r"[一-鿿][,;:?(]|[一-鿿]\.( |$)")
    assert [entry.id for entry in ENTRIES if half_width.search(last(entry.string))] == []
