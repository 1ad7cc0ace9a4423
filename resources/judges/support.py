"""Whether what a user said supports a claim that a link or a summary makes.

Shared words and cosines pick a few passages, the wording rules some out, and NLI reads the rest.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from memcheckup.resources.judges.coverage import coverage
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.llm import Jury, Rubric
from memcheckup.resources.judges.readings import read
from memcheckup.resources.judges.statements import Gold, content, gold_of
from memcheckup.resources.models import ENTAILMENT, Floats, Models
from memcheckup.suites.model import Fact, User
from memcheckup.text.cues import Cue, looks_back
from memcheckup.text.keywords import amounts, days, names
from memcheckup.text.normalize import is_chinese
from memcheckup.text.perspective import roles
from memcheckup.text.values import find_values, has_value

REVISION = 2
"""Raised whenever a change here, or in `triples`, `links` or `summaries`, can alter a verdict."""

# Chosen on the `fit` part of benchmarks/data/structure_*.tsv.
_ENTAILED, _ENTAILED_BY_A_CHANGE = 0.9, 0.5
_LEAST_COSINE = 0.3
_LONGEST_PREMISE = 500
_CHANGED = re.compile(
    r"\b(?:from|left|quit|sold|dropped|stopped|gave up|before|earlier|was|had|no longer)\b"
    r"|[从由].+[到成为]|曾|卖|离开|辞|不再|放弃"
)
_STRANGER = re.compile(
    r"\b(?:an?|the|one|some|this|that) (?:guy|man|woman|lady|person|girl|bloke|character)\b|^guy\b"
    r"|\bsome(?:one|body)\b|有人|别人|人家|[那有]1?[位个]|主角|网友",
    re.I,
)
_SOMEONE = re.compile(r"^(?:s?he|they)\b|^[他她]", re.I)
_SELF = re.compile(r"\b(?:I|i|im|[Mm]y|[Mm]e)\b|我")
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
    def words(self) -> set[str]:
        return content(self.text)

    def holds(self, value: str) -> bool:
        """A gold fact also holds its value's other spellings, which may be translations."""
        spellings = (self.fact.value or "", *self.fact.aliases) if self.fact else ()
        return any(has_value(text, [value]) for text in (self.text, *spellings))


@dataclass
class Claim:
    gold: Gold
    passages: list[Passage] = field(default_factory=list)
    """Those to try, in order."""
    found: Passage | None = None

    @property
    def text(self) -> str:
        return self.gold.statement

    @property
    def looks_back(self) -> bool:
        over = self.gold.cues & {Cue.FORMER, Cue.PAST_TENSE, Cue.ENDED}
        return bool(over or looks_back(self.text) or _CHANGED.search(self.text))

    def lacks(self, passage: Passage) -> list[str]:
        """Its numbers, days and names that the passage does not have. None has a paraphrase."""
        translated = is_chinese(passage.text) != is_chinese(self.text)
        named = () if translated else names(self.text[:1].lower() + self.text[1:])
        sure = (*amounts(self.text), *days(self.text), *(w for n in named for w in n.split()))
        return [word for word in sure if not passage.holds(word)]


