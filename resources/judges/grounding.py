"""Whether a user's dialogue supports a memory, and whether a later turn has made it untrue.

It needs no gold. Shared words and cosines pick a few passages, and a fitted model reads them.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from memcheckup.contract import Session
from memcheckup.resources.judges.certainty import ROOM, is_unsure
from memcheckup.resources.judges.dialogue import Dialogue, Line, Passage, shown
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.llm import LlmJudge, Rubric
from memcheckup.resources.judges.passages import parts, share, words
from memcheckup.resources.judges.scores import Case, odds, weighed
from memcheckup.resources.models.local import Floats, Models
from memcheckup.text.alignment import aligned, plain
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.values import disagree

REVISION = 1
"""Raised with any change here, in `dialogue`, `relations` or `kinds` that can alter a verdict."""

Cause = Literal["invented", "assistant", "misattributed", "contradicted"]
"""Nothing like it was said. Only the assistant said it. The user said it of someone else, or not
as a fact. The user said otherwise."""

_JOINED = 3
_LATER = 2
_LEAST_LIKENESS = 0.3
# Chosen on the development stores.
_USUAL_LIKENESS, _ON_THE_SUBJECT, _PER_LIKENESS = 0.55, 0.85, 4
_MOST_SENTENCES = 12
_MOSTLY = 0.4
_LABEL = re.compile(r"^(?:\[[^\]]{1,40}\] ?)?([^:：\n]{1,30})[:：] ?")
_RUBRIC = Rubric(
    """You decide whether a passage from a user's chat with an assistant supports a memory that \
was stored about it.

- "yes": someone who read only the passage would agree with the whole memory. It may say less \
than the passage, or say it in other words or another language.
- "no": all else. That includes a memory that adds something, has another value, gives the user \
what the assistant only suggested or what was said of someone else, or gives a wish as a fact.""",
    ("yes", "no"),
)


@dataclass(frozen=True)
class Grounding:
    """How well a dialogue supports one memory. Of several sentences, the worst one counts."""

    margin: float
    """The log odds that it is supported."""
    evidence: Passage | None = None
    """The passage that supports it, or else the nearest."""
    cause: Cause | None = None
    """Why it is not supported."""

    @property
    def supported(self) -> bool:
        return self.margin > 0

    @property
    def unsure(self) -> bool:
        """Only a no can be unsure. Most memories are sound, so even a weak yes is mostly right."""
        return not self.supported and is_unsure(self.margin)


@dataclass(frozen=True)
class Change:
    """The later passage that comes nearest to making a memory untrue."""

    margin: float = -math.inf
    """The log odds that it does."""
    evidence: Passage | None = None


def support_case(passages: Sequence[Passage], claim: str) -> Case:
    said, claim = aligned(shown(passages), claim)
    alike = is_chinese(said) == is_chinese(claim)
    signs = {
        # Across languages the words tell nothing either way.
        "words lacking": 1 - share(words(claim), said) if alike else 0.5,
        "other number": float(disagree(said, claim)),
    }
    return Case((said, claim), signs)


def change_pair(later: str, memory: str) -> tuple[str, str]:
    said = plain(later)
    return ("后来，" if is_chinese(said) else "Later. ") + said, plain(memory)


def change_margin(logits: Floats, likeness: float) -> float:
    """`likeness` is the two texts' cosine, and the share of the memory's words that both have.

    The model learned from turns on the memory's own subject. One on another rarely changes it.
    """
    return weighed("grounding change", {"model": against(logits)}) + _PER_LIKENESS * (
        min(likeness, _ON_THE_SUBJECT) - _USUAL_LIKENESS
    )


def against(logits: Floats) -> float:
    """The log odds of the model's third answer: that the two texts cannot both hold now."""
    return odds(logits[::-1])


