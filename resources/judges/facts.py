"""Whether a memory states a gold fact as true now.

Cosine and shared words find the passages worth reading, and the fitted model decides. Where the
fact has a successor, the two compete: a text seldom gives both as current.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from memcheckup.resources.judges import evidence, passages
from memcheckup.resources.judges.certainty import ROOM, UNLIKELY, is_unsure
from memcheckup.resources.judges.scores import Case, score
from memcheckup.resources.models.local import CONTRADICTION, Models
from memcheckup.schema.suite import Fact
from memcheckup.text.alignment import aligned, plain
from memcheckup.text.cues import is_tagged_past
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.perspective import romanized
from memcheckup.text.values import disagree, has_value

REVISION = 5
"""Raised whenever a change can alter a verdict."""

_WORTH_READING = 0.5
"""Cosine, plus `_FOR_WORDS` of the share of the fact's words. Few true pairs fall below it."""
_FOR_WORDS = 0.5
_TRANSLATED_SHARE = 0.5
"""A translation has none of the fact's words, and is given this share of them."""
_MOST_PASSAGES = 3
_MOST_TURNS = 3
_BOTH_CURRENT = -3.0
"""The log odds, before a text is read, that it gives a fact and its successor as both true."""
_WITNESSED = 3.0
"""A second witness is asked below this margin, and adds at most as much."""
_TAGGED = -3.0
"""The highest margin of a passage that is tagged as outdated: a sure no."""
_SURE = 20.0
_CONTRADICTED = 0.5
_PAST = 2
_THE_USER = re.compile(r"^(?:(?i:the )?[Uu]ser\b|该?用户)")

Key = tuple[int, str]
"""A text's index and a fact's id."""
Rejection = Literal["given as past", "another value", "says something else"]


@dataclass(frozen=True)
class Finding:
    """How far one text states one fact, and which judge said so."""

    margin: float
    """Log odds, which are infinite where no model had a say."""
    judge: str
    rejection: Rejection = "says something else"
    """Why the text does not state the fact, if it does not."""


