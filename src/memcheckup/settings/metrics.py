"""`[metrics.NAME]`: a team's own metrics."""

import re
from typing import Literal, Self

from pydantic import Field, model_validator

from memcheckup.files import digest
from memcheckup.validation import PYTHON_NAME, Strict

# Dagster's checks and metadata, and the table of figures, have these names beside the metrics'.
_TAKEN = ("all_lines", "row", "verdict", "path", "fingerprint", "suite_hash")


def metric_name(name: str) -> str:
    from memcheckup.metrics.catalog import BUILT_IN

    if not re.fullmatch(r"(?=.{,64}$)[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name):
        raise ValueError("a metric's name is like my_score_2. Put any other text in `label`")
    if name.lower() in (*BUILT_IN, *_TAKEN) or name.endswith("_worsening"):
        raise ValueError("memcheckup already uses this name. Choose another")
    return name


class MetricSettings(Strict):
    """A [metric of your own](production.md#your-own-metrics)."""

    column: str = ""
    """A log's column of numbers, or of yes and no."""
    use: str = ""
    """Or a [function](ci.md#your-own-metric-or-judge), as `python:module:callable`."""
    step: Literal["write", "retrieval", "tasks"] | None = None
    """The step whose cases the function gets."""
    revision: str | None = None
    """Your name for the function's build. It replaces the source in the stamp."""
    better: Literal["higher", "lower"]
    """`higher` or `lower`."""
    label: str | None = Field(default=None, min_length=1, max_length=80)
    """Its name on the card."""
    label_zh: str | None = Field(default=None, min_length=1, max_length=80)
    """The same in Chinese."""
    min: float | None = Field(default=None, strict=True)
    """The least that passes."""
    max: float | None = Field(default=None, strict=True)
    """The most that passes."""
    margin: float = Field(default=0.25, ge=0, le=1, strict=True)
    """For a column with no bound, the worsening against control that a pass rules out."""
    per: Literal["session", "message"] = "session"
    """What one case is."""
    values: dict[str, float | Literal["blank"]] = {}
    """What the column's own words or codes mean: a number, or `blank`."""
    blank: float | None = None
    """What a case with no value counts as. By default it is left out."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.column) == bool(self.use):
            raise ValueError("set either `column` or `use`")
        others = ("margin", "per", "values", "blank") if self.use else ("step", "revision")
        for key in sorted(self.model_fields_set.intersection(others)):
            raise ValueError(f"`{key}` does not go with `{'use' if self.use else 'column'}`")
        if self.use and not PYTHON_NAME.fullmatch(self.use):
            raise ValueError("`use` should be python:module:callable")
        if self.use and not self.step:
            raise ValueError('add step = "write", "retrieval" or "tasks"')
        return self

    @model_validator(mode="after")
    def _has_one_sound_line(self) -> Self:
        needed = "min" if self.better == "higher" else "max"
        if self.bounded and getattr(self, needed) is None:
            raise ValueError(f"{self.better} is better, so its bound is `{needed}`")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is over max. Swap them")
        if self.bounded and "margin" in self.model_fields_set:
            raise ValueError("it has one line: set `margin` or a bound, not both")
        return self

    @property
    def bounded(self) -> bool:
        return self.min is not None or self.max is not None

    @property
    def key(self) -> str:
        """What the column's values are stored under. It changes with how the cells are read."""
        return f"{self.column} {digest(sorted(self.values.items()))}"
