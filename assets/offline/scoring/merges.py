"""The merges in one user's store: whether each can be traced, and whether its parts agree."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from memcheckup.assets.offline import unsure
from memcheckup.assets.offline.trial import Trial
from memcheckup.schema.rows import MemoryRow, MergeOutcome, MergeRow
from memcheckup.schema.suite import User

_SAME_MATTER_COSINE = 0.8
_MOST_COMPARED = 12


class _Original(NamedTuple):
    text: str
    states: frozenset[str]


def find(trial: Trial, user: User, stored: Sequence[MemoryRow]) -> list[MergeRow]:
    """Raises `JudgeFault`."""
    rows, by_id = [], {memory.id: memory for memory in stored}
    choices = ((), user.facts) if any(memory.unsure for memory in stored) else ()
    settled = [(yes, {m.id: unsure.settled(m, yes) for m in stored}) for yes in choices]
    for memory in (memory for memory in stored if memory.active):
        conflicting = _conflicting(trial, user, memory, by_id)
        if memory.merged_from or conflicting:
            originals, traceable = _originals(user, memory, by_id)
            variants = (
                MergeOutcome(
                    conflicting=_conflicting(trial, user, unsure.settled(memory, yes), ids)
                )
                for yes, ids in settled
            )
            rows.append(
                MergeRow(
                    **trial.case(user, memory.case, "", memory.states),
                    id=memory.id,
                    text=memory.text,
                    merged_from=memory.merged_from,
                    originals=[original.text for original in originals],
                    traceable=traceable,
                    conflicting=conflicting,
                    approved=trial.judges.approves(memory.text, conflicting)
                    if conflicting
                    else None,
                    otherwise=unsure.otherwise(
                        MergeOutcome, MergeOutcome(conflicting=conflicting), variants
                    ),
                )
            )
    return rows


def _conflicting(
    trial: Trial, user: User, memory: MemoryRow, by_id: dict[str, MemoryRow]
) -> list[str]:
    if not memory.merged_from:
        # One turn is no merge, though it may name the old value beside the new.
        turns = [set(user.facts[name].turns) for name in memory.states]
        return [] if turns and set.intersection(*turns) else _changed(user, set(memory.states))
    originals, _ = _originals(user, memory, by_id)
    states = set(memory.states).union(*(original.states for original in originals))
    return _changed(user, states) or _contradictory(trial, originals[:_MOST_COMPARED])


def _originals(
    user: User, memory: MemoryRow, by_id: dict[str, MemoryRow]
) -> tuple[list[_Original], bool]:
    """What it was made from, and whether that is all of it."""
    listed = [by_id[name] for name in memory.merged_from if name in by_id]
    kept = [_Original(m.text, frozenset(m.states)) for m in listed]
    if kept and len(kept) == len(memory.merged_from) and any(m is not memory for m in listed):
        return kept, True
    # Some systems name a memory after its turn.
    named = memory.merged_from if memory.id in user.turns else ()
    cited = [turn for turn in (*memory.sources, *named) if turn in user.turns]
    turns = [
        _Original(
            user.turns[turn].text, frozenset(f.id for f in user.facts.values() if turn in f.turns)
        )
        for turn in dict.fromkeys(cited)
    ]
    # Two restatements can share a turn, but one turn cannot be all that a merge was made from.
    return (turns, True) if len(turns) > 1 else (kept + turns, False)


def _changed(user: User, states: set[str]) -> list[str]:
    """The statements of facts of which one replaced another."""
    chains: dict[str, list[str]] = {}
    for fact in (fact for fact in user.facts.values() if fact.id in states):
        chains.setdefault(user.latest(fact).id, []).append(fact.id)
    clashing = [ids for ids in chains.values() if len({user.facts[id_].value for id_ in ids}) > 1]
    return [user.facts[id_].statement for ids in clashing for id_ in ids]


def _contradictory(trial: Trial, originals: Sequence[_Original]) -> list[str]:
    """For what the gold does not cover. NLI calls much that is unrelated a contradiction."""
    pairs = [
        (a.text, b.text)
        for a, b in combinations(originals, 2)
        if a.text != b.text and not (a.states and b.states)
    ]
    ours, theirs = (trial.models.embed([pair[side] for pair in pairs]) for side in (0, 1))
    near = [p for p, a, b in zip(pairs, ours, theirs, strict=True) if a @ b > _SAME_MATTER_COSINE]
    differ = zip(near, trial.judges.contradicts(near), strict=True)
    return list(dict.fromkeys(text for pair, different in differ if different for text in pair))
