"""`[compare]`: how much each axis counts in the versions' score."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from memcheckup.errors import suggest
from memcheckup.validation import Strict

AXES = ("tasks", "retention", "recall", "ranking", "up_to_date", "speed", "economy")
PRESETS = {
    name: dict(zip(AXES, weights, strict=True))
    for name, weights in {
        "equal": (1, 1, 1, 1, 1, 1, 1),
        "support": (5, 2, 2, 1, 5, 3, 2),
        "knowledge": (4, 3, 5, 4, 2, 1, 1),
        "companion": (5, 5, 3, 1, 4, 1, 1),
    }.items()
}


class CompareSettings(Strict):
    preset: str | None = None
    """`equal`, `support`, `knowledge` or `companion`. They are starting points, and were fitted to
    no data. With no preset and no weights, all axes count equally."""
    weights: dict[str, Annotated[float, Field(ge=0, le=1_000_000, strict=True)]] = {}
    """Weights by axis, which change the preset's. With no preset, only these axes count."""

    @field_validator("preset")
    @classmethod
    def _known_preset(cls, preset: str | None) -> str | None:
        if preset is not None and preset not in PRESETS:
            raise ValueError(f"there is no preset '{preset}'. {suggest(preset, PRESETS)}")
        return preset

    @field_validator("weights")
    @classmethod
    def _known_axes(cls, weights: dict[str, float]) -> dict[str, float]:
        for axis in weights:
            if axis not in AXES:
                raise ValueError(f"there is no axis '{axis}'. {suggest(axis, AXES)}")
        return weights

    @model_validator(mode="after")
    def _something_counts(self) -> Self:
        if not any(self.by_axis.values()):
            raise ValueError("every weight is 0. Give at least one axis a weight above 0")
        return self

    @property
    def base(self) -> str | None:
        """The preset that the weights start from, if there is one."""
        return self.preset or (None if self.weights else "equal")

    @property
    def by_axis(self) -> dict[str, float]:
        start = PRESETS[self.base] if self.base else dict.fromkeys(AXES, 0)
        return {axis: self.weights.get(axis, start[axis]) for axis in AXES}
