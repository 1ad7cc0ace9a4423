"""Validating a step's stored cases against a team's own expectations.

Great Expectations decides whether an expectation holds. Where it would pass without having seen the
cases, the result here is inconclusive.
"""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial
from typing import Any

import polars as pl

from memcheckup.errors import InputError
from memcheckup.expectations import gx
from memcheckup.expectations.case_suites import CaseSuite
from memcheckup.expectations.suites import Expectation
from memcheckup.expectations.tables import CASE_TABLES, each_way, flat
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.store.cache import Cache
from memcheckup.schema.card import Verdict
from memcheckup.schema.expectations import ExpectationResult, Problem

_CASES_NAMED = 5


def check_attempt(
    suites: Sequence[CaseSuite], attempt: Attempt, cache: Cache, trusted: bool = True
) -> tuple[ExpectationResult, ...]:
    """The results of a step's suites on a finished attempt.

    Judges that are not `trusted` decide no expectation that reads their verdicts.
    """

    def check(suite: CaseSuite) -> list[ExpectationResult]:
        if attempt.end is None or suite.table not in attempt.end.tables:
            return [_result(suite, each, "no rows") for each in suite.expectations]
        with attempt.scanned(suite.table) as rows:
            return check_table(suite, rows)

    results = []
    for suite in suites:
        name = "cases", str(attempt.folder), suite.table
        basis = attempt.identity, [asdict(each) | {"path": None} for each in suite.expectations]
        found = cache.derived(list[ExpectationResult], name, basis, partial(check, suite))
        for expectation, result in zip(suite.expectations, found, strict=True):
            doubted = not trusted and _reads_verdicts(suite, expectation)
            results.append(_undecided(result, "judge") if doubted else result)
    return tuple(results)


def check_table(suite: CaseSuite, stored: pl.LazyFrame) -> list[ExpectationResult]:
    """One result for each expectation. It is open if the judges' unsure verdicts could turn it."""
    if suite.step == "online":
        # The control's rows are stored beside the version's own, and are not its fault.
        stored = stored.filter(arm="canary")
    guess, *others = map(flat, each_way(stored))
    results = _check(suite, suite.expectations, guess)
    judged = [each for each in suite.expectations if _reads_verdicts(suite, each)]
    for table in others if judged else ():
        for name, other in _check(suite, judged, table).items():
            if other.status != results[name].status:
                results[name] = _undecided(results[name], "unsure")
    return [results[each.name] for each in suite.expectations]


def withheld(results: Iterable[ExpectationResult]) -> tuple[ExpectationResult, ...]:
    """The same results for a stale step, with none decided."""
    return tuple(_undecided(result, "stale") for result in results)


def statuses(results: Iterable[ExpectationResult]) -> list[Verdict]:
    """The statuses that count towards a verdict. A warning's does not."""
    return [result.status for result in results if not result.warning]


def _check(
    suite: CaseSuite, expectations: Sequence[Expectation], cases: pl.LazyFrame
) -> dict[str, ExpectationResult]:
    stored = cases.collect_schema().names()
    declared = flat(CASE_TABLES[suite.step][suite.table].to_frame().lazy()).collect_schema().names()
    # A result from an earlier release may lack a column.
    read = {each.name: _named(each, declared) for each in expectations}
    runnable = [each for each in expectations if read[each.name] <= set(stored)]
    results = {each.name: _result(suite, each, "no column") for each in expectations}
    if not runnable:
        return results
    # A week of logs can have millions of cases, so only the columns in use are read.
    # Every table has `error` or `day`, which keeps its rows when no other column is read.
    wanted = {"error", "hidden", "day"}.union(*read.values())
    whole = any(each.type.startswith("expect_table_column") for each in runnable)
    table = cases.select(n for n in declared if n in stored and (whole or n in wanted)).collect()
    with closing(gx.Batch(table)) as batch:
        for each, outcome in zip(runnable, batch.validate(runnable), strict=True):
            try:
                rows = table[batch.selected(each)]
            except InputError:
                # It worked on the example rows and not on these. There must still be a card.
                results[each.name] = _result(suite, each, "not computed")
            else:
                named = _case_ids(cases, outcome.unexpected_rows)
                results[each.name] = _judged(suite, each, outcome, rows, named)
    return results


