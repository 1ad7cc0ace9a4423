"""The card's data on comparison."""

from memcheckup.metrics.figure import Record


class Standings(Record):
    pass
