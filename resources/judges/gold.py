"""Which of one user's gold facts a memory states.

The suite's own labels decide for a memory that is nothing but turns, word for word. The fact
matcher decides the rest.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.suites.model import User

REVISION = 1
_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d(?:t?\d\d:\d\d(?::[\d.]+)?(?:z|[+-]\d\d:\d\d)?)?")
_ROLES = ("assistant", "user", "用户", "助手")
# A shorter turn, such as "Me too!", can stand inside an unrelated memory by chance.
_TELLING_BYTES = 20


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


def key(text: str) -> str:
    """The text without case, width or spaces. Punctuation stays: 3.5 is not 35."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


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
        self._judged: dict[Text, Stated] = {}

    def judge(self, texts: Sequence[Text]) -> list[Stated]:
        open_texts = []
        for text in dict.fromkeys(texts):
            if text not in self._judged:
                if (stated := self._without_a_model(text)) is None:
                    open_texts.append(text)
                else:
                    self._judged[text] = stated
        if open_texts:
            self._with_the_matcher(open_texts)
        return [self._judged[text] for text in texts]

    def is_verbatim(self, text: str) -> bool:
        """Whether the text is only this user's turns, with speakers and dates at most."""
        return self._only_labels(self._quoted(key(text))[1])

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

    def _with_the_matcher(self, texts: Sequence[Text]) -> None:
        # In an evidence set a memory that cites turns is about those turns, and no others.
        cited = [set(text.sources) & self._user.turns.keys() for text in texts]
        facts = list(self._user.facts.values())
        if self._by_evidence and all(cited):
            facts = [fact for fact in facts if any(fact.id in turns for turns in cited)]
        matches = self._matcher.match([text.text for text in texts], facts, self._user.names)
        found: list[dict[str, str]] = [{} for _ in texts]
        for (at, fact_id), match in matches.items():
            if not self._by_evidence or not cited[at] or fact_id in cited[at]:
                found[at][fact_id] = match.judge
        for text, judges in zip(texts, found, strict=True):
            if self._by_evidence:
                judges |= dict.fromkeys(self._contained(key(text.text)), "verbatim")
            judge = ", ".join(sorted(set(judges.values()))) or "matcher"
            self._judged[text] = Stated(frozenset(judges), judge)

    def _contained(self, text: str) -> set[str]:
        telling = [turn for turn in self._quoted(text)[0] if len(turn.encode()) >= _TELLING_BYTES]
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
