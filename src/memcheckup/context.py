"""Builds an agent's context from search results: the first K, cut at the token budget."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from memcheckup.contract import Memory

# An estimate that needs no tokenizer, so that it is the same for every system and agent.
# It takes in the space before a token, which halves the time that a search is charged for.
_TOKEN = re.compile(r"\s*+(?:[A-Za-z]{1,6}+|\d{1,3}+|\S)")


def count_tokens(text: str) -> int:
    """Estimate the tokens in a text.

    Each of these counts as one: up to six Latin letters of a word, up to three digits, and any
    other visible character.
    """
    return len(_TOKEN.findall(text.rstrip()))


@dataclass(frozen=True)
class Note:
    """One memory as the agent reads it: the text, its date, and whether it is outdated."""

    text: str
    day: date | None = None
    outdated: bool = False

    @property
    def line(self) -> str:
        """The note on one line, as in "[2024-05-01, no longer true] Lives in Leeds"."""
        marks = [self.day.isoformat()] if self.day else []
        marks += ["no longer true"] if self.outdated else []
        text = " ".join(self.text.split())
        return f"[{', '.join(marks)}] {text}" if marks else text


@dataclass(frozen=True)
class ContextItem:
    """A search result, and the part of its text that fitted in the context."""

    memory: Memory
    text: str
    tokens: int

    @property
    def cut(self) -> bool:
        """Whether the token budget cut the text short."""
        return self.text != self.memory.text

    @property
    def note(self) -> Note:
        created = self.memory.created_at
        return Note(self.text, created.date() if created else None, is_retired(self.memory))


def is_retired(memory: Memory) -> bool:
    """Whether the system marks this memory as no longer true."""
    return memory.retired_at is not None or memory.superseded_by is not None


def assemble(results: Sequence[Memory], k: int, token_budget: int) -> list[ContextItem]:
    """Keep the first `k` results, and cut their text where the budget runs out."""
    entries = []
    left = token_budget
    for memory in results[:k]:
        if left == 0:
            break
        whole = memory.text.rstrip()
        rest, tokens = _TOKEN.subn("", whole, left)
        text = whole[: -len(rest)] if rest else memory.text
        entries.append(ContextItem(memory, text, tokens))
        left -= tokens
    return entries
