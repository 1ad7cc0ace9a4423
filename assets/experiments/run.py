"""Running a version's experiments: the users are written once, and asked under each value.

The system is searched again for each K, since its top 3 need not begin its top 10. Another budget
only cuts the same results. The configured value is asked first, so a system that learns from being
searched may do better on the later values.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import polars as pl

from memcheckup.assets import provenance
from memcheckup.assets.experiments.design import Asked, Design, Tasks, design
from memcheckup.assets.experiments.figures import LEVELS
from memcheckup.assets.experiments.variant import Variant
from memcheckup.assets.offline.recording.collect import Collector
from memcheckup.assets.offline.recording.record import Record, Records
from memcheckup.assets.offline.scoring import retrieval, tasks
from memcheckup.assets.project import Project
from memcheckup.resources.store.attempts import End
from memcheckup.schema.rows import StepRows, table_of
from memcheckup.settings.experiments import Setting, Value
from memcheckup.steps import Step

_JUDGES = {"retrieval": (retrieval.run, "queries"), "tasks": (tasks.run, "tasks")}


def run(project: Project, version: str, asked: Asked, workers: int | None) -> tuple[StepRows, End]:
    with (
        _record(project, version) as record,
        closing(Variant(project, version, record, workers)) as base,
    ):
        designs = [design(base.settings, base.suite, base.tasks, *each) for each in asked.items()]
        live = [each for each in designs if each.others]
        steps = sorted({step for each in live for step in _steps(each)})
        # The place bears on some of the tasks that the others do.
        base.tasks = live[0].tasks if live else {}
        variants = _gather(base, live, steps) if live else {}
        configured = _judge(base, steps)
        parts: dict[str, list[pl.DataFrame]] = {}
        for each in live:
            tables = {v: _judge(variants[each.setting, v], _steps(each)) for v in each.others}
            names = tables[each.others[0]]
            tables[each.configured] = {n: _among(configured[n], n, each.tasks) for n in names}
            for value, found in tables.items():
                about = {"setting": pl.lit(each.setting), "value": pl.lit(str(value))}
                for name, rows in found.items():
                    parts.setdefault(name, []).append(rows.with_columns(**about))
        stored = {name: pl.concat(rows) for name, rows in parts.items()}
        notes = [note for found in record.head.notes.values() for note in found]
        notes += base.task_notes if "tasks" in steps else ()
    basis = provenance.basis(project, "tasks" if "tasks" in steps else "retrieval")
    return StepRows({"levels": _levels(designs), **stored}, tuple(notes)), End(basis=basis)


@contextmanager
def _record(project: Project, version: str) -> Iterator[Record]:
    """Apart from the version's own, and kept only to name the users of a process that is killed."""
    redact = provenance.secrets_blanked(project, version)
    records = Records(project.store.root, f".experiments/{version}", redact, lambda: project.masks)
    records.prune_earlier(())
    try:
        yield records.new(
            project.fingerprint(version), project.suite_source.hash, project.settings.k
        )
    finally:
        records.prune(())


def _steps(each: Design) -> list[Step]:
    searches: list[Step] = [] if each.setting == "place" else ["retrieval"]
    return searches if each.tasks_unseen else [*searches, "tasks"]


def _gather(
    base: Variant, designs: Sequence[Design], steps: Sequence[Step]
) -> dict[tuple[Setting, Value], Variant]:
    """Make every call to the system. Nothing resumes from here, so the users go in any case."""
    variants = {}
    with closing(Collector(base)) as collector:
        try:
            collector.gather(steps)
            for each in designs:
                for value in each.others:
                    variants[each.setting, value] = base.with_(each.setting, value, each.tasks)
                    collector.gather_also(variants[each.setting, value], _steps(each))
        except BaseException:
            collector.abandon()
            raise
        collector.clean_up()
    return variants


def _judge(trial: Variant, steps: Sequence[Step]) -> dict[str, pl.DataFrame]:
    return {name: job(trial).tables[name] for job, name in (_JUDGES[step] for step in steps)}


def _among(rows: pl.DataFrame, name: str, chosen: Tasks) -> pl.DataFrame:
    if name != "tasks":
        return rows
    cases = {(user, task.id) for user, found in chosen.items() for task in found}
    kept = [case in cases for case in rows.select("user", "case").iter_rows()]
    return rows.filter(pl.Series(kept, dtype=pl.Boolean))


def _levels(designs: Sequence[Design]) -> pl.DataFrame:
    rows = [
        {
            "setting": each.setting,
            "value": str(value),
            "configured": value == each.configured,
            "untried": each.untried.get(value),
            "tasks_unseen": each.tasks_unseen,
            "note": each.note,
        }
        for each in designs
        for value in each.values
    ]
    return table_of(rows, LEVELS)
