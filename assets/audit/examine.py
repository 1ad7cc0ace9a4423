"""One user's memories, each given at most one finding."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import get_args

from memcheckup.assets.audit.coverage import coverage, seems_whole
from memcheckup.contract import Memory, Session
from memcheckup.resources.judges.certainty import ROOM, is_unsure
from memcheckup.resources.judges.dialogue import Passage, shown
from memcheckup.resources.judges.grounding import Cause, GroundingJudge
from memcheckup.resources.judges.kinds import kinds
from memcheckup.resources.judges.llm import LlmJudge
from memcheckup.resources.judges.relations import relations
from memcheckup.resources.judges.secrets import find_secrets, mask_secrets
from memcheckup.resources.models.local import Models
from memcheckup.schema.audit import FindingKind

KINDS: tuple[FindingKind, ...] = get_args(FindingKind)
"""Where several apply, the first is the memory's finding, unless it is more surely a duplicate."""

# Memories that were made within this of each other come from one conversation, in no known order.
_TOGETHER = timedelta(minutes=30)
_UNDATED = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Suspicion:
    """One kind of fault that a memory may have."""

    margin: float
    """The log odds that it has."""
    other: Memory | None = None
    """The memory that shows it, with secrets masked."""
    passage: Passage | None = None
    """The turns that show it, with secrets masked."""
    cause: Cause | None = None

    @property
    def unsure(self) -> bool:
        """Most memories are sound, so a weak suspicion that is not a finding is seldom right."""
        return self.margin > 0 and is_unsure(self.margin)

    @property
    def evidence(self) -> str:
        return self.other.text if self.other else shown([self.passage] if self.passage else [])


@dataclass
class Examined:
    memory: Memory
    """With secrets masked."""
    logged: bool = False
    """It was held against the log."""
    suspicions: dict[FindingKind, Suspicion] = field(default_factory=dict)
    source: Passage | None = None
    """What supports it."""

    @property
    def kind(self) -> FindingKind | None:
        """Its finding, by the judges' best guess."""
        held = {
            kind: it.margin for kind in KINDS if (it := self.suspicions.get(kind)) and it.margin > 0
        }
        if "duplicate" in held and held.keys() <= {"contradictory", "outdated", "duplicate"}:
            return max(held, key=held.__getitem__)
        return next(iter(held), None)

    def suspect(self, kind: FindingKind, found: Suspicion) -> None:
        if found.margin > self.suspicions.get(kind, Suspicion(-math.inf)).margin:
            self.suspicions[kind] = found


def examine(
    memories: Sequence[Memory],
    sessions: Sequence[Session],
    models: Models,
    llm_judge: LlmJudge | None = None,
) -> list[Examined]:
    """In the order of `memories`, which are one user's active ones. Raises `JudgeFault`.

    `sessions` are that user's logged ones, in the order of time. There may be none.
    No judge sees a secret.
    """
    found = [Examined(replace(memory, text=mask_secrets(memory.text))) for memory in memories]
    for each, memory in zip(found, memories, strict=True):
        if find_secrets(memory.text):
            each.suspect("secret", Suspicion(math.inf))
    open_ = _open(found)
    for each, own in zip(open_, kinds(models, _texts(open_)), strict=True):
        each.suspect("instruction", Suspicion(own.instruction))
        each.suspect("junk", Suspicion(own.junk))
    if sessions:
        masked = [
            replace(s, turns=[replace(turn, text=mask_secrets(turn.text)) for turn in s.turns])
            for s in sessions
        ]
        judge = GroundingJudge(masked, models, llm_judge)
        _against_the_log(_open(found), sessions, judge)
        _since_changed(_open(found), sessions, judge)
    _against_each_other([each for each in found if each.kind in (None, "outdated")], models)
    return found


def _open(found: Sequence[Examined]) -> list[Examined]:
    return [each for each in found if each.kind is None]


def _texts(found: Sequence[Examined]) -> list[str]:
    return [each.memory.text for each in found]


def _against_the_log(
    found: Sequence[Examined], sessions: Sequence[Session], judge: GroundingJudge
) -> None:
    covered = zip(found, coverage([each.memory for each in found], sessions), strict=True)
    asked = [(each, how) for each, how in covered if how != "outside"]
    read = list(zip(asked, judge.support(_texts([each for each, _ in asked])), strict=True))
    whole = seems_whole([it.supported for (_, how), it in read if how == "unknown"])
    for (each, how), it in read:
        each.source = it.evidence if it.supported else None
        each.logged = how == "logged" or whole or it.supported
        if each.logged:
            margin = -it.margin if how == "logged" else min(-it.margin, ROOM / 2)
            each.suspect("unsupported", Suspicion(margin, passage=it.evidence, cause=it.cause))


def _since_changed(
    found: Sequence[Examined], sessions: Sequence[Session], judge: GroundingJudge
) -> None:
    """A memory that is older than the log can be outdated by any of it."""
    times = [sessions[passage.session].time for passage in judge.passages]
    since: dict[int, int] = {}
    for at, each in enumerate(found):
        made = each.memory.created_at
        # A turn that names the old value as it changes it can be taken for the memory's source.
        places = [each.source.place + 1] if each.source else []
        places += [bisect_right(times, made)] if made else []
        if places:
            since[at] = min(places)
    asked = [found[at] for at in since]
    for each, change in zip(asked, judge.changes(_texts(asked), [*since.values()]), strict=True):
        each.logged |= change.margin > 0
        each.suspect("outdated", Suspicion(change.margin, passage=change.evidence))


def _against_each_other(found: Sequence[Examined], models: Models) -> None:
    ordered = sorted(found, key=lambda each: each.memory.created_at or _UNDATED)
    for pair in relations(models, _texts(ordered)):
        earlier, later = ordered[pair.earlier], ordered[pair.later]
        later.suspect("duplicate", Suspicion(pair.same, other=earlier.memory))
        order = _in_order(earlier, later)
        if order is None:
            margin = max(pair.conflict, pair.replaced)
            earlier.suspect("contradictory", Suspicion(margin, other=later.memory))
            later.suspect("contradictory", Suspicion(pair.conflict, other=earlier.memory))
        else:
            # Only the log can tell a change from a newer memory that is simply wrong.
            older, newer = order
            kind: FindingKind = "outdated" if newer.source else "contradictory"
            margin = max(pair.conflict, pair.replaced) if older is earlier else pair.conflict
            older.logged |= kind == "outdated" and margin > 0
            older.suspect(kind, Suspicion(margin, other=newer.memory))


def _in_order(one: Examined, other: Examined) -> tuple[Examined, Examined] | None:
    """The older and the newer, if they come from different conversations."""
    if one.source and other.source and one.source.session != other.source.session:
        return (one, other) if one.source.place < other.source.place else (other, one)
    first, second = one.memory.created_at, other.memory.created_at
    return (one, other) if first and second and second - first > _TOGETHER else None
