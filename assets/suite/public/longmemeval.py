"""LongMemEval (Wu et al., 2024). Each question has a history of its own, so each is a user.

Ids that end in `_abs` are scored as abstention. Preference questions have a rubric for an answer,
so they are queries but not tasks. Filler sessions that two histories share are no leak. The S file
has some 40 sessions for each of 500 users. To take every tenth question, filter it with `jq
'[.[range(0; length; 10)]]'`.
"""

import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.public.common import (
    TASK_SAMPLE,
    Remarks,
    clean,
    expecting,
    has_keys,
    only,
    records,
)
from memcheckup.contract import Session, Turn
from memcheckup.lang import N_
from memcheckup.schema.suite import Fact, Query, Suite, SuiteSource, Task, User

NAME = "LongMemEval"
_DEPENDENCIES = {
    "single-session-user": "single-hop",
    "single-session-assistant": "single-hop",
    "single-session-preference": "single-hop",
    "multi-session": "multi-hop",
    "temporal-reasoning": "temporal",
    "knowledge-update": "temporal",
}
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)(?: \(\w+\))?(?:[ T](\d\d?):(\d\d)(?::\d\d)?)?")
_ALSO = re.compile(r"(.+?)\. (.+?)(?: \([^()]*\))? (?:is|are) also acceptable\.?")
# The set marks both sides of an update as evidence. Only the question shows which side it is after.
_LOOKS_BACK = re.compile(
    r"\b(?:previous(?:ly)?|earlier|before|initial(?:ly)?|original(?:ly)?|former(?:ly)?|first"
    r"|used to|started|than|more|less|(?:in|de)creased?|changed?|switch(?:ed)?)\b",
    re.IGNORECASE,
)
_LATEST_OF_MANY = re.compile(r"\b(?:most recent(?:ly)?|latest|last)\b", re.IGNORECASE)


def detect(head: str) -> bool:
    """Whether a file that begins with `head` is LongMemEval."""
    keys = ("haystack_sessions", "haystack_dates", "haystack_session_ids")
    return any(has_keys(head, key) for key in keys)


def files(found: list[Path]) -> list[Path]:
    """The set is one file."""
    return [only(found, NAME)]


def read(source: SuiteSource) -> Suite:
    """Read each question as a user, whose facts are its evidence turns."""
    [(path, text)] = source.files.items()
    items, remarks = records(path, text), Remarks(NAME)
    users: dict[str, User] = {}
    fillers = False
    for number, item in enumerate(items, 1):
        with expecting(path, f"question {number}", NAME):
            fillers |= bool({*item["haystack_session_ids"]} - {*item["answer_session_ids"]})
            user = _user(item, remarks)
            if user and users.setdefault(user.id, user) is not user:
                raise ValueError(f"question_id '{user.id}' is used twice")
    if not fillers:
        remarks.say(
            N_(
                "Every session in this LongMemEval file is evidence, so retrieval is far "
                "easier than in the S and M files, and is scored by turn."
            )
        )
    return Suite(
        source.name, tuple(users.values()), notes=remarks.notes(), default_task_sample=TASK_SAMPLE
    )


def _user(item: dict[str, Any], remarks: Remarks) -> User | None:
    name, kind = str(item["question_id"]), str(item["question_type"])
    question = clean(item["question"])
    sessions, evidence = _history(item, name, remarks)
    asked_at = _time(item["question_date"])
    if asked_at < sessions[-1].time:
        remarks.add(N_("questions dated before their last session, and asked at its time"), name)
        asked_at = sessions[-1].time
    user = User(name, "en", sessions, asked_at)
    if name.endswith("_abs"):
        tags: tuple[str, ...] = (kind, "abstention")
        query, task = Query("q", question, {}, tags=tags), Task("q", question, (), tags=tags)
        return replace(user, queries=(query,), tasks=(task,))
    if not evidence:
        remarks.add(N_("questions left out, as no turn is marked as their evidence"), name)
        return None
    facts = [fact for group in evidence for fact in group]
    if kind == "knowledge-update" and len(evidence) > 1 and not _LOOKS_BACK.search(question):
        facts = _updated(evidence, question, name, remarks)
    needs = tuple(fact.id for fact in facts if fact.valid)
    # An update whose old value is outdated is a conflict. One that looks back is about time.
    dependency = "conflict" if len(needs) < len(facts) else _DEPENDENCIES.get(kind)
    tags = (kind, dependency) if dependency else (kind,)
    tasks: tuple[Task, ...] = ()
    if kind == "single-session-preference":
        remarks.add(N_("questions that are no task, as their answer is a rubric"), name)
    else:
        tasks = (Task("q", question, _answers(clean(item["answer"])), needs, tags=tags),)
    query = Query("q", question, dict.fromkeys(needs, 1), tags=tags)
    return replace(user, facts={fact.id: fact for fact in facts}, queries=(query,), tasks=tasks)


def _history(
    item: dict[str, Any], name: str, remarks: Remarks
) -> tuple[tuple[Session, ...], list[list[Fact]]]:
    """The sessions in order of time, and the evidence of each that has some."""
    dated = list(zip(map(_time, item["haystack_dates"]), item["haystack_sessions"], strict=True))
    ordered = sorted(dated, key=lambda pair: pair[0])
    if ordered != dated:
        remarks.add(N_("histories put in order of time"), name)
    sessions: list[Session] = []
    evidence = []
    for time, messages in ordered:
        # The set's own session ids begin with "answer_" where they hold the evidence.
        session = f"s{len(sessions) + 1}"
        turns, facts = [], []
        for number, message in enumerate(messages, 1):
            role = {"user": "user", "assistant": "assistant"}[message["role"]]
            turn = Turn(f"{session}:{number}", role, role, clean(message["content"]))
            if not turn.text.strip():
                remarks.add(N_("empty turns left out"), f"{name}/{turn.id}")
                continue
            turns.append(turn)
            if message.get("has_answer"):
                facts.append(Fact(turn.id, f"{role}: {turn.text}", turns=(turn.id,)))
        if turns:
            sessions.append(Session(session, time, tuple(turns)))
        else:
            remarks.add(N_("empty sessions left out"), f"{name} on {time.date()}")
        if facts:
            evidence.append(facts)
    if not sessions:
        raise ValueError("it has no sessions")
    return tuple(sessions), evidence


def _updated(evidence: list[list[Fact]], question: str, name: str, remarks: Remarks) -> list[Fact]:
    """The facts for a question about the present.

    Only the newest evidence is needed, or a system that retires old facts would be penalized.
    """
    *earlier, newest = evidence
    if _LATEST_OF_MANY.search(question):
        remarks.add(N_("updates whose earlier evidence is still true, but not needed"), name)
        return newest
    remarks.add(N_("updates whose earlier evidence is taken as outdated, by their wording"), name)
    old = [replace(fact, replaced_by=newest[0].id) for group in earlier for fact in group]
    return [*old, *newest]


def _answers(written: str) -> tuple[str, ...]:
    both = _ALSO.fullmatch(written.strip())
    return both.groups() if both else (written,)


def _time(text: str) -> datetime:
    found = _TIME.fullmatch(text.strip())
    if found is None:
        raise ValueError(f"'{text}' is not like '2023/05/20 (Sat) 02:21'")
    year, month, day, hour, minute = (int(part or 0) for part in found.groups())
    return datetime(year, month, day, hour, minute, tzinfo=UTC)
