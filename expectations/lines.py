"""Reading the pass lines: one suite per step, whose columns are metric ids."""

import math
from importlib.resources import files
from pathlib import Path
from typing import Any

from memcheckup.errors import suggest
from memcheckup.expectations import gx
from memcheckup.metrics import online
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.declaration import Metric
from memcheckup.schema.card import PassLine
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.steps import ASSET_NAMES, STEPS, Step

BETWEEN = "expect_column_values_to_be_between"
_RELATIVE = "_worsening"
_ARGUMENTS = ("column", "min_value", "max_value", "strict_min", "strict_max")
_RANGES = {"share": (0, 1), "score": (0, 1), "points": (-1, 1)}


def bundled(step: Step) -> Path:
    return Path(str(files("memcheckup.expectations") / f"{ASSET_NAMES[step]}.json"))


def load_lines(settings: Settings) -> dict[str, PassLine]:
    """Every pass line, by metric id."""
    for name in settings.lines.waive:
        if name not in METRICS:
            message = f"there is no metric '{name}' to waive. {suggest(name, METRICS)}"
            raise fault(settings, ("lines", "waive"), message)
    edited = _edited(settings)
    lines: dict[str, PassLine] = {}
    for step in STEPS:
        lines |= _read(edited.get(bundled(step).name, bundled(step)), step)
    inherited = {m.id: lines[m.line_from] for m in online.METRICS if m.line_from in lines}
    return inherited | lines


def _edited(settings: Settings) -> dict[str, Path]:
    if settings.lines.folder is None:
        return {}
    folder = settings.path(settings.lines.folder)
    found = {path.name: path for path in folder.glob("*.json") if not path.name.startswith(".")}
    if not found:
        message = f"{folder} holds no pass lines. `memcheckup init` writes them."
        raise fault(settings, ("lines", "folder"), message)
    known = [bundled(step).name for step in STEPS]
    for name in found.keys() - known:
        message = f"{found[name]} is named after no step, so it is not used. {suggest(name, known)}"
        raise fault(settings, ("lines", "folder"), message)
    return found


def _read(path: Path, step: Step) -> dict[str, PassLine]:
    columns = {metric.id: metric for metric in METRICS.values() if metric.step == step}
    if step == "online":
        columns |= {m.id + _RELATIVE: m for m in columns.values() if m.better != "neither"}
    lines = {}
    for at, item in enumerate(gx.load_suite(path)):
        column = str(item["kwargs"].get("column"))
        try:
            if column not in columns:
                raise ValueError(
                    f"'{column}' is no metric of this step. {suggest(column, columns)}"
                )
            if columns[column].id in lines:
                raise ValueError(f"'{columns[column].id}' has two lines. Join them in one.")
            lines[columns[column].id] = _line(item, columns[column], column.endswith(_RELATIVE))
        except ValueError as error:
            raise gx.fault(path, at, str(error)) from None
    return lines


def _line(item: dict[str, Any], metric: Metric, relative: bool) -> PassLine:
    arguments = item["kwargs"]
    if item["type"] != BETWEEN:
        raise ValueError(f"'{item['type']}' is not a pass line. Use '{BETWEEN}'.")
    for key in arguments.keys() - _ARGUMENTS:
        raise ValueError(f"a pass line takes no '{key}'. {suggest(key, _ARGUMENTS)}")
    low, high = arguments.get("min_value"), arguments.get("max_value")
    if low is None and high is None:
        raise ValueError("it has no bound, so anything would pass. Add min_value or max_value.")
    least, most = _RANGES.get(metric.unit, (-math.inf, math.inf))
    for bound in (low, high):
        if bound is None:
            continue
        if type(bound) not in (int, float) or not math.isfinite(bound):
            raise ValueError(f"the bound {bound!r} is not a number. Write one, without quotes.")
        if not relative and not least <= bound <= most:
            raise ValueError(f"{metric.id} can never reach {bound}. Write a fraction: 0.1 for 10%.")
    if low is not None and high is not None and low > high:
        raise ValueError("min_value is over max_value. Swap them.")
    if relative and (low is not None or not 0 <= high <= 1):
        raise ValueError("a worsening takes only max_value: the margin, as in 0.25 for 25%.")
    strict = [arguments.get(key, False) for key in ("strict_min", "strict_max")]
    if not all(isinstance(flag, bool) for flag in strict):
        raise ValueError("strict_min and strict_max are true or false, without quotes.")
    return PassLine(
        min=low,
        max=high,
        strict_min=strict[0],
        strict_max=strict[1],
        relative=relative,
        warning=str(item.get("severity", "critical")).lower() != "critical",
    )
