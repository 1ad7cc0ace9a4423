"""Drafts a test case from each lasting fact that an unhappy user's reply missed.

The case's user has the sessions before that reply, and is then asked the same question again. The
correction is left out unless it is the only turn that states the fact.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from memcheckup.assets.online.incidents.history import Incident, Message, incidents
from memcheckup.assets.online.incidents.trace import Lapse
from memcheckup.assets.suite.draft.dialogues import LONGEST_TURN, MOST_SESSIONS, Draft
from memcheckup.assets.suite.draft.unhappy_users import UnhappyUser
from memcheckup.assets.suite.formats.schema import SuiteFile
from memcheckup.files import digest
from memcheckup.resources.judges import passages
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.phrases import clauses
from memcheckup.text.values import has_value

Entry = dict[str, Any]

_DESCRIPTION = (
    "Drafted by models from production sessions in which users corrected a reply or asked again."
)
_RECALL = {False: "What have I told you that matters here?", True: "我说过的哪件事与此有关？"}
_MOST_INCIDENTS = 20
_LONGEST_QUESTION = 2000


def draft(
    users: Iterable[UnhappyUser], trace: Callable[[Incident], Lapse | None], most: int
) -> Draft:
    """Cases from the first `most` users who give any. Each case is one user of the suite."""
    entries, names, taken, barren, notes = list[Entry](), Counter[str](), 0, 0, []
    for user in users:
        if taken == most:
            notes.append(f"It stopped at {most:,} users. --users takes more.")
            break
        own = [*_entries(user, trace)]
        for entry in own:
            names[name := entry["id"]] += 1
            entries.append(entry | {"id": f"{name}-{names[name]}" if names[name] > 1 else name})
        taken, barren = taken + bool(own), barren + (not own)
    if barren:
        notes.append(f"Unhappy users whose replies missed no lasting fact in the log: {barren:,}.")
    content = {"description": _DESCRIPTION, "draft": True, "users": entries}
    return Draft(SuiteFile.model_validate(content), tuple(notes))


def _entries(user: UnhappyUser, trace: Callable[[Incident], Lapse | None]) -> Iterator[Entry]:
    found = (it for _, it in incidents(user.messages, user.corrections, user.repeats))
    values = set()
    for incident in sorted(found, key=lambda it: it.correction is None)[:_MOST_INCIDENTS]:
        question = incident.question
        # "Yes" or "Friday" cannot be asked again on its own.
        if len(question.text) > _LONGEST_QUESTION or len(passages.words(question.text)) < 2:
            continue
        lapse = trace(incident)
        if lapse is None or lapse.value.casefold() in values:
            continue
        # What the same session has just told needs no memory.
        if lapse.told is incident.correction or lapse.told.session != question.session:
            values.add(lapse.value.casefold())
            yield _entry(incident, lapse)


def _entry(incident: Incident, lapse: Lapse) -> Entry:
    facts = [{"id": "f1", "statement": lapse.statement, "value": lapse.value}]
    sessions, question = _sessions(incident, lapse), incident.question.text
    tag = "corrected" if incident.correction else "repeated"
    reason = f"The user {tag} this on {incident.question.time:%Y-%m-%d}."
    if lapse.replaced and lapse.wrong:
        facts[0]["replaces"] = "f0"
        facts.insert(0, {"id": "f0", "statement": lapse.replaced, "value": lapse.wrong})
        stating = [
            fact for session in sessions for turn in session["turns"] for fact in turn["states"]
        ]
        if lapse.told_replaced is None or stating[0] != "f0":
            sessions.insert(0, _made_up(incident, lapse, sessions[0]["time"]))
            reason += " Session s0 is made up, to give the old value that the system held."
    task: Entry = {"prompt": lapse.prompt or f"{question} {_RECALL[is_chinese(question)]}"}
    if lapse.wrong:
        options = sorted((lapse.value, lapse.wrong), key=lambda it: digest(it, lapse.told.time))
        task = {"prompt": question, "options": options}
    about = {"reason": reason, "tags": [tag]}
    return {
        # The same for the same fact, whichever week, store or file it is drafted from.
        "id": "log-" + digest(lapse.told.time, re.sub(r"\d", "", lapse.value))[:8],
        "facts": facts,
        "sessions": sessions,
        "queries": [{"id": "q1", "text": question, "needs": {"f1": 2}, **about}],
        "tasks": [{"id": "t1", "answer": lapse.value, "needs": ["f1"], **task, **about}],
    }


def _sessions(incident: Incident, lapse: Lapse) -> list[Entry]:
    """Other exchanges that have either value or the question are left out. What the assistant said
    there came from the live memory, and would give the answer away."""
    messages = [*incident.earlier]
    if lapse.told is incident.correction:
        messages += [incident.question, *incident.replies, lapse.told]
    telling, values = (lapse.told, lapse.told_replaced), [*filter(None, (lapse.value, lapse.wrong))]
    kept: dict[str, list[Message]] = {}
    for exchange in _exchanges(messages):
        first = exchange[0]
        gives_away = squash(first.text) == squash(incident.question.text) or any(
            has_value(message.text, values) for message in exchange
        )
        if first in telling or first is incident.question or not gives_away:
            kept.setdefault(first.session, []).extend(it for it in exchange if it.text.strip())
    talks = sorted(filter(None, kept.values()), key=lambda talk: talk[0].time)
    recent = talks[-MOST_SESSIONS:]
    talks = [talk for talk in talks if talk in recent or any(it in telling for it in talk)]
    return [
        {"id": f"s{at}", "time": _time(talk[0].time), "turns": [_turn(it, lapse) for it in talk]}
        for at, talk in enumerate(talks, 1)
    ]


def _exchanges(messages: Sequence[Message]) -> list[list[Message]]:
    """Each user's turn with its replies."""
    found, open_ = list[list[Message]](), dict[str, list[Message]]()
    for message in messages:
        if message.by_user or message.session not in open_:
            found.append([])
            open_[message.session] = found[-1]
        open_[message.session].append(message)
    return found


def _turn(message: Message, lapse: Lapse) -> Entry:
    states = []
    echoes = not message.by_user and has_value(message.text, [lapse.value])
    if message == lapse.told or (echoes and message.time >= lapse.told.time):
        states = ["f1"]
    elif lapse.replaced and message.time < lapse.told.time:
        states = ["f0"] * has_value(message.text, [lapse.wrong or ""])
    return {message.role: message.text[:LONGEST_TURN], "states": states}


def _made_up(incident: Incident, lapse: Lapse, before: str) -> Entry:
    """The old value in the user's own wording: a system that stores the new one stores it too."""
    text, wrong = lapse.replaced, lapse.wrong or ""
    if lapse.told is not incident.correction and not has_value(lapse.told.text, [wrong]):
        own = (it for it in clauses(lapse.told.text) if lapse.value in it)
        text = next((clause.replace(lapse.value, wrong) for clause in own), text)
    time = _time(datetime.fromisoformat(before) - timedelta(days=7))
    return {"id": "s0", "time": time, "turns": [{"user": text, "states": ["f0"]}]}


def _time(time: datetime) -> str:
    return time.replace(microsecond=0).isoformat()
