"""A version's breakdowns, from its stored rows."""

import json
from collections.abc import Iterator, Mapping

import polars as pl

from memcheckup.assets.breakdowns import answers, decay
from memcheckup.assets.breakdowns import slices as breakdown_slices
from memcheckup.assets.offline.results import StepResult, read_steps
from memcheckup.assets.project import Project
from memcheckup.files import digest
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.measures import Tables
from memcheckup.release import source_hash
from memcheckup.resources.store import messages, storage
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.breakdowns import Breakdowns, Portion, Slices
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


def read(project: Project, version: str, steps: Mapping[Step, StepResult]) -> Breakdowns | None:
    """What the `breakdowns` asset wrote. None where no step has finished.

    They are worked out from the rows where that table is of other results or of another release.
    """
    if not (attempts := _finished(steps)):
        return None
    found = _stored(_path(project, version), attempts) or _of_attempts(attempts)
    return found.model_copy(update={"stale": _stale(steps)})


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


def write(project: Project, version: str) -> tuple[pl.DataFrame, StorePath]:
    """Every figure as one table. With no finished step it is empty, so no old one stays on show."""
    steps = read_steps(project, version)
    attempts = _finished(steps)
    found = _of_attempts(attempts) if attempts else Breakdowns()
    rows = [
        {"dimension": dimension, "slice": name, "metric": metric, **dict(figure)}
        | {"stale": step in _stale(steps), "run_id": steps[step].report.run_id}
        for step, dimension, name, metric, figure in _figures(found)
        if step in steps
    ]
    table, path = pl.DataFrame(rows, _COLUMNS), _path(project, version)
    # The slices' figures are read back from the rows. The rest has more to it than rows can hold.
    reasons: dict[str, Slices] = {
        dimension: {name: {m: f for m, f in of.items() if f.reason} for name, of in slices.items()}
        for dimension, slices in found.slices.items()
    }
    rest = json.dumps(messages.dump(found.model_copy(update={"slices": reasons})))
    with storage.writing(path) as scratch:
        table.write_parquet(scratch, metadata={"made_from": _stamp(attempts), "breakdowns": rest})
    return table, path


def _path(project: Project, version: str) -> StorePath:
    return project.store.root / "breakdowns" / f"{version}.parquet"


def _finished(steps: Mapping[Step, StepResult]) -> dict[Step, Attempt]:
    return {s: steps[s].attempt for s in _TABLES if s in steps and steps[s].attempt.done}


def _stale(steps: Mapping[Step, StepResult]) -> tuple[Step, ...]:
    return tuple(step for step in _finished(steps) if steps[step].report.state == "stale")


def _stamp(attempts: Mapping[Step, Attempt]) -> str:
    return digest(source_hash(), [attempt.identity for attempt in attempts.values()])


def _stored(place: StorePath, attempts: Mapping[Step, Attempt]) -> Breakdowns | None:
    try:
        with storage.fetched(place) as path, path.open("rb") as file:
            about = pl.read_parquet_metadata(file)
        if about.get("made_from") != _stamp(attempts):
            return None
        table = storage.read_table(place)
    except (FileNotFoundError, storage.Unreadable, pl.exceptions.PolarsError):
        return None
    found = messages.load(about["breakdowns"], Breakdowns)
    for row in table.filter(pl.col("dimension").is_in([*found.slices])).iter_rows(named=True):
        figures = found.slices[row["dimension"]][row["slice"]]
        reason = figures.pop(row["metric"], Portion()).reason
        figures[row["metric"]] = Portion.model_validate(row | {"reason": reason})
    return found


def _of_attempts(attempts: Mapping[Step, Attempt]) -> Breakdowns:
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