class FactMatcher:
    """Weighs texts against gold facts. A margin above `threshold` means that one is stated."""

    def __init__(self, models: Models, threshold: float = 0.0) -> None:
        self._models, self.threshold = models, threshold

    def is_unsure(self, finding: Finding) -> bool:
        return is_unsure(finding.margin, self.threshold)

    def weigh(
        self,
        texts: Sequence[str],
        facts: Sequence[Fact],
        names: Sequence[str],
        dialogue: Mapping[str, str] | None = None,
    ) -> dict[Key, Finding]:
        """The pairs that were close enough to be read. No verdict depends on the other texts.

        `dialogue` has the user's turns by id. A fact whose value is None is one of them, and one
        whose value is "" has only its statement.
        """
        stated, dialogue = [fact for fact in facts if fact.value is not None], dialogue or {}
        candidates = list(self.candidates(texts, stated, names))
        found = self.read(candidates, names)
        found |= self._with_their_turns(candidates, found, names, dialogue)
        turns = [fact for fact in facts if fact.value is None]
        retold = evidence.margins(self._models, texts, turns, names, list(dialogue.values()))
        return _one_of_each_change(texts, found, stated) | self._less_the_past(texts, turns, retold)

    def candidates(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str]
    ) -> Iterator[tuple[Key, str, Fact]]:
        """Each passage that holds a fact's value or is close to it."""
        own = [passages.parts(text) for text in texts] if facts else []
        if not any(own):
            return
        topics = [_topic(fact.statement, names) for fact in facts]
        said = [_topic(part, names) for parts in own for part in parts]
        cosines = iter(self._models.embed(said) @ self._models.embed(topics).T)
        for at, parts in enumerate(own):
            near = [next(cosines) for _ in parts]
            for column, (fact, topic) in enumerate(zip(facts, topics, strict=True)):
                closeness = [
                    row[column] + _FOR_WORDS * _share(topic, part) + has_value(part, fact.spellings)
                    for part, row in zip(parts, near, strict=True)
                ]
                for passage in _closest(parts, closeness):
                    yield (at, fact.id), passage, fact

    def read(
        self, candidates: Sequence[tuple[Key, str, Fact]], names: Sequence[str]
    ) -> dict[Key, Finding]:
        """The best passage's finding for each key. The model is faster on many at once."""
        found = {
            key: Finding(math.inf, "exact")
            for key, passage, fact in candidates
            if same_words(passage, fact.statement)
        }
        asked = [(key, text, fact) for key, text, fact in candidates if key not in found]
        cases = [case(text, fact, names) for _, text, fact in asked]
        scores = score(self._models, "fact", cases)
        for (key, text, fact), own, given in zip(asked, cases, scores, strict=True):
            margin, rejection = given.margin, _rejection(own, given.other)
            if margin > _TAGGED and _is_marked_outdated(text, fact):
                margin, rejection = _TAGGED, "given as past"
            if _rules_out(text, fact):
                margin = min(margin, UNLIKELY)
            if key not in found or margin > found[key].margin:
                found[key] = Finding(margin, "nli", rejection)
        return found

    def _with_their_turns(
        self,
        candidates: Sequence[tuple[Key, str, Fact]],
        found: Mapping[Key, Finding],
        names: Sequence[str],
        dialogue: Mapping[str, str],
    ) -> dict[Key, Finding]:
        """An extractor follows the user's words and not the gold's. So a text in doubt gains if it
        has the fact's value and retells a turn that states the fact. A sure no stays."""
        asked = [
            (key, evidence.case(text, names[0] if names else "user", dialogue[turn]))
            for key, text, fact in candidates
            if -ROOM < found[key].margin < _WITNESSED and found[key].rejection != "given as past"
            if has_value(aligned(text, fact.statement)[0], fact.spellings)
            if not _rules_out(text, fact)
            for turn in fact.turns[:_MOST_TURNS]
            if turn in dialogue
        ]
        gains: dict[Key, float] = {}
        scores = score(self._models, "retelling", [own for _, own in asked])
        for (key, _), given in zip(asked, scores, strict=True):
            gains[key] = max(gains.get(key, 0), min(given.margin, _WITNESSED))
        return {key: replace(found[key], margin=found[key].margin + gains[key]) for key in gains}

    def _less_the_past(
        self, texts: Sequence[str], turns: Sequence[Fact], retold: Mapping[Key, float]
    ) -> dict[Key, Finding]:
        """A memory that looks back on a replaced turn retells it, and does not state it."""
        found = {
            key: Finding(margin, "exact" if margin == math.inf else "nli")
            for key, margin in retold.items()
        }
        old = {turn.id: turn for turn in turns if not turn.valid}
        asked = [key for key in found if key[1] in old and found[key].margin > self.threshold]
        cases = [case(passages.ends(texts[at]), old[turn], ()) for at, turn in asked]
        for key, given in zip(asked, score(self._models, "fact", cases), strict=True):
            if given.margin < 0 and given.other == _PAST:
                found[key] = Finding(given.margin, "nli", "given as past")
        return found

    def contradicts(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Whether each pair of near-identical texts says different things."""
        # Sorted, so that the verdict does not depend on which of the two came first.
        spelled = [sorted(map(plain, pair)) for pair in pairs]
        verdicts = {(a, b): disagree(a, b) for a, b in spelled}
        asked = [(a, b) for a, b in verdicts if not verdicts[a, b] and squash(a) != squash(b)]
        for pair, row in zip(asked, self._models.entail(asked), strict=True):
            verdicts[pair] = bool(row[CONTRADICTION] > _CONTRADICTED)
        return [verdicts[a, b] for a, b in spelled]


def case(passage: str, fact: Fact, names: Sequence[str]) -> Case:
    """A fact about "the user" is given the user's name, so that it is nobody else's."""
    text, gold = aligned(passage, fact.statement, fact.spellings)
    translated = is_chinese(text) != is_chinese(gold)
    signs = {
        "shared words": 0 if translated else passages.share(passages.words(gold), text),
        "translated": translated,
    }
    if len(names) == 1 and not _THE_USER.match(names[0]):
        name = names[0]
        if translated and name not in aligned(text, name)[0]:
            name = next(iter(romanized(name)), name)
        text, gold = aligned(text, _THE_USER.sub(lambda _: name, gold))
    return Case((text, gold), signs)


def same_words(passage: str, statement: str) -> bool:
    return plain(passage).rstrip(".。!").casefold() == plain(statement).rstrip(".。!").casefold()


def _is_marked_outdated(passage: str, fact: Fact) -> bool:
    """Each sentence on the fact begins or ends with a tag such as "[outdated]"."""
    parts = passages.parts(passage)
    own = [part for part in parts if has_value(part, fact.spellings)] or parts
    return all(map(is_tagged_past, own))


def _rules_out(passage: str, fact: Fact) -> bool:
    """It only asks, or has another number in the value's place, which only a sum could mend."""
    return all(part.endswith(("?", "？")) for part in passages.parts(passage)) or (
        disagree(passage, fact.value or "") and not has_value(passage, fact.spellings)
    )


def _rejection(own: Case, other: int) -> Rejection:
    if other == _PAST:
        return "given as past"
    return "another value" if disagree(*own.pair) else "says something else"


def _topic(text: str, names: Sequence[str]) -> str:
    for name in names:
        text = text.removeprefix(name).removeprefix(name.partition(" ")[0]) or text
    return passages.topic(plain(text))


def _share(topic: str, part: str) -> float:
    if is_chinese(topic) != is_chinese(part):
        return _TRANSLATED_SHARE
    return passages.share(passages.words(topic), part)


def _closest(parts: Sequence[str], closeness: Sequence[float]) -> Iterator[str]:
    read: list[range] = []
    for at in sorted(range(len(parts)), key=lambda at: -closeness[at]):
        if closeness[at] < _WORTH_READING or len(read) == _MOST_PASSAGES:
            return
        if not any(at in places for places in read):
            read.append(passages.around(parts, at))
            yield passages.joined([parts[place] for place in read[-1]])


def _one_of_each_change(
    texts: Sequence[str], found: Mapping[Key, Finding], facts: Sequence[Fact]
) -> dict[Key, Finding]:
    """Each margin, given what the text says of the fact's other versions."""
    later, settled = _successors(facts), dict(found)
    rivals = {name: set(newer) for name, newer in later.items()}
    for old, newer in later.items():
        for new in newer:
            rivals[new].add(old)
    for (at, name), finding in found.items():
        theirs = {rival: found[at, rival].margin for rival in rivals[name] if (at, rival) in found}
        if theirs and finding.margin != math.inf:
            best = min(max(theirs.values()), _SURE)
            margin = finding.margin + np.logaddexp(0, best + _BOTH_CURRENT) - np.logaddexp(0, best)
            if len(passages.parts(texts[at])) == 1 and any(
                theirs.get(new, 0) > finding.margin - ROOM > 0 for new in later[name]
            ):
                margin = min(margin, UNLIKELY)
            settled[at, name] = replace(finding, margin=float(margin))
    return settled


def _successors(facts: Sequence[Fact]) -> dict[str, set[str]]:
    by_id = {fact.id: fact for fact in facts}
    later: dict[str, set[str]] = {name: set() for name in by_id}
    for old in facts:
        new: Fact | None = old
        while new and (new := by_id.get(new.replaced_by or "")):
            if new.differs_from(old):
                later[old.id].add(new.id)
    return later
