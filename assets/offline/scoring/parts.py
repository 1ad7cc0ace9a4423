"""A result that is as long as several takes up several ranks, so joining results gains nothing.

A turn or a stored memory that the result quotes takes one rank. Other text takes one for each full
50 tokens, or for each median length of the user's turns that state facts, if that is more. Text
that states facts from different turns takes one for each sentence, and at least one for every two
such turns. NDCG, MRR and precision stop at rank K, but recall counts the whole context.
"""

import re
import statistics
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Protocol

from memcheckup.context import count_tokens
from memcheckup.contract import Memory
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.schema.suite import User
from memcheckup.text.segments import sentences

# In tokens. A wordy memory about one thing stays under twice this, and so keeps one rank.
_LEAST_RANK = 50
# In tokens. A shorter turn, such as "Yes.", can be inside any text by chance.
_TELLING = 3
# One rank may merge what this many turns told.
_MERGED = 2
_SENTENCE_ENDS = re.compile(r"[;；|]")
_WORD = re.compile(r"[A-Za-z]+|[^\W\d_]")


class Judged(Protocol):
    text: str
    states: list[str]
    unsure: list[str]


class Splitter:
    """It knows one user's turns and stored memories, each of which is one rank's worth."""

    def __init__(self, user: User, stored: Iterable[Memory] = ()) -> None:
        self._user = user
        self._turns = _longest_first(turn.text for turn in user.turns.values())
        self._whole = _longest_first(
            memory.text
            for memory in stored
            if "\n" not in memory.text.strip() and count_tokens(memory.text) < 2 * self._rank
        )

    @cached_property
    def _rank(self) -> int:
        """The tokens of other text that take up one rank."""
        stating = {turn for fact in self._user.facts.values() for turn in fact.turns}
        sizes = [count_tokens(self._user.turns[turn].text) for turn in stating]
        return max(_LEAST_RANK, int(statistics.median(sizes or [0])))

    def quoted(self, text: str) -> list[str]:
        """The turns that stand in the text, in order."""
        return [piece for piece, known in _cut(text, self._turns) if known]

    def parts(self, text: str, facts: Collection[str]) -> list[str]:
        """The text, which states these facts, as one part for each rank that it takes up."""
        text = text.strip()
        if any(text in turn for turn in self._turns):
            return [text]
        joined = not self._told_together(facts)
        by_turn, parts = _cut(text, self._turns), list[str]()
        for rest, is_turn in by_turn:
            if is_turn:
                parts.append(rest)
                continue
            for piece, is_stored in _cut(rest, self._whole):
                # A stored memory may itself be several that were joined as they were written.
                found = self._by_length(piece, joined)
                parts += [piece] if is_stored and len(found) < 2 else found
        parts = parts or [text]
        if joined and len(by_turn) == 1:
            # However it is punctuated, a list of facts that were told apart is not one memory.
            told = {self._user.facts[fact].turns[0] for fact in facts}
            parts = [*[""] * (len(told) // _MERGED - len(parts)), *parts]
        return parts

    def covers(self, judge: GoldJudge, result: Judged, needs: Collection[str]) -> list[list[str]]:
        """For a result that takes up several ranks, the needed facts first stated at each. One
        that no part states by itself is known only at the end. Raises `JudgeFault`."""
        parts = self.parts(result.text, set(result.states).difference(result.unsure))
        if len(parts) == 1:
            return []
        left = {*result.states, *result.unsure}.intersection(needs)
        found: list[list[str]] = [[] for _ in parts]
        for at, part in enumerate(parts[:-1]):
            if left and part:
                [stated] = judge.judge([part])
                found[at] = sorted(left & (stated.facts | stated.unsure))
                left.difference_update(found[at])
        found[-1] = sorted(left)
        return found

    def _told_together(self, facts: Collection[str]) -> bool:
        turns = [set(self._user.facts[fact].turns) for fact in facts]
        return len(turns) < 2 or bool(set.intersection(*turns))

    def _by_length(self, text: str, joined: bool) -> list[str]:
        """What is too short for a rank, as a date or a speaker's name is, takes up none."""
        parts, held, size = list[str](), list[str](), 0
        for sentence in _sentences(text):
            held.append(sentence)
            size += count_tokens(sentence)
            if ranks := max(size // self._rank, joined and _is_statement(sentence)):
                parts += [*[""] * (ranks - 1), " ".join(held)]
                held, size = [], 0 if joined else size % self._rank
        if parts and held:
            parts[-1] = " ".join([parts[-1], *held])
        return parts


def _longest_first(texts: Iterable[str]) -> list[str]:
    return sorted({text.strip() for text in texts} - {""}, key=lambda text: (-len(text), text))


def _cut(whole: str, known: Iterable[str]) -> list[tuple[str, bool]]:
    """The pieces of a text, each with whether it is one of the known texts."""
    cut = [(whole, False)]
    for text in (text for text in known if text in whole):
        pattern = re.escape(text)
        if count_tokens(text) < _TELLING:
            pattern = rf"(?m)(?:^|(?<=[:：\]*-] )|(?<=：)){pattern}$"
        before, cut = cut, []
        for piece, done in before:
            first, *others = [piece] if done else re.split(pattern, piece)
            cut.append((first, done))
            for other in others:
                cut += [(text, True), (other, False)]
    return cut


def _sentences(text: str) -> Iterator[str]:
    for clause in _SENTENCE_ENDS.split(text):
        yield from (sentence.strip() for sentence in sentences(clause) if sentence.strip())


def _is_statement(sentence: str) -> bool:
    return len(_WORD.findall(sentence)) > 1 and not sentence.endswith((":", "：", "]"))
