"""The card's data on experiments."""

from memcheckup.metrics.figure import Record


class Experiments(Record):
    pass
