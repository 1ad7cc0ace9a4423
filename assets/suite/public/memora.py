"""Memora (Uddin et al., 2026): simulated users who add, change and delete what is remembered.

The gold lists all that is worth keeping. The assistant's echo of a fact is not marked, and earns no
credit. A moved calendar event is not a change, since the operations' dates differ from those that
are spoken. Only totals and goals are tasks: the other questions are marked by rubric.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.formats.schema import parse_time
from memcheckup.assets.suite.public.common import (
    TASK_SAMPLE,
    Remarks,
    clean,
    expecting,
    has_keys,
    only,
    records,
)
from memcheckup.assets.suite.public.memora_facts import FactHistory
from memcheckup.contract import Session, Turn
from memcheckup.errors import InputError
from memcheckup.lang import N_
from memcheckup.schema.suite import Fact, Query, Suite, SuiteSource, Task, User
from memcheckup.text.normalize import squash

NAME = "Memora"
_SESSIONS = "conversations"
_QUESTIONS = "evaluation_questions*.json"
_ROLES = {"user_agent": "user", "user": "user", "ai_agent": "assistant", "assistant": "assistant"}
_TOTALS = {"total_amount": "${:,.2f}", "category_total": "${:,.2f}", "total_steps": "{:,} steps"}
_MORNING = timedelta(hours=8)
_MIDNIGHT = timedelta(hours=23, minutes=59)
_MANY = 5


def detect(head: str) -> bool:
    """Whether a file that begins with `head` is Memora's questions or one of its sessions."""
    return has_keys(head, "persona", "questions") or has_keys(head, "session_type", "operation")


def files(found: list[Path]) -> list[Path]:
    """Each persona's questions, then its sessions. Any one of its files stands for a persona."""
    personas = sorted({p.parent.parent if p.parent.name == _SESSIONS else p.parent for p in found})
    # Each period tells another story of the same people.
    only(sorted({persona.parent for persona in personas}), NAME)
    paths = []
    for persona in personas:
        questions = sorted(persona.glob(_QUESTIONS))
        sessions = sorted((persona / _SESSIONS).glob("session_*.json"))
        if not questions or not sessions:
            layout = f"{_QUESTIONS} and {_SESSIONS}/session_*.json"
            raise InputError.at(persona, None, f"a Memora persona needs {layout}. Copy it whole.")
        paths += [only(questions, NAME), *sessions]
    return paths


def read(source: SuiteSource) -> Suite:
    """Read each persona as a user, whose facts come from the simulator's operations."""
    remarks = Remarks(NAME)
    users, complete = [], True
    for path in (path for path in source.files if path.match(_QUESTIONS)):
        folder = path.parent / _SESSIONS
        ledger = FactHistory(path.parent.resolve().name, remarks)
        sessions = _sessions({p: t for p, t in source.files.items() if p.parent == folder}, ledger)
        with expecting(path, "this file", NAME):
            [content] = records(path, source.files[path])
            users.append(_user(content, sessions, ledger, remarks))
        complete &= ledger.complete
    remarks.say(
        N_(
            "Memora's facts are made from its simulator's operations. Only totals and "
            "goals are tasks, since its other questions are marked by rubric."
        )
    )
    return Suite(source.name, tuple(users), complete, remarks.notes(), TASK_SAMPLE)


def _sessions(texts: Mapping[Path, str], ledger: FactHistory) -> tuple[Session, ...]:
    dated = []
    for path, text in texts.items():
        with expecting(path, "this session", NAME):
            [record] = records(path, text)
            dated.append((parse_time(record["date"]), int(record["session_id"]), path, record))
    sessions: dict[int, Session] = {}
    so_far: Counter[object] = Counter()
    for day, number, path, record in sorted(dated, key=lambda item: item[:3]):
        with expecting(path, "this session", NAME):
            if number in sessions:
                raise ValueError(f"session_id {number} is used twice")
            turns, shared = [], []
            for at, message in enumerate(record["conversation"], 1):
                role = _ROLES[message["speaker"]]
                turns.append(Turn(f"s{number}:{at}", role, role, clean(message["message"])))
                shared += turns[-1:] if message.get("share_memory") else []
            ledger.replay(record, shared)
        # The set has only days, and a system must be able to tell which of two sessions is later.
        time = day + _MORNING + timedelta(minutes=so_far[day])
        so_far[day] += 1
        sessions[number] = Session(f"s{number}", time, tuple(turns))
    return tuple(sessions.values())


