"""Which of one user's gold facts a memory states.

The suite's own labels decide for the turns that a memory quotes word for word. The fact matcher
decides the rest.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from memcheckup.resources.judges.facts import FactMatcher, Rejection
from memcheckup.resources.judges.quotes import TELLING_BYTES, Quotes, key
from memcheckup.suites.model import User
from memcheckup.text.cues import looks_back

REVISION = 4
"""Raised whenever a change can alter a verdict."""

_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d(?:t?\d\d:\d\d(?::[\d.]+)?(?:z|[+-]\d\d:\d\d)?)?")
_ROLES = ("assistant", "user", "用户", "助手")


@dataclass(frozen=True)
class Text:
    """What is judged: a memory's text, and the turn ids that it cites."""

    text: str
    sources: tuple[str, ...] = ()
    cut: bool = False


@dataclass(frozen=True)
class Stated:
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
        self._judged: dict[Text, Stated] = {}

    def judge(self, texts: Sequence[Text]) -> list[Stated]:
        open_texts = []
        for text in dict.fromkeys(texts):
            if text not in self._judged:
                if (stated := self._without_a_model(text) or self._cut_short(text)) is None:
                    open_texts.append(text)
                else:
                    self._judged[text] = stated
        if open_texts and self._quotes:
            self._by_facts(open_texts, self._quotes)
        elif open_texts:
            self._by_turns(open_texts)
        return [self._less_the_past(text.text, self._judged[text]) for text in texts]

    def is_verbatim(self, text: str) -> bool:
        """Whether the text is only this user's turns, with speakers and dates at most."""
        return self._only_labels(self._quoted(key(text))[1])

    def _less_the_past(self, text: str, stated: Stated) -> Stated:
        """A memory that looks back on a replaced evidence turn does not state it."""
        turns = [self._user.facts[fact] for fact in stated.facts if self._by_evidence]
        past = {f.id for f in turns if not (f.valid or f.value or looks_back(f.statement))}
        if not past or not looks_back(text):
            return stated
        return Stated(stated.facts - past, stated.judge, stated.past | past)

    def _without_a_model(self, text: Text) -> Stated | None:
        if not text.text.strip() or not self._user.facts:
            return Stated(frozenset(), None)
        if self._by_evidence and len(text.sources) == 1 and not text.cut:
            [source] = text.sources
            if turn := self._user.turns.get(source):
                rest = key(text.text).replace(key(turn.text), "\n", 1)
                facts = self._contained(rest) | ({source} & self._user.facts.keys())
                return Stated(frozenset(facts), "source")
        turns, rest = self._quoted(key(text.text))
        if self._only_labels(rest):
            return Stated(frozenset(f for turn in turns for f in self._facts_of[turn]), "verbatim")
        return None

    def _cut_short(self, text: Text) -> Stated | None:
        """Whole turns, one to a line, and then part of one. Only that part is in doubt."""
        lines, _, last = text.text.rpartition("\n")
        if not (text.cut and lines and self.is_verbatim(lines)):
            return None
        begun = key(last.partition(":")[2])
        if not any(turn.startswith(begun) for turn in self._longest_first):
            return None
        whole, part = self.judge([Text(lines), Text(last, text.sources, cut=True)])
        judge = part.judge if part.facts - whole.facts else whole.judge
        return Stated(whole.facts | part.facts, judge, whole.past - part.facts)

    def _by_facts(self, texts: Sequence[Text], quotes: Quotes) -> None:
        facts, names = list(self._user.facts.values()), self._user.names
        outdated = [fact for fact in facts if not fact.valid]
        quoted = [quotes.find(text.text) for text in texts]
        rests = [quote.rest for quote in quoted]
        found = [dict.fromkeys(quote.facts, "verbatim") for quote in quoted]
        for (at, fact_id), match in self._matcher.match(rests, facts, names).items():
            if fact_id not in quoted[at].disowned:
                found[at].setdefault(fact_id, match.judge)
        past = [{fact.id for fact in outdated} & quote.disowned for quote in quoted]
        for at, fact_id in self._matcher.past(rests, outdated, names):
            past[at].add(fact_id)
        for text, judges, former in zip(texts, found, past, strict=True):
            self._judged[text] = _stated(judges, former - judges.keys())

    def _by_turns(self, texts: Sequence[Text]) -> None:
        # In an evidence set a memory that cites turns is about those turns, and no others.
        cited = [set(text.sources) & self._user.turns.keys() for text in texts]
        facts = list(self._user.facts.values())
        if all(cited):
            facts = [fact for fact in facts if any(fact.id in turns for turns in cited)]
        matches = self._matcher.match([text.text for text in texts], facts, self._user.names)
        found: list[dict[str, str]] = [{} for _ in texts]
        for (at, fact_id), match in matches.items():
            if not cited[at] or fact_id in cited[at]:
                found[at][fact_id] = match.judge
        for text, judges in zip(texts, found, strict=True):
            judges |= dict.fromkeys(self._contained(key(text.text)), "verbatim")
            self._judged[text] = _stated(judges, set())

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


def _stated(judges: dict[str, str], past: set[str]) -> Stated:
    judge = ", ".join(sorted(set(judges.values()))) or "matcher"
    return Stated(frozenset(judges), judge, frozenset(past))
