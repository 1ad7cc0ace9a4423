"""The card's data on structure."""

from memcheckup.metrics.figure import Record


class Structure(Record):
    pass
