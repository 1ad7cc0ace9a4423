"""A live session's story. Its JSON form is public: keys may be added, never removed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import polars as pl

from memcheckup import weeks
from memcheckup.assets.case_rows import rows_of
from memcheckup.assets.health_card.explain.listing import OWN_IDS_HINT
from memcheckup.assets.offline.failing_cases import UNSURE
from memcheckup.assets.online.events import own_ids
from memcheckup.assets.online.events.find_session import find_session
from memcheckup.assets.online.faults import FAULTS, PROBLEMS, faulty_rows
from memcheckup.assets.online.incidents import history
from memcheckup.assets.online.incidents.causes import Cause, cause_of
from memcheckup.assets.online.incidents.history import Incident, Message
from memcheckup.assets.online.incidents.trace import Tracer
from memcheckup.assets.project import Project
from memcheckup.lang import N_, Translatable, join
from memcheckup.metrics import online
from memcheckup.resources.judges.stated_preferences import stated
from memcheckup.stats.records import Frozen


class Trouble(Frozen):
    """One thing in the session that counts against an online metric."""

    metric: str
    problem: Translatable
    key: str
    """Of the message that shows it."""
    unsure: bool = False
    cause: Cause | None = None
    """What was wrong with the memory. Only a correction or a repeated question has one."""
    reason: Translatable | None = None
    value: str | None = None
    """What the reply should have kept to."""


class SessionStory(Frozen):
    format: Literal[1] = 1
    version: str
    """The arm in which the session began."""
    user: str
    session: str
    own_user_id: str | None = None
    own_session_id: str | None = None
    earlier: tuple[Message, ...]
    """What bears on its troubles, from the user's earlier sessions."""
    messages: tuple[Message, ...]
    troubles: tuple[Trouble, ...]
    notes: tuple[Translatable, ...] = ()


def session_story(
    project: Project, version: str, name: str, logs: Sequence[Path] = ()
) -> SessionStory | None:
    """None if the stored logs have no session of that name."""
    found = find_session(project.logs, name)
    if found is None:
        return None
    user, session, typed = found
    events = history.stored_events(project.logs, [user])
    every = history.messages_of(events)
    messages = [message for message in every if message.session == session]
    arm = events.filter(session_id=session)["version"][0]
    control = arm == project.settings.online.control
    faults, notes = _faults(project, version if control else arm, messages)
    corrections = faults.filter(column="correction")["event_key"].to_list()
    repeats = dict(faults.filter(column="repeat").select("event_key", "earlier").iter_rows())
    incidents: dict[str, list[Incident]] = {}
    for key, incident in history.incidents(every, corrections, repeats):
        incidents.setdefault(key, []).append(incident)

    tracer, troubles, bearing = Tracer(project.models), [], set[Message]()
    for row in faults.iter_rows(named=True):
        trouble = Trouble(
            metric=row["metric"],
            problem=join((PROBLEMS[row["column"]], UNSURE if row["unsure"] else None)),
            key=row["event_key"],
            unsure=row["unsure"],
        )
        if row["column"] in ("correction", "repeat"):
            trouble, told = _traced(project, tracer, trouble, incidents.get(trouble.key, []))
            bearing.update(told)
        elif row["column"] == "kept":
            told = [it for it in every if it.session == row["earlier"] and it.by_user]
            bearing.update(message for message in told if stated(message.text))
        troubles.append(trouble)
    own = own_ids.look_up(project.logs.folder, [session], project.settings, logs)
    own_user, own_session = own.get(session, (None, typed))
    return SessionStory(
        version=arm,
        user=user,
        session=session,
        own_user_id=own_user,
        own_session_id=own_session,
        earlier=tuple(it for it in every if it in bearing and it.session != session),
        messages=tuple(messages),
        troubles=tuple(troubles),
        notes=(*notes, *([] if own_session else [OWN_IDS_HINT])),
    )


def _faults(
    project: Project, version: str, messages: Sequence[Message]
) -> tuple[pl.DataFrame, list[str]]:
    """The session's stored rows that count against a metric, and notes on any that are lacking."""
    ours, parts, notes = pl.col("session_id") == messages[0].session, [], list[str]()
    metrics = [metric for metric in online.METRICS if metric.unit not in ("count", "turns")]
    zone = project.settings.online.timezone
    for week in sorted({weeks.week_of(message.time, zone) for message in messages}):
        attempt = project.store.current("online", version, week)
        if attempt and attempt.done and len(rows_of(attempt, "turns", ours)):
            parts += [faulty_rows(attempt, metric, ours) for metric in metrics]
        else:
            notes.append(N_("Its turns in the week of {week} have not been judged.", week=week))
    return pl.concat([FAULTS.to_frame(), *parts]).sort("timestamp", maintain_order=True), notes


def _traced(
    project: Project, tracer: Tracer, trouble: Trouble, incidents: Sequence[Incident]
) -> tuple[Trouble, list[Message]]:
    """The trouble with its cause, and the messages that bear on it."""
    if not incidents:
        unseen = N_("The log does not show the request that this is about.")
        return trouble.model_copy(update={"cause": "cannot tell", "reason": unseen}), []
    traced = ((incident, lapse) for incident in incidents if (lapse := tracer.trace(incident)))
    incident, lapse = next(traced, (incidents[0], None))
    cause, reason = cause_of(incident, lapse, project.models)
    told = [lapse.told, lapse.told_replaced] if lapse else tracer.related(incident)
    askings = [message for each in incidents for message in (each.question, *each.replies)]
    update = {"cause": cause, "reason": reason, "value": lapse and lapse.value}
    return trouble.model_copy(update=update), [*filter(None, told), *askings]
