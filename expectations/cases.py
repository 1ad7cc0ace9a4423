"""Validating a step's stored cases against a team's own expectations.

Great Expectations decides whether an expectation holds. Where it would pass without having seen the
cases, the result here is inconclusive.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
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
from memcheckup.schema.expectations import ExpectationResult, Problem

_CASES_NAMED = 5
_UNSCORED = {"error", "hidden"}


def check_attempt(
    suites: Sequence[CaseSuite], attempt: Attempt, cache: Cache, *, stale: bool, trusted: bool
) -> tuple[ExpectationResult, ...]:
    """The results of a step's suites on a finished attempt.

    A `stale` attempt decides nothing. Judges that are not `trusted` decide no expectation that
    reads their verdicts.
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
            if stale or (not trusted and _reads_verdicts(suite, expectation)):
                results.append(_undecided(result, "stale" if stale else "judge"))
            else:
                results.append(result)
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


def _check(
    suite: CaseSuite, expectations: Sequence[Expectation], cases: pl.LazyFrame
) -> dict[str, ExpectationResult]:
    stored = set(cases.collect_schema())
    declared = flat(CASE_TABLES[suite.step][suite.table].to_frame().lazy()).collect_schema().names()
    read = {each.name: _named(each, declared) for each in expectations}
    # A result from an earlier release may lack a column.
    results = {each.name: _result(suite, each, "no column") for each in expectations}
    runnable = [each for each in expectations if read[each.name] <= stored]
    # A week of logs can have millions of cases, so only the columns in use are read.
    # Every table has `case` or `day`, which keeps its rows where no other column is in use.
    wanted = {"case", "day"}.union(*read.values())
    whole = any(each.type.startswith("expect_table_column") for each in runnable)
    columns = [name for name in declared if name in stored and (whole or name in wanted)]

    # An error is counted apart and is never a wrong answer, unless errors are what is asked about.
    unscored = pl.any_horizontal(False, *(pl.col(n).is_not_null() for n in _UNSCORED & stored))
    on_all = [each for each in runnable if not each.columns or read[each.name] & _UNSCORED]
    on_scored = [each for each in runnable if each not in on_all]
    for group, left_out in ((on_all, pl.lit(False)), (on_scored, unscored)):
        if group:
            lost = cases.filter(left_out).select(columns).collect()
            found = _validate(suite, group, cases.filter(~left_out), columns, lost)
            results |= {result.name: result for result in found}
    return results


def _validate(
    suite: CaseSuite,
    expectations: Sequence[Expectation],
    cases: pl.LazyFrame,
    columns: Sequence[str],
    lost: pl.DataFrame,
) -> Iterator[ExpectationResult]:
    """`lost` holds the cases that were left out because they could not be scored."""
    table = cases.select(columns).collect()
    with closing(gx.Batch(table)) as batch, closing(gx.Batch(lost)) as apart:
        for each, outcome in zip(expectations, batch.validate(expectations), strict=True):
            try:
                rows, errors = table[batch.selected(each)], len(apart.selected(each))
            except InputError:
                # It worked on the example rows and not on these. There must still be a card.
                yield _result(suite, each, "not computed")
                continue
            checked = _count_checked(each, rows)
            yield _result(
                suite,
                each,
                _problem(each, outcome, rows, errors),
                status="pass" if outcome.success else "fail",
                checked=checked,
                missing=len(rows) - checked + errors,
                unexpected=outcome.unexpected if checked else None,
                observed=outcome.observed,
                cases=_case_ids(cases, outcome.unexpected_rows),
            )


def _count_checked(expectation: Expectation, rows: pl.DataFrame) -> int:
    """Great Expectations skips a row with no value, unless the expectation is about nulls."""
    if not expectation.columns or "null" in expectation.type:
        return len(rows)
    return len(rows.filter(pl.any_horizontal(pl.col(*set(expectation.columns)).is_not_null())))


def _problem(
    expectation: Expectation, outcome: gx.Outcome, rows: pl.DataFrame, errors: int
) -> Problem | None:
    """Why the outcome decides nothing. `rows` and `errors` are those that meet the condition."""
    checked, columns = _count_checked(expectation, rows), expectation.columns
    # A count of rows can fail on no rows. Nothing else is decided by them.
    if not checked and (outcome.success or columns):
        return "no rows"
    if not outcome.computed:
        return "not computed"
    if not outcome.success:
        return None
    if not all(rows[name].is_finite().all() for name in columns if rows.schema[name].is_float()):
        return "not finite"
    if errors and outcome.unexpected is not None:
        least = (checked - outcome.unexpected) / (checked + errors)
        return "errors" if least < float(expectation.kwargs.get("mostly", 1)) else None
    return None


def _result(
    suite: CaseSuite, expectation: Expectation, problem: Problem | None, **found: Any
) -> ExpectationResult:
    if problem:
        found |= {"status": "inconclusive", "problem": problem}
    return ExpectationResult(
        step=suite.step,
        table=suite.table,
        name=expectation.name,
        description=expectation.description,
        warning=expectation.warning,
        **found,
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
