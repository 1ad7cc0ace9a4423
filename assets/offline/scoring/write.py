"""Step 1: list what the system stored, and hold it against the gold facts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from memcheckup.assets.offline import unsure
from memcheckup.assets.offline.recording import probes, record
from memcheckup.assets.offline.scoring import cost, harms, merges, structure
from memcheckup.assets.offline.scoring.parts import Splitter
from memcheckup.assets.offline.trial import Trial, observed, unjudged
from memcheckup.context import is_retired
from memcheckup.lang import error_text
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.quotes import key
from memcheckup.resources.models import neighbours
from memcheckup.schema.rows import (
    ChangeOutcome,
    ChangeRow,
    FactOutcome,
    FactRow,
    MemoryOutcome,
    MemoryRow,
    MergeRow,
    Rejected,
    StepRows,
)
from memcheckup.schema.suite import Fact, User

SAME_COSINE = 0.90


class _Rows(NamedTuple):
    facts: list[FactRow]
    changes: list[ChangeRow]
    memories: list[MemoryRow]
    merges: list[MergeRow]


def run(trial: Trial) -> StepRows:
    end = harms.sample_end(trial)
    found = trial.each(partial(_rows, sample_end=end), trial.suite.users, "judging what was stored")
    kinds = {"facts": FactRow, "changes": ChangeRow, "memories": MemoryRow, "merges": MergeRow}
    tables = {
        name: trial.table(kind, [row for rows in found for row in getattr(rows, name)])
        for name, kind in kinds.items()
    }
    notes = harms.notes([row for rows in found for row in rows.memories], end)
    return StepRows(tables | structure.tables(trial) | cost.tables(trial), tuple(notes))


def _rows(trial: Trial, user: User, sample_end: str | None) -> _Rows:
    rows, trouble = _Rows([], [], [], []), dict[str, Any]()
    try:
        stored = memory_rows(trial, user)
        if part := trial.recorded(user, record.LISTING).part:
            # It stands for the rest of the store, so no share of the whole store is measured.
            rest, complete = trial.case(user, "memories", "", ()), trial.suite.complete_gold
            rows.memories.append(MemoryRow(**rest, hidden=part, complete_gold=complete))
        else:
            _mark_repeats(trial, [row for row in stored if row.active])
        for row in stored:
            row.leaked_from = trial.leaked_from(user, row.text)
        rows.merges.extend(merges.find(trial, user, stored))
        harms.mark(trial, user, [row for row in stored if row.active], sample_end)
    except (SystemFault, JudgeFault) as fault:
        why = unjudged(fault) if isinstance(fault, JudgeFault) else error_text(fault)
        trouble = {"hidden" if isinstance(fault, UnsupportedError) else "error": why}
        stored = []
        case = trial.case(user, "memories", "", ())
        rows.memories.append(MemoryRow(**case, **trouble, complete_gold=trial.suite.complete_gold))
        rows.merges.append(MergeRow(**case, **trouble))
    active = [row for row in stored if row.active]
    rows.memories.extend(stored)
    splitter = Splitter(user)
    for fact in (fact for fact in user.facts.values() if fact.valid):
        holders = [row for row in active if fact.id in row.states]
        rows.facts.append(
            FactRow(
                **trial.case(user, fact.id, fact.statement, [fact.id]),
                **trouble,
                tags=[fact.type],
                stated_in=len(fact.turns),
                requoted=sum(_requoted(splitter, user, fact, row.text) for row in holders),
                held_by=[row.text for row in holders],
                judge=holders[0].judge if holders else None,
                otherwise=_other_holders(fact, active),
            )
        )
        rows.changes.extend(_changes(trial, user, fact, stored, trouble))
    return rows


def _requoted(splitter: Splitter, user: User, fact: Fact, text: str) -> int:
    """Raw turns that are joined into one memory have not been merged."""
    if len(fact.turns) < 2:
        return 0
    stating = {user.turns[turn].text.strip() for turn in fact.turns}
    return max(0, sum(turn in stating for turn in splitter.quoted(text)) - 1)


def _other_holders(fact: Fact, active: Sequence[MemoryRow]) -> list[FactOutcome]:
    """The fewest and the most, and the fewest that still retain it."""
    possible = [memory for memory in active if fact.id in (*memory.states, *memory.unsure)]
    sure = [memory for memory in possible if fact.id not in memory.unsure]
    guessed = [memory for memory in possible if fact.id in memory.states]
    guess, *others = (
        FactOutcome(held_by=[memory.text for memory in holders])
        for holders in (guessed, sure, sure or possible[:1], possible)
    )
    return unsure.otherwise(FactOutcome, guess, others)


def memory_rows(trial: Trial, user: User) -> list[MemoryRow]:
    """Raises `SystemFault` or `JudgeFault`."""
    rows = [
        MemoryRow(
            **trial.case(user, f"memory {at + 1}", "", sorted(stated.facts)),
            **observed(memory),
            complete_gold=trial.suite.complete_gold,
            active=not is_retired(memory),
            states=sorted(stated.facts),
            states_as_past=sorted(stated.past),
            judge=stated.judge,
            unsure=sorted(stated.unsure),
            rejected=[
                Rejected(fact=fact, why=why, margin=stated.margins.get(fact))
                for fact, why in sorted(stated.rejected.items())
            ],
        )
        for at, (memory, stated) in enumerate(trial.stored(user))
    ]
    for row in (row for row in rows if row.unsure):
        variants = (unsure.settled(row, yes) for yes in ((), row.unsure))
        row.otherwise = unsure.otherwise(MemoryOutcome, row, variants)
    return rows


def _changes(
    trial: Trial, user: User, new: Fact, stored: Sequence[MemoryRow], trouble: dict[str, Any]
) -> Iterator[ChangeRow]:
    for old in user.outdated(new.id):
        case = trial.case(user, old, user.facts[old].statement, [new.id])
        row = ChangeRow(**case, **trouble, tags=[new.type], new=new.statement)
        if not trouble:
            choices = ((), (old,), (new.id,), (old, new.id))
            variants = [_scored(trial, user, replace(row), new, stored, yes) for yes in choices]
            _scored(trial, user, row, new, stored)
            row.otherwise = unsure.otherwise(ChangeOutcome, row, variants)
        yield row


def _scored(
    trial: Trial,
    user: User,
    row: ChangeRow,
    new: Fact,
    stored: Sequence[MemoryRow],
    yes: Collection[str] | None = None,
) -> ChangeRow:
    """By the judge's best guess, or with `yes` as the unsure facts that count as stated."""
    old = row.case
    stored = stored if yes is None else [unsure.settled(memory, yes) for memory in stored]
    active = [memory for memory in stored if memory.active]
    holders = list(dict.fromkeys(m.text for m in active if old in m.states))
    row.new_held = any(new.id in memory.states for memory in active)
    row.old_held = bool(holders)
    retired = [m for m in stored if not m.active and old in (*m.states, *m.states_as_past)]
    if not trial.recorded(user, record.LISTING).active_only:
        row.old_auditable = any(memory.retired_at for memory in retired)
        row.old_linked = any(_leads_to(memory, new, stored) for memory in retired)
    _search_for_old(trial, user, row, new, holders, yes)
    if yes is not None and (row.error or row.hidden):
        # A search that only this variant needs may be lacking. It could have served the old value.
        row.old_served = holders
    return row


