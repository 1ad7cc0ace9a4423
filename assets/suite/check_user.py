"""Warnings about one user's entries: things that are allowed, but would make a figure mislead."""

import re
from collections.abc import Iterator, Sequence

from memcheckup.assets.suite.formats.document import SuiteProblem
from memcheckup.assets.suite.formats.native import UserOrigin
from memcheckup.schema.suite import Task, User
from memcheckup.text.normalize import normalize
from memcheckup.text.values import has_value
from memcheckup.validation import Location

_TELLING_ID = re.compile(r"(?<![a-z])(?:answer|gold|evidence)|答案", re.IGNORECASE)
_YES_OR_NO = ("yes", "no", "是", "否", "不", "对")

Doubt = tuple[Location, str]


def doubts(user: User, origin: UserOrigin, k: int) -> list[SuiteProblem]:
    """The warnings for one user. Entries that already have an error are skipped."""
    found = [*_facts(user, origin), *_turns(user, origin), *_queries(user), *_tasks(user)]
    turns = sum(len(session.turns) for session in user.sessions)
    if turns <= 2 * k and any(query.needs for query in user.queries):
        message = f"'{user.id}' has only {turns} turns, so at K = {k} any ranking will do."
        found.append(((), f"{message} Add turns that no query needs, to well over {2 * k}."))
    return [
        SuiteProblem(origin.place(*where), message, "warning")
        for where, message in found
        if not origin.is_patched(*(where[:2] or ("sessions",)))
    ]


def _facts(user: User, origin: UserOrigin) -> Iterator[Doubt]:
    first: dict[str, str] = {}
    for at, entry in enumerate(origin.entry.facts):
        where, fact = ("facts", at), user.facts[entry.id]
        spellings = (entry.value, *entry.aliases)
        if not _holds(entry.statement, spellings):
            message = f"the value '{entry.value}' is not in its statement, so a memory that "
            yield where, message + "rewords the fact may be missed. Write it as it stands there."
        said = normalize(entry.statement)
        if fact.valid and (other := first.setdefault(said, fact.id)) != fact.id:
            message = f"'{fact.id}' says the same as '{other}', and would count twice."
            yield where, f"{message} Keep one, and name it under `states` in both turns."
        old = user.facts.get(entry.replaces or "")
        if old and old is not fact and normalize(old.statement) == said:
            message = f"'{fact.id}' says the same as the fact that it replaces."
            yield where, f"{message} Name '{old.id}' under `states` in its turn instead."


def _turns(user: User, origin: UserOrigin) -> Iterator[Doubt]:
    """Warnings about turns, which are read in order of time, as the system gets them."""
    told: set[str] = set()
    ended: set[str] = set()
    replaces = {fact.id: fact.replaces for fact in origin.entry.facts if fact.replaces}
    expiries = {fact.id: fact.expires for fact in origin.entry.facts if fact.expires}
    timed = not origin.is_patched("sessions")
    for at, session in sorted(enumerate(origin.entry.sessions), key=lambda pair: pair[1].time):
        ended |= {id_ for id_ in told & expiries.keys() if expiries[id_] <= session.time}
        ids: list[tuple[Location, str | None]] = [(("sessions", at), session.id)]
        for number, turn in enumerate(session.turns):
            where = ("sessions", at, "turns", number)
            ids.append((where, turn.id))
            for id_ in (id_ for id_ in turn.states if timed and id_ in ended):
                message = f"this turn states '{id_}' after it ended, so a system that believes it "
                yield where, message + "counts as stale. If it is true again, add a new fact."
            told.update(turn.states)
            for id_ in turn.withdraws:
                if timed and id_ in user.facts and user.facts[id_].turns and id_ not in told:
                    yield where, f"'{id_}' is withdrawn before it is stated. Check the dates."
            ended |= told & {*turn.withdraws, *(replaces.get(id_) for id_ in turn.states)}
        for place, name in ids:
            if name and _TELLING_ID.search(name):
                yield place, f"the system sees the id '{name}', which hints at the gold. Rename it."


def _queries(user: User) -> Iterator[Doubt]:
    first: dict[str, int] = {}
    for at, query in enumerate(user.queries):
        if not query.reason:
            message = f"query '{query.id}' has no reason."
            yield ("queries", at), f"{message} Say under `reason` why it needs memory, or none."
        if (other := first.setdefault(normalize(query.text), at)) != at:
            message = (
                f"query '{query.id}' repeats '{user.queries[other].id}', and would count twice."
            )
            yield ("queries", at), f"{message} Remove or reword one."


def _tasks(user: User) -> Iterator[Doubt]:
    first: dict[tuple[str, ...], int] = {}
    for at, task in enumerate(user.tasks):
        where = ("tasks", at)
        if shown := _given_away(task, user):
            message = f"the prompt of task '{task.id}' shows its answer, '{shown}', so it can be "
            yield where, message + "done with no memory. Take that out of the prompt."
        if len({option.casefold() for option in task.options}) < len(task.options):
            yield where, f"task '{task.id}' has the same option twice. Remove one."
        for new in (user.facts[id_] for id_ in task.needs if task.answers):
            for old in (user.facts[id_] for id_ in user.outdated(new.id)):
                if task.answers[0] == old.value != new.value:
                    message = f"the answer of task '{task.id}' is the outdated '{old.value}'."
                    yield where, f"{message} Did you mean '{new.value}'?"
        for old in (user.facts[id_] for id_ in task.avoid if task.answers):
            if old.value and _holds(task.answers[0], [old.value]):
                message = f"the answer of task '{task.id}' holds '{old.value}', which it is to "
                yield where, message + "avoid. Correct the answer, or `avoid`."
        if (other := first.setdefault((normalize(task.prompt), *sorted(task.options)), at)) != at:
            message = f"task '{task.id}' repeats '{user.tasks[other].id}', and would count twice."
            yield where, f"{message} Remove or reword one."


def _given_away(task: Task, user: User) -> str | None:
    """The answer, if the prompt reveals it. Offering it among alternatives does not."""
    if not task.needs:
        return None
    wrong = [option for option in task.options if option not in task.answers]
    if any(_holds(task.prompt, [option]) for option in wrong):
        return None
    facts = [user.facts[id_] for id_ in task.needs]
    # A value that the answer does not hold may only say what the task is about.
    values = [
        spelling
        for fact in facts
        for spelling in (fact.value or "", *fact.aliases)
        if any(_holds(answer, [fact.value or "", *fact.aliases]) for answer in task.answers)
        and not any(_holds(option, [spelling]) for option in wrong)
    ]
    for shown in (*task.answers, *values):
        name = re.escape(shown)
        offered = rf"(?:\bor (?:\w+ ){{0,2}}|(?:还是|或者?)\w?){name}|{name}(?:,? or\b|，?还是|或)"
        hidden = shown.casefold().strip(".。") in _YES_OR_NO or re.search(
            offered, task.prompt, re.I
        )
        if not hidden and _holds(task.prompt, [shown]):
            return shown
    return None


def _holds(text: str, spellings: Sequence[str]) -> bool:
    """Whether the text has any of the spellings. One like an emoji is matched as a substring."""
    signs = (word for word in spellings if word and not any(map(str.isalnum, word)))
    return has_value(text, spellings) or any(word in text for word in signs)
