"""Finds the user's own words inside a prompt that was made from a template.

If the template were left in, every question would look like a repeat of the last.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from memcheckup.assets.online.traces.scratch import Counts, Scratch, Sorted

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


class Templates:
    """Learns the template of each source of prompts. Pass every prompt to `see`, then `learn`."""

    def __init__(self, scratch: Scratch) -> None:
        self._seen, self._sizes, self._lines = Counts(scratch), Counts(scratch), Counts(scratch)
        self._prompts = Sorted[tuple[str, str]](scratch, lambda pair: pair[:1])
        self._fixed: dict[str, set[str]] = {}
        """The lines of each source's template."""
        self._labelled = Counts(scratch)
        """The sources in which most prompts put a label before the user's words."""

    def see(self, source: str, prompt: str) -> None:
        if (source, prompt) not in self._seen:
            self._seen.add((source, prompt))
            self._sizes.add(source)
            self._prompts.add((source, prompt))
            for line in _telling_lines(prompt):
                self._lines.add((source, line))

    def learn(self) -> None:
        for source, prompt in self._prompts:
            for line in _telling_lines(prompt):
                if line in self._fixed.get(source, ()):
                    continue
                if 2 * self._lines[source, line] > self._sizes[source] >= _ENOUGH:
                    self._fixed.setdefault(source, set()).add(line)
        for prompts in self._prompts.groups():
            labelled = 0
            for source, prompt in prompts:
                labelled += bool(_after_label(prompt, self._fixed.get(source, set())))
            if 2 * labelled > self._sizes[source]:
                self._labelled.add(source)
        self._prompts.clear()

    def users_words(self, source: str, prompt: str) -> str | None:
        """All of the prompt if it is from no template, and None if the words cannot be found."""
        fixed = self._fixed.get(source, set())
        if source in self._labelled:
            return _after_label(prompt, fixed) or prompt
        return prompt if fixed.isdisjoint(_lines(prompt)) else _between(prompt, fixed)


def _telling_lines(prompt: str) -> Iterable[str]:
    """The distinct lines that could show a template."""
    lines = set(_lines(prompt)) if "\n" in prompt else ()
    return (
        one
        for one in lines
        if len(one.encode(errors="replace")) >= _SHORTEST_LINE or _HEADING.match(one)
    )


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
