"""All the figures of one offline step, with the doubts that keep a line from being decided."""

from dataclasses import dataclass

from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.figure import Figure, too_few
from memcheckup.metrics.measures import FAILED, Tables
from memcheckup.steps import Step

MOST_ERRORS = 0.05
_STORED = ("memories", "merges")


@dataclass(frozen=True)
class Tally:
    cases: int
    errors: int

    @property
    def doubts(self) -> tuple[str, ...]:
        if self.errors <= MOST_ERRORS * self.cases:
            return ()
        return (f"{self.errors} of the step's {self.cases} cases ended in an error.",)


def tally(tables: Tables) -> Tally:
    """The suite's cases. Stored memories count only where there are none, or else a system could
    dilute its errors by storing more."""
    counted = [rows for name, rows in tables.items() if name not in _STORED and len(rows)]
    counted = counted or [rows for name, rows in tables.items() if name != "merges"]
    return Tally(sum(map(len, counted)), sum(len(rows.filter(FAILED)) for rows in counted))


def figures(step: Step, tables: Tables) -> dict[str, Figure]:
    errors = tally(tables).doubts
    found = {}
    for metric in OFFLINE:
        if metric.step == step:
            figure = metric.measure.figure(tables)
            # Such a figure can lose cases that the step does not count as errors.
            own = Tally(figure.n + figure.errors, figure.errors * bool(metric.measure.if_unseen))
            doubts = errors or own.doubts or too_few(figure.n)
            found[metric.id] = figure.model_copy(
                update={"doubts": () if figure.missing else doubts}
            )
    return found
