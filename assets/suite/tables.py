"""A suite's turns and facts as tables."""

from collections.abc import Callable
from dataclasses import asdict

import polars as pl

from memcheckup.schema.suite import Suite


def as_tables(suite: Suite, mask: Callable[[str], str] = str) -> dict[str, pl.DataFrame]:
    """The `turns` and `facts` tables. One that would be empty is left out."""
    turns = [
        {"user": user.id, "session": session.id, "time": session.time, **asdict(turn)}
        | {"text": mask(turn.text)}
        for user in suite.users
        for session in user.sessions
        for turn in session.turns
    ]
    facts = [
        {"user": user.id, **asdict(fact), "turns": list(fact.turns)}
        | {"statement": mask(fact.statement), "value": fact.value and mask(fact.value)}
        | {"aliases": [*map(mask, fact.aliases)]}
        for user in suite.users
        for fact in user.facts.values()
    ]
    tables = {"turns": turns, "facts": facts}
    return {
        name: pl.DataFrame(rows, infer_schema_length=None) for name, rows in tables.items() if rows
    }