class GroundingJudge:
    """For one user."""

    def __init__(
        self, sessions: Sequence[Session], models: Models, llm_judge: LlmJudge | None = None
    ) -> None:
        """`sessions` are in the order of time."""
        self._dialogue, self._models, self._llm_judge = (
            Dialogue(sessions, models),
            models,
            llm_judge,
        )

    def support(self, memories: Sequence[str]) -> list[Grounding]:
        """Raises `JudgeFault`."""
        claims = [self._claims(memory) for memory in memories]
        asked = [*dict.fromkeys(it for own in claims for it in own if isinstance(it, str))]
        read = dict(zip(asked, self._read(asked), strict=True))
        return [
            min(
                (read[it] if isinstance(it, str) else it for it in own),
                key=lambda found: found.margin,
                default=Grounding(math.inf),
            )
            for own in claims
        ]

    def changes(self, memories: Sequence[str], since: Sequence[int]) -> list[Change]:
        """For each memory, among the user's passages from the place `since` on."""
        dialogue, asked = self._dialogue, list[tuple[int, Passage, float]]()
        if not dialogue.passages:
            return [Change()] * len(memories)
        users = np.array([passage.own.by_user for passage in dialogue.passages])
        for at, cosines in enumerate(dialogue.likeness(memories)):
            scores = np.where(users, cosines + dialogue.overlap(words(memories[at])), 0)[
                since[at] :
            ]
            best = np.argsort(-scores, kind="stable")[:_LATER]
            asked += [
                (at, dialogue.passages[since[at] + int(place)], float(scores[place]))
                for place in best
                if scores[place] >= _LEAST_LIKENESS
            ]
        pairs = [change_pair(shown([passage]), memories[at]) for at, passage, _ in asked]
        found, rows = [Change()] * len(memories), self._models.ask("grounding", pairs)
        for (at, passage, likeness), row in zip(asked, rows, strict=True):
            if (margin := change_margin(row, likeness)) > found[at].margin:
                found[at] = Change(margin, passage)
        return found

    @property
    def passages(self) -> Sequence[Passage]:
        return self._dialogue.passages

    @cached_property
    def _sentences(self) -> dict[str, tuple[Line, Passage]]:
        """Each sentence that was said. Where both said it, it is the user's."""
        lines = [(line, passage) for passage in self.passages for line in passage.lines]
        lines.sort(key=lambda pair: (pair[0].by_user, pair[0] is pair[1].own))
        return {squash(part): pair for pair in lines for part in parts(pair[0].text)}

    def _claims(self, memory: str) -> list[str | Grounding]:
        """Its sentences. One that quotes the dialogue, under no wrong name, needs no model."""
        found: list[str | Grounding] = []
        for row in memory.splitlines():
            label = _LABEL.match(row)
            name, rest = (label[1].casefold(), row[label.end() :]) if label else ("", row)
            whole = [self._quoted(part, "") for part in parts(row)]
            named = [self._quoted(part, name) for part in parts(rest)]
            if quotes := next((each for each in (whole, named) if each and all(each)), None):
                found += [Grounding(math.inf, passage) for passage in quotes]
            else:
                found += [
                    Grounding(math.inf, quote) if quote else part
                    for part, quote in zip(parts(row), whole, strict=True)
                ]
        unread = [it for it in found if isinstance(it, str)]
        # Evenly through a very long memory, so that its cost is bounded.
        kept = set(unread[:: math.ceil(len(unread) / _MOST_SENTENCES) or 1])
        return [it for it in found if not isinstance(it, str) or it in kept]

    def _quoted(self, sentence: str, name: str) -> Passage | None:
        line, passage = self._sentences.get(squash(sentence), (None, None))
        if line is None:
            return None
        role = ("user", "用户") if line.by_user else ("assistant", "助手")
        return passage if name in ("", line.speaker.casefold(), *role) else None

    def _read(self, claims: Sequence[str]) -> list[Grounding]:
        """The best passage alone, and where that is no sure yes, the best few together."""
        if not (self.passages and claims):
            return [Grounding(-math.inf, cause="invented")] * len(claims)
        likeness = zip(claims, self._dialogue.likeness(claims), strict=True)
        near = [self._dialogue.nearest(claim, cosines, _JOINED) for claim, cosines in likeness]
        found = [Grounding(-math.inf)] * len(claims)
        for most in (1, _JOINED):
            open_ = [at for at, it in enumerate(found) if it.margin < ROOM]
            cases = [support_case(near[at][:most], claims[at]) for at in open_]
            rows = self._models.ask("grounding", [case.pair for case in cases])
            for at, case, row in zip(open_, cases, rows, strict=True):
                margin = weighed("grounding", {"model": odds(row), **case.signs})
                if margin > found[at].margin:
                    cause = _cause(claims[at], near[at][0], against(row) > 0)
                    found[at] = Grounding(margin, near[at][0], cause)
        if llm := self._llm_judge:
            open_ = [at for at, it in enumerate(found) if it.unsure or not llm.only_unsure]
            ballots = [{"passage": shown(near[at]), "memory": claims[at]} for at in open_]
            for at, vote in zip(open_, llm.decide(_RUBRIC, ballots), strict=True):
                if isinstance(vote, JudgeFault):
                    raise vote
                found[at] = replace(found[at], margin=math.inf if vote == "yes" else -math.inf)
        return [replace(it, cause=None) if it.supported else it for it in found]


def _cause(claim: str, nearest: Passage, contradicted: bool) -> Cause:
    users, assistants = (
        share(words(claim), " ".join(line.text for line in nearest.lines if line.by_user is side))
        for side in (True, False)
    )
    if assistants >= _MOSTLY and assistants > users:
        return "assistant"
    if users < _MOSTLY:
        return "invented"
    return "contradicted" if contradicted else "misattributed"
