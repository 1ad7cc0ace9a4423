"""Finds the user's own words inside a prompt that was made from a template.

If the template were left in, every question would look like a repeat of the last.
"""

import re
from collections import Counter
from collections.abc import Collection
from itertools import groupby

UNCLEAR = (
    "the trace shows only a prompt made from a template, and not which part of it the user wrote. "
    "Record the user's message as the input of the outermost span."
)
_SPEAKER = r"(?:user|human|customer)(?:'s)?(?:[ _](?:message|query|question|input|says|asks))?"
_NAME = (
    rf"(?:(?:current|new|latest)[ _])?(?:{_SPEAKER}|question|query)"
    r"|(?:当前)?(?:用户的?(?:问题|输入|消息|提问|说)?|问题)"
)
_LABEL = re.compile(
    rf"(?im)(?:^|(?<=\. )|(?<=。))[#* \t]*+(?:(?:{_NAME})(?:\**[:：]\**|$)|<(?:{_NAME})>)\s*+"
)
_CLOSING = re.compile(rf"(?i)</(?:{_NAME})>")
_HEADING = re.compile(r"[#* \t]*+[^\W\d][\w' ]{0,40}[:：]|#+ |</?\w+>")
_OF_MEMORIES = re.compile(r"(?i)memor|context|history|facts|记忆|背景|历史|上下文|已知")
# A line is the template's if most of at least so many different prompts have it.
_ENOUGH = 5
_SHORTEST_LINE = 20


def users_words(prompts: Collection[str]) -> dict[str, str | None]:
    """Map each templated prompt to the user's words in it, or to None if they cannot be found.

    `prompts` are the distinct prompts of one source.
    """
    lines = Counter(line for one in prompts if "\n" in one for line in set(_lines(one)))
    fixed = {
        line
        for line, count in lines.items()
        if 2 * count > len(prompts) >= _ENOUGH
        and (len(line.encode()) >= _SHORTEST_LINE or _HEADING.match(line))
    }
    labelled = {one: words for one in prompts if (words := _after_label(one, fixed))}
    if 2 * len(labelled) > len(prompts):
        return {**labelled}
    return {one: _between(one, fixed) for one in prompts if not fixed.isdisjoint(_lines(one))}


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _after_label(prompt: str, fixed: set[str]) -> str | None:
    """What follows the last label such as `User:`, up to the next part of the template."""
    *before, after = _LABEL.split(prompt)
    if not before:
        return None
    first, *rest = _lines(_CLOSING.sub(r"\n\g<0>", after))
    ends = (at for at, line in enumerate(rest) if line in fixed or _HEADING.match(line))
    end = next(ends, len(rest))
    # With nothing around it, the label is the user's own.
    is_wrapped = before[0].strip() or end < len(rest)
    return "\n".join([first, *rest[:end]]).strip() if is_wrapped else None


def _between(prompt: str, fixed: set[str]) -> str | None:
    """The only part that is neither the template nor a list of memories, if there is one."""
    stretches, above = [], ""
    for is_fixed, lines in groupby(_lines(prompt), fixed.__contains__):
        text = "\n".join(lines).strip()
        if is_fixed:
            above = text.rpartition("\n")[2]
            continue
        is_heading = _HEADING.match(above) or above.endswith((":", "："))
        if is_heading and _OF_MEMORIES.search(above):
            text = text.partition("\n\n")[2]
        stretches += [text.strip()] if text.strip() else []
    return stretches[0] if len(stretches) == 1 else None
