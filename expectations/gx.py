"""Loading and running Great Expectations suites, without the ways in which they pass silently.

Great Expectations takes seconds to import, so only `validate` imports it.
"""

import json
import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from memcheckup.errors import CheckupError, InputError, suggest
from memcheckup.files import read_text

_SEVERITIES = ("critical", "warning", "info")
_KEYS = ("type", "kwargs", "meta", "severity", "notes", "description", "id", "rendered_content")


def load_suite(path: Path) -> list[dict[str, Any]]:
    """The expectations of a suite's JSON file: at least one, each of a sound shape."""
    try:
        suite = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON ({error.msg}). Check the commas and quotes."
        raise InputError.at(path, error.lineno, message) from None
    expectations = suite.get("expectations") if isinstance(suite, dict) else None
    if not isinstance(expectations, list) or not expectations:
        message = "it has no expectations, so anything would pass. Add one, or delete the file."
        raise InputError.at(path, None, message)
    for at, item in enumerate(expectations):
        if not (isinstance(item, dict) and isinstance(item.get("kwargs"), dict) and "type" in item):
            raise fault(path, at, 'an expectation needs a "type" and "kwargs". Add them.')
        for key in item.keys() - _KEYS:
            raise fault(path, at, f"unknown key '{key}'. {suggest(key, _KEYS)}")
        if (severity := str(item.get("severity", "critical"))).lower() not in _SEVERITIES:
            raise fault(
                path, at, f"unknown severity '{severity}'. {suggest(severity, _SEVERITIES)}"
            )
    return expectations


def fault(path: Path, index: int, message: str) -> InputError:
    """An error about a suite's expectation, at the line where its arguments begin."""
    lines = read_text(path).split("\n")
    starts = [n for n, line in enumerate(lines, 1) for _ in range(line.count('"kwargs"'))]
    line = starts[index] if index < len(starts) else None
    return InputError.at(path, line, f"expectation {index + 1}: {message}")


def validate(frame: Any, expectations: Sequence[Mapping[str, Any]]) -> list[bool]:
    """Whether each expectation holds on a Polars or pandas frame, in the order given.

    Raises where Great Expectations would pass, drop or mislabel in silence: no rows, no
    expectations, one that did not load, a missing column, or one that could not be computed.
    """
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig

    if not len(frame) or not expectations:
        raise CheckupError("Great Expectations was given no rows or no expectations to check.")
    for item in expectations:
        if (name := item["kwargs"].get("column")) is not None and name not in frame.columns:
            raise InputError(f"There is no column '{name}'. {suggest(name, frame.columns)}")
    logging.getLogger("great_expectations").setLevel(logging.CRITICAL)
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    # Results come back in another order, so each expectation carries its place.
    numbered = [
        {"type": item["type"], "kwargs": item["kwargs"], "meta": {"at": at}}
        for at, item in enumerate(expectations)
    ]
    try:
        suite = gx.ExpectationSuite(name="memcheckup", expectations=numbered)
    except Exception as error:
        raise InputError(f"Great Expectations refused an expectation: {error}") from None
    for at in sorted(set(range(len(numbered))) - {e.meta["at"] for e in suite.expectations}):
        raise InputError(
            f"Great Expectations could not load expectation {at + 1}, '{numbered[at]['type']}'. "
            "Check the spelling of its type and arguments."
        )
    source = context.data_sources.add_pandas("rows").add_dataframe_asset("rows")
    table = frame.to_pandas() if isinstance(frame, pl.DataFrame) else frame
    batch = source.add_batch_definition_whole_dataframe("all").get_batch({"dataframe": table})
    held = {}
    for result in batch.validate(suite, result_format="BASIC").results:
        if _raised(result.exception_info):
            raise InputError(
                f"Great Expectations could not compute '{result.expectation_config.type}'. "
                "Check that its arguments suit the column."
            )
        # A row condition that matches nothing checks nothing.
        checked = result.result.get("element_count", 1) > 0
        held[result.expectation_config.meta["at"]] = bool(result.success) and checked
    return [held[at] for at in range(len(expectations))]


def _raised(info: Any) -> bool:
    """The report of an exception is either flat, or keyed by the metric that raised it."""
    if "raised_exception" in info:
        return bool(info["raised_exception"])
    return any(report["raised_exception"] for report in info.values())