def _judged(
    suite: CaseSuite,
    expectation: Expectation,
    outcome: gx.Outcome,
    rows: pl.DataFrame,
    cases: tuple[str, ...],
) -> ExpectationResult:
    """`rows` are those that meet the expectation's row condition."""
    columns = expectation.columns
    skips_nulls = bool(columns) and "null" not in expectation.type
    empty = pl.all_horizontal(pl.col(columns).is_null()) if skips_nulls else pl.lit(False)
    skipped = rows.filter(empty)
    checked = len(rows) - len(skipped)
    floats = [rows[name] for name in columns if rows.schema[name].is_float()]
    problem: Problem | None = None
    # A count of rows can fail on no rows. Nothing else is decided by them.
    if not checked and (outcome.success or columns):
        problem = "no rows"
    elif not outcome.computed:
        problem = "not computed"
    elif outcome.success and not all(column.is_finite().all() for column in floats):
        problem = "not finite"
    elif outcome.success and _errors_could_turn(expectation, outcome, checked, skipped):
        problem = "errors"
    return _result(
        suite,
        expectation,
        problem,
        status="pass" if outcome.success else "fail",
        checked=checked,
        missing=len(skipped),
        unexpected=outcome.unexpected if checked else None,
        observed=outcome.observed,
        cases=cases,
    )


def _errors_could_turn(
    expectation: Expectation, outcome: gx.Outcome, checked: int, skipped: pl.DataFrame
) -> bool:
    """Whether it would fail if the cases that have no value through an error had broken it."""
    if outcome.unexpected is None or "error" not in skipped.columns:
        return False
    lost = len(skipped.filter(pl.any_horizontal(pl.col("error", "hidden").is_not_null())))
    mostly = float(expectation.kwargs.get("mostly", 1))
    return lost > 0 and (checked - outcome.unexpected) / (checked + lost) < mostly


def _result(
    suite: CaseSuite, expectation: Expectation, problem: Problem | None, **found: Any
) -> ExpectationResult:
    return ExpectationResult(
        step=suite.step,
        table=suite.table,
        name=expectation.name,
        description=expectation.description,
        warning=expectation.warning,
        **found | ({"status": "inconclusive", "problem": problem} if problem else {}),
    )


def _undecided(result: ExpectationResult, problem: Problem) -> ExpectationResult:
    if result.status == "inconclusive":
        return result
    return result.model_copy(update={"status": "inconclusive", "problem": problem})


def _case_ids(cases: pl.LazyFrame, places: Sequence[int]) -> tuple[str, ...]:
    if not places:
        return ()
    from_log = "event_key" in cases.collect_schema()
    name = pl.col("event_key") if from_log else pl.format("{}/{}", "user", "case")
    ids = cases.head(max(places) + 1).select(name.gather(list(places))).collect().to_series()
    return tuple(ids.unique(maintain_order=True).head(_CASES_NAMED))


def _named(expectation: Expectation, columns: Iterable[str]) -> set[str]:
    """The columns that it is about, and those that its row condition may read."""
    condition = json.dumps(expectation.kwargs.get("row_condition"), ensure_ascii=False)
    words = re.findall(r"\w+", re.sub(r"\\.", " ", condition))
    return {*expectation.columns, *words} & set(columns)


def _reads_verdicts(suite: CaseSuite, expectation: Expectation) -> bool:
    """Whether it reads a column that a judge decides."""
    schema = CASE_TABLES[suite.step][suite.table]
    judged = [name for name in schema if f"{name}_unsure" in schema]
    if "otherwise" in schema:
        judged += [field.name for field in schema["otherwise"].inner.fields]  # type: ignore[attr-defined]
    return bool(_named(expectation, flat(schema.to_frame().lazy().select(judged)).collect_schema()))
