"""Reading the manual, whose examples the tests run."""

import re

from paths import TOP


def section(page, heading):
    """The text under a heading, up to the next heading of the same or a higher level."""
    text = (TOP / "docs" / page).read_text("utf-8")
    found = re.search(rf"^(#+) {re.escape(heading)}\n", text, re.MULTILINE)
    end = rf"^#{{1,{len(found[1])}}} "
    return re.split(end, text[found.end() :], maxsplit=1, flags=re.MULTILINE)[0]
