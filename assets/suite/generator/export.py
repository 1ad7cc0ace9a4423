"""Converts timelines into a suite in the native format."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from memcheckup.assets.suite.formats.schema import (
    FactEntry,
    QueryEntry,
    SessionEntry,
    SuiteFile,
    TaskEntry,
    TurnEntry,
    UserEntry,
)
from memcheckup.assets.suite.generator.dialogue import turn_id
from memcheckup.assets.suite.generator.plan import REVISION, TimelinePlan
from memcheckup.assets.suite.generator.timeline import Timeline
from memcheckup.errors import InputError
from memcheckup.lang import N_

_SIMULATED = N_("This suite is simulated, from model-written templates ({plan}).")
_REWORDED = N_(
    "This suite is simulated, from model-written templates ({plan}). The model {model} reworded "
    "{turns:,} turns, and only rules checked that their labels still hold."
)


def as_suite(timelines: Sequence[Timeline], model: str | None = None, turns: int = 0) -> SuiteFile:
    """A suite with one user for each timeline.

    `turns` is how many turns `model` reworded. If any were, the gold is not marked as complete,
    since the model may have added something worth remembering.
    """
    users = tuple(map(_user, timelines))
    if not any(user.queries for user in users):
        message = "No fact can be asked about, so nothing was written."
        raise InputError(f"{message} Raise the turns or the density, or widen the distances.")
    note = _REWORDED if turns else _SIMULATED
    description = note.format(plan=_controls(timelines[0].plan), model=model, turns=turns)
    return SuiteFile(description=str(description), complete_gold=not turns, users=users)


def _controls(plan: TimelinePlan) -> str:
    """The settings that differ from the default. A user's id gives the language and the seed."""
    usual = asdict(TimelinePlan()) | {"turns": None, "language": plan.language, "seed": plan.seed}
    changed = [f"{name}={value}" for name, value in asdict(plan).items() if value != usual[name]]
    return " ".join([f"revision={REVISION}", *changed])


def _user(timeline: Timeline) -> UserEntry:
    user = timeline.at(timeline.plan.turns)
    states, withdraws = defaultdict(list), defaultdict(list)
    facts = []
    for planted in timeline.planted:
        fact = user.facts[planted.id]
        for turn in fact.turns:
            states[turn].append(fact.id)
        if planted.withdrawn_in is not None:
            withdraws[turn_id(planted.withdrawn_in)].append(fact.id)
        entry = {key: getattr(fact, key) for key in ("id", "statement", "value", "aliases", "type")}
        replaces = planted.replaces.id if planted.replaces else None
        facts.append(FactEntry(**entry, replaces=replaces, expires=planted.expires))
    sessions = (
        SessionEntry(
            id=session.id,
            time=session.time,
            turns=tuple(
                TurnEntry.model_validate(
                    {
                        turn.role: turn.text,
                        "states": states[turn.id],
                        "withdraws": withdraws[turn.id],
                    }
                )
                for turn in session.turns
            ),
        )
        for session in user.sessions
    )
    tasks = (
        TaskEntry(
            id=task.id,
            prompt=task.prompt,
            needs=task.needs,
            answer=task.answers[0],
            options=task.options,
            tags=task.tags,
        )
        for task in user.tasks
    )
    return UserEntry(
        id=user.id,
        language=user.language,
        asked_at=user.asked_at,
        facts=tuple(facts),
        sessions=tuple(sessions),
        queries=tuple(QueryEntry(**asdict(query)) for query in user.queries),
        tasks=tuple(tasks),
    )
