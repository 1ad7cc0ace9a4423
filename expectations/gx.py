"""Running a suite in Great Expectations, without the ways in which it passes silently.

Great Expectations takes seconds to import. So it is imported inside the functions here, and
results are cached by content.
"""

import logging
import math
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import polars as pl

from memcheckup.errors import CheckupError, suggest
from memcheckup.expectations.suites import Expectation
from memcheckup.files import digest
from memcheckup.resources.store.cache import Cache
from memcheckup.stats.records import Frozen

LISTED_ROWS = 50
_WITH_ROWS = {
    "result_format": "SUMMARY",
    "partial_unexpected_count": LISTED_ROWS,
    "return_unexpected_index_query": False,
}


class Outcome(Frozen):
    """What Great Expectations found for one expectation. It holds no text from the table."""

    success: bool
    computed: bool = True
    """False where Great Expectations raised an error, which it reports as a failure."""
    unexpected: int | None = None
    """How many rows break it. None for an expectation about a whole column or table."""
    unexpected_rows: tuple[int, ...] = ()
    """The places of the first `LISTED_ROWS` of them."""
    observed: float | None = None
    """The number that was compared, such as a column's mean."""


Validate = Callable[[pl.DataFrame, Sequence[Expectation]], list[Outcome]]


class Batch:
    """A table that has been handed to Great Expectations."""

    def __init__(self, table: pl.DataFrame) -> None:
        self._frame = table.to_pandas()
        with _quietly():
            import great_expectations as gx
            from great_expectations.data_context.types.base import ProgressBarsConfig
            from great_expectations.execution_engine import pandas_execution_engine

            # Otherwise each table is hashed twice for a mark that we never read, which takes
            # longer than validating it.
            pandas_execution_engine.HASH_THRESHOLD = 0
            context = gx.get_context(mode="ephemeral")
            context.variables.progress_bars = ProgressBarsConfig(globally=False)
            asset = context.data_sources.add_pandas("memcheckup").add_dataframe_asset("table")
            whole = asset.add_batch_definition_whole_dataframe("whole")
            self._batch = whole.get_batch({"dataframe": self._frame})

    def close(self) -> None:
        """Free the rows now. Great Expectations' objects refer to each other, so they live on."""
        for name in list(self._frame.columns):
            del self._frame[name]

    def validate(self, expectations: Sequence[Expectation], rows: bool = True) -> list[Outcome]:
        """One outcome for each expectation, in order. Without `rows`, only whether it holds.

        An expectation passes on no rows and skips nulls, so the caller must look out for those.
        """
        for expectation in expectations:
            for name in expectation.columns:
                if name not in self._frame.columns:
                    cure = suggest(name, self._frame.columns)
                    raise expectation.error(f"there is no column '{name}'. {cure}")
        with _quietly():
            suite = load_suite(expectations)
            found = self._batch.validate(
                suite, result_format=_WITH_ROWS if rows else "BOOLEAN_ONLY"
            )
        outcomes = {each.expectation_config.meta["at"]: _outcome(each) for each in found.results}
        return [outcomes[at] for at in range(len(expectations))]

    def selected(self, expectation: Expectation) -> pl.Series:
        """The places of the rows that meet the expectation's `row_condition`."""
        with _quietly():
            condition = getattr(_load(expectation), "row_condition", None)
            engine = self._batch.data.execution_engine
            engine.load_batch_data(self._batch.id, self._batch.data)
            try:
                rows = engine.get_domain_records({"row_condition": condition})
            except Exception as error:
                raise expectation.error(
                    f"its row_condition cannot be applied ({error}). Correct its columns and "
                    "quotes, as in \"language == 'zh' and k > 3\"."
                ) from None
        return pl.Series(rows.index.to_numpy(), dtype=pl.Int64)


def validate(
    table: pl.DataFrame, expectations: Sequence[Expectation], rows: bool = True
) -> list[Outcome]:
    """As `Batch.validate`, but raises where an expectation could not be checked."""
    if table.is_empty() or not expectations:
        raise CheckupError("Great Expectations was given no rows or no expectations to check.")
    with closing(Batch(table)) as batch:
        outcomes = batch.validate(expectations, rows)
    for expectation, outcome in zip(expectations, outcomes, strict=True):
        if not outcome.computed:
            raise expectation.error(
                f"Great Expectations cannot compute '{expectation.type}' on a pandas table with "
                "these arguments. Check that they suit the type of the column."
            )
    return outcomes


def cached(cache: Cache) -> Validate:
    """`validate` for small tables, which is run only once for the same table and suite."""

    def run(table: pl.DataFrame, expectations: Sequence[Expectation]) -> list[Outcome]:
        key = "validation", table.to_dict(as_series=False), content(expectations)
        return cache.derived(list[Outcome], key, None, partial(validate, table, expectations))

    return run


def content(expectations: Sequence[Expectation]) -> str:
    """A hash of all in a suite that can change an outcome."""
    return digest([(each.type, dict(each.kwargs)) for each in expectations])


def load_suite(expectations: Sequence[Expectation]) -> Any:
    """An `ExpectationSuite` that holds every one of the expectations."""
    with _quietly():
        import great_expectations as gx

        # A suite that is built from dicts drops those that it cannot load, so each is loaded
        # first. Results come back in another order, so each carries its place.
        loaded = [_load(expectation, at) for at, expectation in enumerate(expectations)]
        return gx.ExpectationSuite(name=expectations[0].path.stem, expectations=loaded)


def _load(expectation: Expectation, at: int = 0) -> Any:
    from great_expectations.expectations import registry

    known = registry.list_registered_expectation_implementations()
    if (name := expectation.type) not in known:
        raise expectation.error(f"there is no expectation '{name}'. {suggest(name, known)}")
    kind = registry.get_expectation_impl(name)
    for key in expectation.kwargs.keys() - kind.__fields__:
        raise expectation.error(f"'{name}' takes no '{key}'. {suggest(key, kind.__fields__)}")
    try:
        return kind(**expectation.kwargs, severity=expectation.severity, meta={"at": at})
    except Exception as error:
        why = " ".join(str(error).split())
        raise expectation.error(
            f"Great Expectations refused its arguments ({why}). Correct them."
        ) from None


def _outcome(result: Any) -> Outcome:
    details, errors = result.result, result.exception_info
    # The report of an error is either flat, or keyed by the metric that raised it.
    reports = [errors] if "raised_exception" in errors else errors.values()
    observed = details.get("observed_value")
    is_number = isinstance(observed, int | float) and math.isfinite(observed)
    return Outcome(
        success=bool(result.success),
        computed=not any(report["raised_exception"] for report in reports),
        unexpected=details.get("unexpected_count") if "element_count" in details else None,
        unexpected_rows=details.get("partial_unexpected_index_list") or (),
        observed=observed if is_number else None,
    )


@contextmanager
def _quietly() -> Iterator[None]:
    """Great Expectations must not report its use, nor print values from a table."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    logging.getLogger("great_expectations").setLevel(logging.CRITICAL)
    with warnings.catch_warnings(action="ignore"):
        yield
