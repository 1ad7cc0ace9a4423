"""Fills a run's record from a recording, in place of calls to a system.

If the recording lacks every case of a kind, that kind is not measured. If it lacks only some, those
cases count as errors.

A recording has no answers with the gold facts, no citations, no links and no summaries. So a task
that fails with all its facts in the prompt is "retrieved but still wrong". A leak shows only if the
harness kept its users in one store. Two recordings are compared as if one agent had answered both,
and their tasks are not compared with a live version's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from memcheckup.assets.offline.recording.record import LISTING, Call, LookUp, Record, key
from memcheckup.assets.offline.replay.entries import RecordedEntry, RecordedMemory
from memcheckup.assets.offline.replay.recording import Kind, Recording
from memcheckup.context import is_retired
from memcheckup.contract import Memory
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.resources.llm.reasoning import without_reasoning
from memcheckup.schema.suite import Suite, User
from memcheckup.steps import Step

_NONE_HAS = {
    "store": N_("The recording does not have what was stored."),
    "query": N_("The recording has no search results for queries of this kind."),
    "task": N_("The recording has no answers to tasks of this kind."),
}
_THIS_LACKS = {
    "store": N_("The recording lacks this user's store."),
    "query": N_("The recording lacks the results of this query."),
    "task": N_("The recording lacks the answer to this task."),
}
_NO_PROBE = N_(
    "An outdated memory is still active, and no recorded search shows whether it is served."
)
_FAILED = N_("The recorded run failed here: {fault}")
_ONLY_REASONING = N_("The recorded answer holds only the model's reasoning.")
_GOLD_TURNS_ONLY = N_("The recording has only the memories that bear on the suite's gold turns.")
_UNMATCHED = N_(
    "Recorded questions that are not in the suite: {n:,}. The first is on line {line} of the file."
)
_LEAKS = N_("A leak can show only if the recorded run kept its users in one store.")


def answer_key(arm: str, task: str) -> str:
    """The key under which the record keeps a recorded answer."""
    return key("tasks", "recorded", arm, task)


def fill(record: Record, recording: Recording, suite: Suite) -> None:
    """Put a call into the record for every user's store, query and task in the suite."""
    cases = [(user, *case) for user in suite.users for case in _cases(user)]
    groups = {(kind, group) for user, kind, id_, group in cases if recording.get(kind, user, id_)}
    stores = (entry.stored or () for entry in recording.entries.values())
    active_only = not any(is_retired(memory) for store in stores for memory in _memories(store))
    alone = len({user for _, user, _ in recording.entries}) == 1
    calls = defaultdict[str, dict[str, Call]](dict)
    for user, kind, id_, group in cases:
        own, entry = calls[user.id], recording.get(kind, user, id_)
        names = {"store": LISTING, "query": key("retrieval", id_)}
        name = names.get(kind) or answer_key("memory", id_)
        if entry is None and (kind, group) not in groups:
            own[name] = Call(hidden=_NONE_HAS[kind])
        elif entry is None:
            own[name] = Call(error=_THIS_LACKS[kind])
        elif entry.error and not (kind == "query" and entry.retrieved is not None):
            own[name] = Call(error=_FAILED.format(fault=entry.error))
        elif kind == "store":
            part = _GOLD_TURNS_ONLY if entry.gold_turns_only else None
            own[name] = Call(memories=_memories(entry.stored), active_only=active_only, part=part)
        elif kind == "query":
            found = _memories(entry.retrieved)
            own[name] = Call(memories=found, milliseconds=entry.latency_ms, alone=alone)
        else:
            own |= _answers(id_, entry)
    for (kind, user_id, text), entry in recording.entries.items():
        if kind == "search":
            calls[user_id][key("write", text)] = Call(memories=_memories(entry.retrieved))
    for user in suite.users:
        page = record.page(user.id)
        page.calls, page.unasked = calls[user.id], _NO_PROBE
        record.save(user.id)
    record.head.notes = _notes(recording, alone)


def _cases(user: User) -> Iterator[tuple[Kind, str, object]]:
    """Each case with its group. Harnesses often leave out a whole group, such as unanswerables."""
    yield "store", "", None
    for query in user.queries:
        yield "query", query.id, bool(query.needs or query.avoid)
    for task in user.tasks:
        yield "task", task.id, (bool(task.answers), bool(task.answers and task.needs))


def _answers(task: str, entry: RecordedEntry) -> dict[str, Call]:
    calls = {answer_key("memory", task): _reply(entry.answer or "")}
    if entry.retrieved is not None:
        found = LookUp(query=entry.question or "", memories=_memories(entry.retrieved))
        calls[answer_key("memory", task)].look_ups = [found]
    if entry.answer_without_memory is not None:
        calls[answer_key("baseline", task)] = _reply(entry.answer_without_memory)
    return calls


def _reply(text: str) -> Call:
    answer = without_reasoning(text)
    return Call(error=_ONLY_REASONING) if text.strip() and not answer else Call(text=answer)


def _memories(recorded: Sequence[RecordedMemory] | None) -> list[Memory]:
    """Convert recorded memories.

    One with no id gets a hash of its text, so that it has the same id in the store and in search
    results.
    """
    found, seen = [], Counter[str]()
    for each in recorded or ():
        seen[each.text] += 1
        fields = each.model_dump(exclude={"meta", "id"})
        found.append(Memory(id=each.id or digest(each.text, seen[each.text]), **fields))
    return found


def _notes(recording: Recording, alone: bool) -> dict[Step, list[str]]:
    lines = recording.unmatched
    unmatched: list[str] = [_UNMATCHED.format(n=len(lines), line=lines[0])] if lines else []
    partial = any(entry.gold_turns_only for entry in recording.entries.values())
    searched = any(kind == "query" for kind, _, _ in recording.entries)
    return {
        "write": [_GOLD_TURNS_ONLY] if partial else [],
        "retrieval": [*unmatched, *([_LEAKS] if searched and not alone else [])],
        "tasks": unmatched,
    }
