"""Which of one user's gold facts a memory states.

The suite's own labels decide for the turns that a memory quotes word for word. The fact matcher
decides the rest.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from memcheckup.resources.judges.facts import FactMatcher, Finding, Rejection
from memcheckup.resources.judges.quotes import TELLING_BYTES, Quoted, Quotes, key
from memcheckup.schema.suite import User

REVISION = 5
"""Raised whenever a change can alter a verdict."""

_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d(?:t?\d\d:\d\d(?::[\d.]+)?(?:z|[+-]\d\d:\d\d)?)?")
_ROLES = ("assistant", "user", "用户", "助手")


@dataclass(frozen=True)
class Stated:
    """The gold facts that one text states as true now."""

    facts: frozenset[str]
    judge: str | None
    past: frozenset[str] = frozenset()
    """The replaced or withdrawn facts that the text gives as past. None of them is in `facts`."""
    unsure: frozenset[str] = frozenset()
    """The facts on which the judge is unsure. Its best guess is yes for those in `facts`."""
    margins: Mapping[str, float] = field(default_factory=dict)
    """The log odds of each fact that was close enough to be weighed, stated or not."""
    rejected: Mapping[str, Rejection] = field(default_factory=dict)
    """Why each of those is not in `facts`."""


class GoldJudge:
    """Judges texts against one user's gold facts, and remembers each verdict."""

    def __init__(self, user: User, matcher: FactMatcher) -> None:
        self._user, self._matcher = user, matcher
        self._by_evidence = any(fact.value is None for fact in user.facts.values())
        self._facts_of: dict[str, set[str]] = {key(t.text): set() for t in user.turns.values()}
        for fact in user.facts.values():
            for turn in fact.turns:
                self._facts_of[key(user.turns[turn].text)].add(fact.id)
        self._longest_first = sorted(filter(None, self._facts_of), key=len, reverse=True)
        labels = {key(turn.speaker) for turn in user.turns.values()} | set(_ROLES)
        self._labels = re.compile("|".join(map(re.escape, sorted(labels, key=len, reverse=True))))
        self._quotes = None if self._by_evidence else Quotes(user)
        self._judged: dict[str, Stated] = {}

    def judge(self, texts: Sequence[str]) -> list[Stated]:
        """A verdict rests on the text alone. What a memory cites neither earns nor costs it."""
        unread = []
        for text in dict.fromkeys(texts):
            if text not in self._judged:
                if (stated := self._verbatim(text) or self._cut_short(text)) is None:
                    unread.append(text)
                else:
                    self._judged[text] = stated
        if unread:
            self._judged.update(zip(unread, self._read(unread), strict=True))
        return [self._judged[text] for text in texts]

    def is_verbatim(self, text: str) -> bool:
        """Whether the text is only this user's turns, with speakers and dates at most."""
        return self._only_labels(self._quoted(key(text))[1])

    def _verbatim(self, text: str) -> Stated | None:
        if not text.strip() or not self._user.facts:
            return Stated(frozenset(), None)
        turns, rest = self._quoted(key(text))
        if self._only_labels(rest):
            return Stated(frozenset(f for turn in turns for f in self._facts_of[turn]), "verbatim")
        return None

    def _cut_short(self, text: str) -> Stated | None:
        """Whole turns, one to a line, and then part of one. Only that part is in doubt."""
        lines, _, last = text.rpartition("\n")
        if not (lines and self.is_verbatim(lines)):
            return None
        begun = key(last.partition(":")[2])
        if not any(turn.startswith(begun) for turn in self._longest_first):
            return None
        whole, part = self.judge([lines, last])
        return Stated(
            whole.facts | part.facts,
            part.judge if part.facts - whole.facts else whole.judge,
            part.past - whole.facts,
            part.unsure - whole.facts,
            {fact: margin for fact, margin in part.margins.items() if fact not in whole.facts},
            {fact: why for fact, why in part.rejected.items() if fact not in whole.facts},
        )

    def _read(self, texts: Sequence[str]) -> list[Stated]:
        quoted = [self._quotations(text) for text in texts]
        found: list[dict[str, Finding]] = [{} for _ in texts]
        weighed = self._matcher.weigh(
            [quote.rest for quote in quoted],
            list(self._user.facts.values()),
            self._user.names,
            {name: turn.text for name, turn in self._user.turns.items()},
        )
        for (at, fact), finding in weighed.items():
            found[at][fact] = finding
        for own, quote in zip(found, quoted, strict=True):
            own |= dict.fromkeys(quote.disowned, Finding(-math.inf, "verbatim", "given as past"))
            own |= dict.fromkeys(quote.facts, Finding(math.inf, "verbatim"))
        return [self._stated(own) for own in found]

    def _quotations(self, text: str) -> Quoted:
        if self._quotes:
            return self._quotes.find(text)
        return Quoted(frozenset(self._contained(key(text))), frozenset(), text)

    def _stated(self, found: Mapping[str, Finding]) -> Stated:
        matcher = self._matcher
        facts = frozenset(fact for fact, it in found.items() if it.margin > matcher.threshold)
        rejected = {fact: it.rejection for fact, it in found.items() if fact not in facts}
        past = {fact for fact, why in rejected.items() if why == "given as past"}
        return Stated(
            facts,
            ", ".join(sorted({found[fact].judge for fact in facts})) or "matcher",
            frozenset(fact for fact in past if not self._user.facts[fact].valid),
            frozenset(fact for fact, it in found.items() if matcher.is_unsure(it)),
            {fact: round(it.margin, 1) for fact, it in found.items() if math.isfinite(it.margin)},
            rejected,
        )

    def _contained(self, text: str) -> set[str]:
        telling = [turn for turn in self._quoted(text)[0] if len(turn.encode()) >= TELLING_BYTES]
        return {fact for turn in telling for fact in self._facts_of[turn]}

    def _quoted(self, text: str) -> tuple[list[str], str]:
        """The turns that stand in the text, and what is left without them."""
        turns = []
        for turn in self._longest_first:
            if turn in text:
                turns.append(turn)
                text = text.replace(turn, "\n")
        return turns, text

    def _only_labels(self, rest: str) -> bool:
        return not any(char.isalnum() for char in self._labels.sub("", _DATE.sub("", rest)))