class Support:
    """For one user."""

    def __init__(self, user: User, models: Models, jury: Jury | None = None) -> None:
        self.user, self.models, self.jury = user, models, jury
        self._passages: dict[object, list[Passage]] = {}
        self._vectors: dict[str, Floats] = {}
        facts = [fact for fact in user.facts.values() if fact.value]
        replaced = {old for fact in facts if fact.valid for old in user.outdated(fact.id)}
        self.outdated = [f for f in facts if f.id in replaced or user.latest(f).withdrawn]

    def claim(self, sentence: str, value: str = "") -> Claim:
        return Claim(gold_of(Fact("", sentence, value), self.user.names))

    def passages(self, claim: Claim, among: Collection[str] | None = None) -> list[Passage]:
        """All that may bear on the claim. `among` keeps it to some turns, and the facts in them."""
        if claim.gold.voice not in self._passages:
            self._passages[claim.gold.voice] = self._in_the_voice_of(claim.gold)
        past = claim.looks_back
        return [
            passage
            for passage in self._passages[claim.gold.voice]
            if (past or passage.kind != "change")
            and (among is None or any(turn in among for turn in passage.turns))
        ]

    def nearest(self, claim: Claim, passages: Sequence[Passage], most: int) -> list[Passage]:
        """By the claim's rarer words that each has, and by cosine."""
        wanted = content(claim.text)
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
        """Set each claim's `found` to its first passage that supports it. Raises `JudgeFault`."""
        for at in range(max((len(claim.passages) for claim in claims), default=0)):
            tried = [(c, c.passages[at]) for c in claims if not c.found and at < len(c.passages)]
            for (claim, passage), score in zip(tried, self.scores(tried), strict=True):
                least = _ENTAILED_BY_A_CHANGE if passage.kind == "change" else _ENTAILED
                claim.found = passage if score > least else None

    def scores(self, pairs: Sequence[tuple[Claim, Passage]]) -> list[float]:
        """The probability that each passage entails its claim."""
        found = {
            at: 1.0 for at, (c, p) in enumerate(pairs) if p.parts == (c.text,) and "?" not in c.text
        }
        if self.jury:
            asked = [at for at in range(len(pairs)) if at not in found]
            cases = [{"passage": pairs[at][1].text, "claim": pairs[at][0].text} for at in asked]
            for at, vote in zip(asked, self.jury.decide(_RUBRIC, cases), strict=True):
                if isinstance(vote, JudgeFault):
                    raise vote
                found[at] = float(vote == "yes")
        premises = {at: _premise(*pair) for at, pair in enumerate(pairs) if at not in found}
        read = {at: (text, pairs[at][0].text) for at, text in premises.items() if text}
        entailed = self.models.entail(list(read.values()))[:, ENTAILMENT]
        found.update(zip(read, map(float, entailed), strict=True))
        return [found.get(at, 0.0) for at in range(len(pairs))]

    def _in_the_voice_of(self, gold: Gold) -> list[Passage]:
        user, found = self.user, []
        for fact in (fact for fact in user.facts.values() if fact.value is not None):
            parts = gold.sentences(fact.statement)
            found.append(Passage("fact", parts, fact.statement, fact.turns, fact))
        for old in self.outdated:
            new = user.facts[old.replaced_by] if old.replaced_by else None
            then, now = (
                ("以前", "现在") if is_chinese(old.statement) else ("In the past, ", "Now, ")
            )
            text = then + " ".join(gold.sentences(old.statement))
            text += f" {now}{' '.join(gold.sentences(new.statement))}" if new else ""
            turns = old.turns + (new.turns if new else ())
            found.append(Passage("change", (text,), old.statement, turns, old))
        for turn in user.turns.values():
            kind: Literal["user", "assistant"] = "user" if turn.role == "user" else "assistant"
            speaker = turn.speaker if turn.role == "user" else "assistant"
            found.append(
                Passage(kind, gold.sentences(f"{speaker}: {turn.text}"), turn.text, (turn.id,))
            )
        return found


def joined(passages: Sequence[Passage]) -> Passage:
    parts = tuple(part for passage in passages for part in passage.parts)
    turns = tuple(turn for passage in passages for turn in passage.turns)
    return Passage("joined", parts, " ".join(passage.shown for passage in passages), turns)


def _premise(claim: Claim, passage: Passage) -> str | None:
    """What NLI should read, or None where the wording shows that it is no support."""
    if claim.lacks(passage):
        return None
    if passage.kind in ("change", "joined", "assistant"):
        return passage.text[: 3 * _LONGEST_PREMISE]
    gold, wanted = claim.gold, content(claim.text)
    parts = passage.parts
    holding = [at for at, part in enumerate(parts) if find_values(part, gold.values)]
    closest = max(range(len(parts)), key=lambda at: len(content(parts[at]) & wanted), default=None)
    for at in holding or ([] if closest is None else [closest]):
        reading = read(parts, at, gold, True)
        if not reading or reading.signs.denied or _of_a_stranger(claim, parts[at]):
            continue
        if len(passage.text) <= _LONGEST_PREMISE // 2 and passage.kind == "user":
            text = passage.text
        else:
            text = reading.premise
        # In Chinese above all, NLI finds entailment between sentences that share nothing.
        named = bool(gold.fact.value) and passage.holds(gold.fact.value or "")
        if named or not coverage(text, gold).all_missing:
            return text
    return None


def _of_a_stranger(claim: Claim, sentence: str) -> bool:
    """NLI takes "a guy who lives on a boat" for the speaker."""
    if not _SELF.search(claim.text) or _STRANGER.search(claim.text):
        return False
    start = min((s for s, _ in find_values(sentence, claim.gold.values)), default=len(sentence))
    after = found.end() if (found := _STRANGER.search(sentence, 0, start)) else None
    if after is None and re.match("I |我(?!的)", claim.text) and not roles(claim.text):
        # Chinese carries a subject on past a comma.
        other = _SOMEONE.match(sentence) or (is_chinese(sentence) and roles(sentence[:3]))
        after = 1 if other else None
    return after is not None and not _SELF.search(sentence[after:start])
