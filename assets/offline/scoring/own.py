"""Calls a team's own metrics on a step's cases, and adds their values to its rows."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import polars as pl

from memcheckup.assets import provenance
from memcheckup.assets.offline.evidence import Row
from memcheckup.assets.offline.trial import Trial
from memcheckup.metrics.own_functions import STORED
from memcheckup.own_code import Case
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.systems.team_function import Scorer
from memcheckup.schema.rows import StepRows
from memcheckup.steps import Step


def with_own_values(trial: Trial, step: Step, rows: StepRows) -> StepRows:
    settings, tables = trial.settings, dict(rows.tables)
    redact = provenance.secrets_blanked(trial.project, trial.version)
    for measure in trial.project.own_measures(step):
        use = str(settings.metrics[measure.name].use)
        scorer = Scorer(settings, use, ("metrics", measure.name, "use"))
        cases = [*_cases(step, tables, measure.table)]
        found = scorer.each(partial(_cell, scorer, redact), cases)
        cells = [cell | {"stamp": measure.stamp} for cell in found]
        tables[measure.table] = tables[measure.table].with_columns(
            pl.Series(measure.column, cells, STORED)
        )
    return StepRows(tables, rows.notes)


def _cell(scorer: Scorer, redact: Callable[[str], str], case: Case | None) -> dict[str, Any]:
    try:
        return {"value": scorer.score(case) if case else None, "error": None}
    except SystemFault as fault:
        return {"value": None, "error": redact(str(fault))}


def _cases(step: Any, tables: Mapping[str, pl.DataFrame], table: str) -> Iterator[Case | None]:
    """One for each row. None for a row that was not scored, and for a retired memory."""
    facts: dict[str, list[str]] = {}
    if step == "write":
        facts = dict(tables["facts"].group_by("user").agg("asked").iter_rows())
    for row in tables[table].iter_rows(named=True):
        if row["error"] or row["hidden"] or not row.get("active", True):
            yield None
            continue
        who = {"user": row["user"], "id": row["case"], "language": row["language"]}
        yield Case(step=step, tags=tuple(row["tags"]), **who, **_texts(step, row, facts))


def _texts(step: Step, row: Row, facts: Mapping[str, list[str]]) -> dict[str, Any]:
    if step == "write":
        return {"expected": tuple(facts.get(row["user"], ())), "returned": (row["text"],)}
    return {
        "asked": row["asked"],
        "expected": tuple(row["expected"]),
        "returned": tuple(hit["text"] for hit in row["results"]),
        "answer": row["memory"]["text"] if step == "tasks" else "",
    }
