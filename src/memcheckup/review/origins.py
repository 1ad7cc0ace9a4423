"""Finds the suite's case behind a labelled row, so that the row is judged as a run judges it.

A sheet holds only texts. It may have been drawn from another store, or written by hand.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from memcheckup.assets.offline.scoring.reasons import outdated_answers
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.resources.labels.stored import OR, Item, Key, Origin, tidy
from memcheckup.schema.suite import User
from memcheckup.steps import OFFLINE_STEPS

ARMS = ("memory", "baseline", "oracle")


def users(project: Project) -> dict[str, User]:
    """The suite's users by id. Empty if the suite cannot be read, since labels need no suite."""
    with suppress(InputError):
        return {user.id: user for user in project.suite.users}
    return {}


def in_the_suite(project: Project, known: Mapping[str, User], items: Sequence[Item]) -> list[Item]:
    """Complete each item with what the suite says of its case. Other items are unchanged."""
    cases: dict[Key, list[tuple[str, Item]]] = defaultdict(list)
    for user in known.values():
        for case in _cases(user):
            cases[case.key].append((user.id, case))
    found, texts = [], None
    for item in items:
        alike = cases.get((*item.key[:3], ""), [])
        drawn = any(_asks_the_same(item, case) for _, case in alike) and (
            item.origin or item.outdated
        )
        if drawn or not alike:
            found.append(item)
            continue
        texts = _stored_texts(project) if texts is None else texts
        # Users can share a question or a fact. It is the case of the one whose text this is.
        own = [pair for pair in alike if (pair[0], tidy(item.actual)) in texts]
        user_id, case = (own or alike)[0]
        actual = texts.get((user_id, tidy(item.actual)), item.actual)
        found.append(case.model_copy(update={"actual": actual}))
    return found


def _asks_the_same(one: Item, other: Item) -> bool:
    return (one.origin, one.options, one.outdated) == (other.origin, other.options, other.outdated)


def _cases(user: User) -> Iterator[Item]:
    for fact in user.facts.values():
        yield Item(kind="fact", expected=fact.statement, origin=Origin(user=user.id, fact=fact.id))
    for task in user.tasks:
        yield Item(
            kind="answer",
            question=task.prompt,
            expected=OR.join(task.answers),
            options=task.options,
            outdated=outdated_answers(user, task),
        )


def _stored_texts(project: Project) -> dict[tuple[str, str], str]:
    """Every memory and reply in the current results, by its user and its text as a sheet has it."""
    attempts = (
        project.store.current(s, v) for v in project.store.versions() for s in OFFLINE_STEPS
    )
    found = {}
    for attempt in (attempt for attempt in attempts if attempt and attempt.done):
        for name in attempt.tables.keys() & {"memories", "queries", "tasks"}:
            for row in attempt.tables[name].iter_rows(named=True):
                for each in (*row.get("results", [row]), *filter(None, map(row.get, ARMS))):
                    found[row["user"], tidy(each["text"])] = each["text"]
    return found
