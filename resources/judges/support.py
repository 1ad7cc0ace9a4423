"""Whether what a user said supports a claim that a link or a summary makes.

Shared words and cosines pick a few passages, and the fact judge's model reads them.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from memcheckup.resources.judges import facts
from memcheckup.resources.judges.certainty import is_unsure
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.llm import LlmJudge, Rubric
from memcheckup.resources.judges.passages import around, share, words
from memcheckup.resources.judges.scores import score
from memcheckup.resources.judges.voice import Voice, voice_of
from memcheckup.resources.models.local import Floats, Models
from memcheckup.schema.suite import Fact, User
from memcheckup.text.cues import looks_back
from memcheckup.text.keywords import amounts, days, names
from memcheckup.text.normalize import is_chinese
from memcheckup.text.values import has_value
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "support")

REVISION = 3
"""Raised whenever a change here, or in `triples`, `links` or `summaries`, can alter a verdict."""

_LEAST_COSINE = 0.3
_LONGEST_JOINED = 1000
_CHANGED = re.compile(rf"\b(?:{_LISTS['changed_en']})\b|[从由].+[到成为]|曾|卖|离开|辞|不再|放弃")
_RUBRIC = Rubric(
    """You decide whether a passage from a conversation supports a claim that a memory system \
drew from it. "I" and "the user" are the person that the memory was kept for. The claim may be a \
link put into clumsy words, so overlook its grammar, but not who does what to whom.

- "yes": someone who read only the passage would agree with the whole claim. It may say less than \
the passage, or say it in other words or another language.
- "no": all else. That includes a claim that adds something, has another value or relation, denies \
what was said, says it of another person, or gives a wish or a question as a fact.""",
    ("yes", "no"),
)


@dataclass(frozen=True)
class Passage:
    """A turn, a gold fact, a fact with the one that replaced it, or several of these joined."""

    kind: Literal["user", "assistant", "fact", "change", "joined"]
    parts: tuple[str, ...]
    """Its sentences, in the voice of the person whom the claim is about."""
    shown: str
    turns: tuple[str, ...] = ()
    fact: Fact | None = None

    @cached_property
    def text(self) -> str:
        return " ".join(self.parts)

    @cached_property
    def words(self) -> frozenset[str]:
        return words(self.text)

    def holds(self, value: str) -> bool:
        """A gold fact also holds its value's other spellings, which may be translations."""
        spellings = (self.fact.value or "", *self.fact.aliases) if self.fact else ()
        return any(has_value(text, [value]) for text in (self.text, *spellings))


@dataclass
class Claim:
    text: str
    """In the first person."""
    voice: Voice
    passages: list[Passage] = field(default_factory=list)
    """Those to try, in order."""
    found: Passage | None = None
    margin: float = -math.inf
    """The log odds of the best passage that was read."""

    @property
    def unsure(self) -> bool:
        return is_unsure(self.margin)

    @property
    def looks_back(self) -> bool:
        return bool(looks_back(self.text) or _CHANGED.search(self.text))

    def lacks(self, passage: Passage) -> list[str]:
        """Its numbers, days and names that the passage does not have. None has a paraphrase."""
        translated = is_chinese(passage.text) != is_chinese(self.text)
        named = () if translated else names(self.text[:1].lower() + self.text[1:])
        sure = (*amounts(self.text), *days(self.text), *(w for n in named for w in n.split()))
        return [word for word in sure if not passage.holds(word)]