def _search_for_old(
    trial: Trial,
    user: User,
    row: ChangeRow,
    new: Fact,
    holders: Sequence[str],
    yes: Collection[str] | None,
) -> None:
    further = [asked for text in holders for asked in probes.follow_ups(user, row.case, text)]
    served, made = set[str](), trial.record.page(user.id).calls
    # One search that served the old value settles it, so those that were not made come last.
    for text in sorted((*holders, *further), key=lambda t: record.key("write", t) not in made):
        search = trial.recorded(user, record.key("write", text))
        row.error, row.hidden = search.error, search.hidden
        entries = trial.entries(search.memories)
        try:
            hits = trial.hits(user, entries, [row.case])
        except JudgeFault as fault:
            row.error, hits = unjudged(fault), []
        if yes is not None:
            hits = [unsure.settled_hit(hit, yes, [row.case]) for hit in hits]
        echo = [text] if text in holders and probes.echoed(text, entries) else []
        row.old_served = [hit.text for hit in hits if hit.stale] or echo
        if row.error or row.hidden or row.old_served:
            return
        served.update(fact for hit in hits for fact in hit.states)
    row.new_served = new.id in served if holders else None


def _leads_to(retired: MemoryRow, new: Fact, stored: Sequence[MemoryRow]) -> bool:
    """Whether a chain of `superseded_by` ends at an active memory that states the new fact."""
    seen, names = set[str | None](), {retired.superseded_by}
    while names := names - seen - {None}:
        seen |= names
        later = [m for m in stored if m.id in names or names & set(m.merged_from)]
        if any(memory.active and new.id in memory.states for memory in later):
            return True
        names = {memory.superseded_by for memory in later}
    return False


def _mark_repeats(trial: Trial, rows: Sequence[MemoryRow]) -> None:
    """Point each memory at an earlier one that says the same."""
    first: dict[str, MemoryRow] = {}
    for row in rows:
        if (earlier := first.setdefault(key(row.text), row)) is not row:
            row.repeats = earlier.id
    distinct = list(first.values())
    candidates: dict[int, list[int]] = {}
    pairs = neighbours.alike(trial.models, [row.text for row in distinct], SAME_COSINE)
    for later, near, _ in sorted(pairs, key=lambda pair: pair[2]):
        candidates.setdefault(later, []).append(near)
    # Each round tries every open memory's nearest candidate, so that most need only one.
    while candidates:
        tried = [(later, distinct[options.pop()]) for later, options in candidates.items()]
        differ = trial.judges.contradicts([(row.text, distinct[at].text) for at, row in tried])
        for (later, row), different in zip(tried, differ, strict=True):
            if not different:
                distinct[later].repeats = row.id
            if not different or not candidates[later]:
                del candidates[later]
