"""The card's data on breakdowns."""

from memcheckup.metrics.figure import Record


class Breakdowns(Record):
    pass