class Support:
    """For one user."""

    def __init__(self, user: User, models: Models, llm_judge: LlmJudge | None = None) -> None:
        self.user, self.models, self.llm_judge = user, models, llm_judge
        self._passages: dict[Voice, list[Passage]] = {}
        self._vectors: dict[str, Floats] = {}
        gold = [fact for fact in user.facts.values() if fact.value is not None]
        replaced = {old for fact in gold if fact.valid for old in user.outdated(fact.id)}
        self.outdated = [f for f in gold if f.id in replaced or user.latest(f).withdrawn]

    def claim(self, sentence: str, value: str = "") -> Claim:
        voice = voice_of(sentence, self.user.names, value)
        return Claim(" ".join(voice.sentences(sentence)), voice)

    def passages(self, claim: Claim, among: Collection[str] | None = None) -> list[Passage]:
        """All that may bear on the claim. `among` keeps it to some turns, and the facts in them."""
        if claim.voice not in self._passages:
            self._passages[claim.voice] = self._in_the_voice_of(claim.voice)
        past = claim.looks_back
        return [
            passage
            for passage in self._passages[claim.voice]
            if (past or passage.kind != "change")
            and (among is None or any(turn in among for turn in passage.turns))
        ]

    def nearest(self, claim: Claim, passages: Sequence[Passage], most: int) -> list[Passage]:
        """By the claim's rarer words that each has, and by cosine."""
        wanted = words(claim.text)
        counts = Counter(word for passage in passages for word in passage.words & wanted)
        weights = {word: 1 / math.sqrt(1 + counts[word]) for word in wanted}
        new = list({claim.text, *(passage.text for passage in passages)} - self._vectors.keys())
        self._vectors.update(zip(new, self.models.embed(new), strict=True))
        ranked = []
        for passage in passages:
            shared = sum(weights[word] for word in sorted(passage.words & wanted))
            cosine = float(self._vectors[passage.text] @ self._vectors[claim.text])
            if shared or cosine > _LEAST_COSINE:
                ranked.append((shared / (math.fsum(weights.values()) or 1) + cosine, passage))
        return [passage for _, passage in sorted(ranked, key=lambda it: -it[0])[:most]]

    def settle(self, claims: Sequence[Claim]) -> None:
        """Read each claim's passages until one surely supports it. Raises `JudgeFault`."""
        for at in range(max((len(claim.passages) for claim in claims), default=0)):
            open_ = (c for c in claims if (not c.found or c.unsure) and at < len(c.passages))
            tried = [(claim, claim.passages[at]) for claim in open_]
            for (claim, passage), margin in zip(tried, self._margins(tried), strict=True):
                if margin > 0 and not claim.found:
                    claim.found = passage
                claim.margin = max(claim.margin, margin)

    def _margins(self, pairs: Sequence[tuple[Claim, Passage]]) -> list[float]:
        """The log odds that each passage states its claim."""
        found = {
            at: math.inf
            for at, (claim, passage) in enumerate(pairs)
            if passage.parts == (claim.text,) and "?" not in claim.text
        }
        asked = [at for at in range(len(pairs)) if at not in found]
        if not self.llm_judge or self.llm_judge.only_unsure:
            read = [at for at in asked if not pairs[at][0].lacks(pairs[at][1])]
            cases = [
                facts.case(_premise(*pairs[at]), Fact("", pairs[at][0].text, ""), ()) for at in read
            ]
            given = (it.margin for it in score(self.models, "fact", cases))
            found.update(zip(read, given, strict=True))
            asked = [at for at in read if is_unsure(found[at])]
        if self.llm_judge:
            ballots = [{"passage": pairs[at][1].text, "claim": pairs[at][0].text} for at in asked]
            for at, vote in zip(asked, self.llm_judge.decide(_RUBRIC, ballots), strict=True):
                if isinstance(vote, JudgeFault):
                    raise vote
                found[at] = math.inf if vote == "yes" else -math.inf
        return [found.get(at, -math.inf) for at in range(len(pairs))]

    def _in_the_voice_of(self, voice: Voice) -> list[Passage]:
        user, found = self.user, []
        for fact in (fact for fact in user.facts.values() if fact.value is not None):
            parts = voice.sentences(fact.statement)
            found.append(Passage("fact", parts, fact.statement, fact.turns, fact))
        for old in self.outdated:
            new = user.facts[old.replaced_by] if old.replaced_by else None
            then, now = (
                ("以前", "现在") if is_chinese(old.statement) else ("In the past, ", "Now, ")
            )
            text = then + " ".join(voice.sentences(old.statement))
            text += f" {now}{' '.join(voice.sentences(new.statement))}" if new else ""
            turns = old.turns + (new.turns if new else ())
            found.append(Passage("change", (text,), old.statement, turns, old))
        for turn in user.turns.values():
            kind: Literal["user", "assistant"] = "user" if turn.role == "user" else "assistant"
            speaker = turn.speaker if turn.role == "user" else "assistant"
            found.append(
                Passage(kind, voice.sentences(f"{speaker}: {turn.text}"), turn.text, (turn.id,))
            )
        return found


def joined(passages: Sequence[Passage]) -> Passage:
    parts = tuple(part for passage in passages for part in passage.parts)
    turns = tuple(turn for passage in passages for turn in passage.turns)
    return Passage("joined", parts, " ".join(passage.shown for passage in passages), turns)


def _premise(claim: Claim, passage: Passage) -> str:
    """Of a long turn, the sentences around the one with most of the claim's words."""
    if passage.kind in ("change", "joined") or not passage.parts:
        return passage.text[:_LONGEST_JOINED]
    wanted, own = words(claim.text), passage.parts
    closest = max(range(len(own)), key=lambda at: share(wanted, own[at]))
    return " ".join(own[at] for at in around(own, closest))[:_LONGEST_JOINED]
