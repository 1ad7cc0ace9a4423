"""Why a task that needs memory went as it did: its cause, its luck, and strict success."""

from collections.abc import Iterable

from memcheckup.schema.rows import Cause, Hit, Luck, Reply, TaskRow
from memcheckup.schema.suite import Fact, Task, User
from memcheckup.text.values import has_value


def explain(row: TaskRow, user: User, cites: bool) -> None:
    """`cites` says that the agent can cite, so that a reply with no grounds has none."""
    reply = row.memory
    assert reply is not None
    places = reply.grounds or ()
    cited = [hit for at, hit in enumerate(row.results) if at in places] if cites else None
    row.consulted = None if row.look_ups is None else bool(row.look_ups)
    row.grounded = None if cited is None else not _lacking(row, cited)
    if row.store_right is not None and row.grounded is not None:
        row.strict = reply.right and row.store_right and row.grounded and row.consulted is not False
    if reply.right:
        row.luck = _luck(row, row.results if cited is None else cited)
    else:
        row.cause = _cause(row, user)


def outdated_answers(user: User, task: Task) -> tuple[str, ...]:
    """What `Answer.outdated` holds. An evidence turn gives no one answer, so it is left out."""
    found = []
    for fact in (user.facts[lure] for lure in user.lures(task)):
        # "Likes jazz" and its successor "dislikes jazz" are told apart only by their statements.
        shared = fact.replaced_by and fact.value == user.latest(fact).value
        if fact.value is not None:
            found.append(fact.value if fact.value and not shared else fact.statement)
    return tuple(dict.fromkeys(found))


def not_served(row: TaskRow) -> set[str]:
    return _lacking(row, row.results)


def states_value(row: TaskRow, user: User) -> bool:
    # A wrong choice can hold the value too: "peanut sauce", for a user who must avoid peanuts.
    right = row.memory is not None and row.memory.right
    return right and any(_says(row.memory, user.facts[fact]) for fact in row.needs)


def _lacking(row: TaskRow, hits: Iterable[Hit]) -> set[str]:
    return set(row.needs) - {fact for hit in hits for fact in hit.states}


def _says(reply: Reply | None, fact: Fact) -> bool:
    """An evidence turn has no value of its own: the task's answer stands for it."""
    if reply is None:
        return False
    return has_value(reply.text, fact.spellings) if fact.value else reply.right


def _luck(row: TaskRow, grounds: list[Hit]) -> Luck | None:
    if row.consulted is False:
        return "no look-up"
    # To weigh the old fact against the new one is no luck.
    outdated = any(hit.stale or hit.retired_at or hit.superseded_by for hit in grounds)
    return "outdated grounds" if outdated and _lacking(row, grounds) else None


def _cause(row: TaskRow, user: User) -> Cause | None:
    """None where the agent keeps its own memory, and what went wrong is inside it."""
    lacking = not_served(row)
    if lacking & set(row.missing):
        return "never stored"
    if row.consulted is False:
        return "not looked up"
    outdated = {*row.avoid, *(old for fact in row.needs for old in user.outdated(fact))}
    if row.access != "own":
        outdated &= {fact for hit in row.results for fact in hit.states}
    reworded = row.memory is not None and row.memory.outdated
    if any(reworded or _says(row.memory, user.facts[old]) for old in outdated):
        return "an outdated fact won"
    if row.access == "own":
        return None
    if lacking:
        return "not retrieved" if row.stored is None else "stored but not retrieved"
    if row.oracle is None:
        return "retrieved but still wrong"
    return "retrieved but not used" if row.oracle.right else "used but still wrong"
