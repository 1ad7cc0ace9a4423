"""Collects the stored cases on which the fact judge or the judge of support is unsure."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import polars as pl

from memcheckup.assets.offline.evidence import is_unsure
from memcheckup.metrics.measures import Tables
from memcheckup.resources.labels import frames
from memcheckup.resources.labels.stored import Item, Origin
from memcheckup.schema.suite import User
from memcheckup.steps import Step

Pair = tuple[str, str, str]
"""A user, a fact's id, and a memory's text."""


def facts(
    tables: Mapping[Step, Tables], users: Mapping[str, User], mask: Callable[[str], str] = str
) -> list[Item]:
    """The unsure pairs in a version's tables. Those that affect the most figures come first."""
    stored, sure = list[Pair](), set[tuple[str, str]]()
    for memory in frames.active(tables["write"]).to_dicts() if "write" in tables else ():
        user, unsure = memory["user"], memory.get("unsure", ())
        stored += [(user, fact, memory["text"]) for fact in unsure]
        sure |= {(user, fact) for fact in memory["states"] if fact not in unsure}
    searches: list[Any] = [("retrieval", "queries"), ("tasks", "tasks")]
    found = [
        pair
        for step, name in searches
        if step in tables
        for pair in _found(tables[step][name], users)
    ]
    deciding = [pair for pair in stored if pair[:2] not in sure]
    return [
        Item(
            kind="fact",
            expected=mask(fact.statement),
            actual=text,
            origin=Origin(user=user, fact=name),
        )
        for user, name, text in dict.fromkeys((*deciding, *found, *stored))
        if user in users and (fact := users[user].facts.get(name))
    ]


def support(tables: Tables) -> tuple[list[Item], list[Item]]:
    """The memories that may or may not be supported, and then those that are judged not to be."""
    unsure, unsupported = list[Item](), list[Item]()
    for memory in frames.active(tables).to_dicts():
        item = Item(kind="support", expected=memory.get("evidence", ""), actual=memory["text"])
        if is_unsure(memory, lambda way: way.get("supported")):
            unsure.append(item)
        elif memory.get("supported") is False:
            unsupported.append(item)
    return unsure, unsupported


def _found(searches: pl.DataFrame, users: Mapping[str, User]) -> Iterator[Pair]:
    for row in searches.iter_rows(named=True):
        if row.get("otherwise") and (user := users.get(row["user"])):
            needs = [fact for fact in row["needs"] if fact in user.facts]
            about = {*needs, *row["avoid"], *(old for new in needs for old in user.outdated(new))}
            for hit in row["results"]:
                yield from ((user.id, fact, hit["text"]) for fact in hit["unsure"] if fact in about)