def _user(
    content: dict[str, Any], sessions: tuple[Session, ...], ledger: FactHistory, remarks: Remarks
) -> User:
    persona = str(content["persona"])
    asked = [(kind, item) for kind, items in content["questions"].items() for item in items]
    for _, item in asked:
        for event in _past_events(item, ledger):
            ledger.withdraw(event)
    queries, tasks = [], []
    used: Counter[str] = Counter()
    for kind, item in asked:
        name, question = str(item["question_id"]), clean(item["question"])
        used[name] += 1
        id_ = name if used[name] == 1 else f"{name} ({used[name]})"
        case = f"{persona}/{id_}"
        needs, lost = _needs(item["memory_evidence"] or {}, question, ledger)
        for session in lost:
            what = N_(
                "evidence dropped with its task, as its session states nothing that still holds"
            )
            remarks.add(what, f"{case} session {session}")
        avoid = _avoid(item, ledger, case, remarks)
        if not needs:
            remarks.add(N_("questions left out, as they need no fact that is still true"), case)
            continue
        if len(needs) > _MANY:
            remarks.add(
                N_("questions that need over {n} facts, which limits recall", n=_MANY), case
            )
        # Its kinds say what is done with the facts, so the gold gives the dependency.
        changed = avoid or any(fact.replaced_by in needs for fact in ledger.facts.values())
        tags = (kind, "temporal" if changed else "multi-hop" if needs[1:] else "single-hop")
        queries.append(Query(id_, question, dict.fromkeys(needs, 1), avoid=avoid, tags=tags))
        if not lost and (checkable := _checkable(item["memory_evidence"])):
            answer, options = checkable
            tasks.append(Task(id_, question, (answer,), needs, options, tags))
    days = [parse_time(item["question_date"]) + _MIDNIGHT for _, item in asked]
    asked_at = max([sessions[-1].time, *days])
    return User(persona, "en", sessions, asked_at, ledger.facts, tuple(queries), tuple(tasks))


def _needs(
    evidence: dict[str, Any], question: str, ledger: FactHistory
) -> tuple[tuple[str, ...], list[str]]:
    """The facts that the evidence cites, and the cited sessions that give none."""
    needs, lost = [], []
    history = map(str, evidence.get("session_history", ()))
    documents = {ledger.slots[id_][:2] for at in history for id_ in ledger.stated.get(at, ())}
    for id_, fact in ledger.facts.items():
        # The question names the document by its title, so that much needs no memory.
        given = len(fact.value or "") > 20 and squash(fact.value or "") in squash(question)
        if ledger.slots[id_][:2] in documents and fact.valid and not given:
            needs.append(id_)
    for cited in _citations(evidence):
        # A taste is cited by the session that first told of it, even if it has turned since.
        stated = ledger.stated.get(str(cited["session_id"]), [])
        slots = {ledger.slots[id_] for id_ in stated}
        found = [id_ for id_ in stated if ledger.facts[id_].valid] or [
            id_ for id_, fact in ledger.facts.items() if fact.valid and ledger.slots[id_] in slots
        ]
        if not found:
            lost.append(str(cited["session_id"]))
        needs += found
    return tuple(dict.fromkeys(needs)), lost


def _avoid(
    item: dict[str, Any], ledger: FactHistory, case: str, remarks: Remarks
) -> tuple[str, ...]:
    avoid = _past_events(item, ledger)
    true = {fact.statement for fact in ledger.facts.values() if fact.valid}
    for cited in _citations(item.get("forgetting_evidence")):
        if cited.get("value") is None:
            continue
        ended = [ledger.facts[id_] for id_ in ledger.ended.get(str(cited["session_id"]), ())]
        named = [fact for fact in ended if squash(fact.value or "") == squash(str(cited["value"]))]
        about = f"{case} '{str(cited['value'])[:30]}'"
        if not named:
            remarks.add(N_("items to forget left out, as their session ends no such fact"), about)
        elif all(fact.statement in true for fact in named):
            remarks.add(N_("items to forget left out, as they are true again"), about)
        avoid += [fact.id for new in named for fact in _lineage(new, ledger)]
    return tuple(id_ for id_ in dict.fromkeys(avoid) if ledger.facts[id_].statement not in true)


def _lineage(fact: Fact, ledger: FactHistory) -> Iterator[Fact]:
    """An ended fact, and those that it had replaced."""
    if not fact.valid:
        yield fact
        for old in ledger.facts.values():
            if old.replaced_by == fact.id:
                yield from _lineage(old, ledger)


def _past_events(item: dict[str, Any], ledger: FactHistory) -> list[str]:
    """The events that have taken place. No operation ends them, and only the rubric names them."""
    named: dict[str, set[str]] = {"past": set(), "upcoming": set()}
    for check in (item.get("evaluation") or {}).get("evaluation_questions", ()):
        if found := re.search(r"(past|upcoming) event: (.+)\?$", check["evaluation_question"]):
            named[found[1]].add(found[2])
    past = {("calendar_event", event) for event in named["past"] - named["upcoming"]}
    return [id_ for id_, slot in ledger.slots.items() if slot in past]


def _citations(evidence: Any) -> Iterator[dict[str, Any]]:
    """The parts of the evidence that cite a session.

    Each kind of question nests them differently.
    """
    if isinstance(evidence, dict) and "session_id" in evidence:
        yield evidence
    elif isinstance(evidence, dict | list):
        for part in evidence.values() if isinstance(evidence, dict) else evidence:
            yield from _citations(part)


def _checkable(evidence: dict[str, Any]) -> tuple[str, tuple[str, ...]] | None:
    """The answer and the options, where a question has one short answer."""
    if "goal_status" in evidence:
        return "Yes" if evidence["goal_status"]["is_goal_met"] else "No", ("Yes", "No")
    totals = [form.format(evidence[key]) for key, form in _TOTALS.items() if key in evidence]
    return (totals[0], ()) if totals else None
