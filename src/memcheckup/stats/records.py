"""What the statistics return. The card's JSON is built on these."""

from pydantic import BaseModel, ConfigDict

FEWEST_CASES = 20
"""A figure with fewer cases than this decides nothing."""


class Frozen(BaseModel):
    """The immutable base of the models that are stored or published as JSON."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Estimate(Frozen):
    """A value with its 95% interval."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0


class Agreement(Frozen):
    """A judge's verdicts against labels. A figure that is undefined is None."""

    n: int = 0
    agreement: float | None = None
    kappa: float | None = None
    false_accept: float | None = None
    """The share of the cases labelled 0 that the judge accepted."""
    false_reject: float | None = None
    """The share of the cases labelled 1 that the judge rejected."""
    labelled_1: int = 0
    labelled_0: int = 0
    errors: int = 0
    """Labelled cases on which the judge gave no verdict. They are not part of `n`."""
