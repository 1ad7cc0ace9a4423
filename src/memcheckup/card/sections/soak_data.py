"""The card's data on soak."""

from memcheckup.metrics.figure import Record


class Soak(Record):
    pass
