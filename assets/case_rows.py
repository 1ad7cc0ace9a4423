"""A step's stored cases as one table. `memcheckup cases` and drafts read a week through here."""

from datetime import date

import polars as pl

from memcheckup.assets.online.results import WeekResult, read_weeks
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.expectations.tables import CASE_TABLES
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.rows import MESSAGES
from memcheckup.steps import Step
from memcheckup.weeks import monday_of


def case_rows(project: Project, version: str, step: Step, day: date | None = None) -> pl.DataFrame:
    """One row for each case of the step's current result, passed or not.

    The column `table` says what kind of case a row is, and other kinds' columns are null in it. A
    task has a row for each repeat. Online cases are of both arms, and of the `week` that holds
    `day`, or else of every measured week. Raises `InputError` where there is no finished result.
    """
    project.versions([version])
    weeks: list[date | None] = [None]
    if step == "online":
        weeks = [monday_of(day)] if day else [*sorted(project.store.weeks(version))]
    parts = []
    for week in weeks:
        attempt = project.store.current(step, version, week)
        if attempt and attempt.end and attempt.done:
            for name in (
                name for name in (*CASE_TABLES[step], "own") if name in attempt.end.tables
            ):
                labels = [pl.lit(name).alias("table"), *([pl.lit(week).alias("week")] * bool(week))]
                parts.append(rows_of(attempt, name).select(*labels, pl.exclude(MESSAGES)))
    if not parts:
        cure = "memcheckup ingest" if step == "online" else f"memcheckup run {version}"
        raise InputError(f"{version} has no finished result of the step '{step}'. Run `{cure}`.")
    return pl.concat(parts, how="diagonal_relaxed")


def rows_of(attempt: Attempt, table: str, keep: pl.Expr | bool = True) -> pl.DataFrame:
    """A week's table may not fit in memory, so `keep` filters it while it is read."""
    with attempt.scanned(table) as rows:
        return rows.filter(keep).collect()


def chosen_week(project: Project, version: str, day: date | None) -> tuple[date, WeekResult]:
    """The week that holds `day`, or else the one that the card judges the version by."""
    results, judged = read_weeks(project, version)
    week = monday_of(day) if day else judged
    if week is None or not results:
        raise InputError(f"{version} has no log rows. Run `memcheckup ingest`.")
    if week not in results:
        known = ", ".join(map(str, results))
        raise InputError(f"{version} has no log rows in the week of {week}. Its weeks: {known}.")
    return week, results[week]
