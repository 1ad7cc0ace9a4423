"""A version's breakdowns, from its stored rows."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import polars as pl

from memcheckup.assets.breakdowns import answers, decay
from memcheckup.assets.breakdowns import slices as breakdown_slices
from memcheckup.assets.offline.results import StepResult, read_steps
from memcheckup.assets.project import Project
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.measures import Tables
from memcheckup.resources.store import storage
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.store.storage import Place
from memcheckup.schema.breakdowns import Breakdowns, Portion
from memcheckup.steps import Step

_TABLES: Mapping[Step, str] = {"write": "facts", "retrieval": "queries", "tasks": "tasks"}
_COLUMNS = pl.Schema(
    {
        "dimension": pl.String,
        "slice": pl.String,
        "metric": pl.String,
        "value": pl.Float64,
        "low": pl.Float64,
        "high": pl.Float64,
        "n": pl.Int64,
        "errors": pl.Int64,
        "thin": pl.Boolean,
        "reason": pl.String,
        "stale": pl.Boolean,
        "run_id": pl.String,
    }
)


def read(steps: Mapping[Step, StepResult]) -> Breakdowns | None:
    """None where no step has finished."""
    attempts = {s: steps[s].attempt for s in _TABLES if s in steps and steps[s].attempt.done}
    if not attempts:
        return None
    found = _of_attempts(tuple(attempts.items()))
    stale = tuple(step for step in attempts if steps[step].report.state == "stale")
    return found.model_copy(update={"stale": stale})


def compute(tables: Tables, alike: bool = True) -> Breakdowns:
    """`alike` says that the queries and the tasks were put to one system, on one suite."""
    slices, left_out = breakdown_slices.slices(tables)
    return Breakdowns(
        slices=slices,
        tags_left_out=left_out,
        decay=decay.decay(tables["queries"]) if "queries" in tables else None,
        preferences=answers.preferences(tables if alike else {"tasks": tables["tasks"]}),
        answers=answers.answers(tables),
    )


def write(project: Project, version: str) -> tuple[pl.DataFrame, Place]:
    """Every figure as one table. With no finished step it is empty, so no old one stays on show."""
    steps = read_steps(project, version)
    found = read(steps) or Breakdowns()
    rows = [
        {"dimension": dimension, "slice": name, "metric": metric, **dict(figure)}
        | {"stale": step in found.stale, "run_id": steps[step].report.run_id}
        for step, dimension, name, metric, figure in _figures(found)
        if step in steps
    ]
    table = pl.DataFrame(rows, _COLUMNS)
    path = project.store.root / "breakdowns" / f"{version}.parquet"
    storage.write_table(path, table)
    return table, path


@lru_cache(maxsize=64)
def _of_attempts(finished: tuple[tuple[Step, Attempt], ...]) -> Breakdowns:
    """A card is built several times in a run, and a finished attempt never changes."""
    attempts = dict(finished)
    tables = {_TABLES[step]: attempt.tables[_TABLES[step]] for step, attempt in attempts.items()}
    # Rows that were stored without the traits have nothing to be cut by.
    tables = {name: t for name, t in tables.items() if name == "facts" or "needed" in t.columns}
    asked = (attempt for step, attempt in attempts.items() if step != "write")
    sources = {(a.start.fingerprint, a.basis and a.basis.id) for a in asked}
    return compute(tables, alike=len(sources) < 2 or "tasks" not in tables)


def _figures(found: Breakdowns) -> Iterator[tuple[Step, str, str, str, Portion]]:
    for dimension, slices in found.slices.items():
        for name, figures in slices.items():
            for metric, figure in figures.items():
                yield METRICS[metric].step, dimension, name, metric, figure
    if found.decay:
        for stretch in found.decay.curve:
            name = f"{stretch.from_turns}-{stretch.to_turns}"
            for metric, value in stretch:
                if isinstance(value, Portion):
                    yield "retrieval", "distance", name, metric, value
        for fate, figure in found.decay.fates.items():
            yield "retrieval", "fate", fate, "share", figure
    if liked := found.preferences:
        step: Step = "tasks" if liked.recalled_by == "tasks" else "retrieval"
        yield step, "preferences", "recalled", "share", liked.recalled
        yield "tasks", "preferences", "applied", "share", liked.applied
        yield "tasks", "preferences", "gap", "difference", liked.gap
    for kind, figure in found.answers.items():
        yield "tasks", "answer", kind, "share", figure
