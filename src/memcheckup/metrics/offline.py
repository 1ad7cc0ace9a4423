"""All the figures of one offline step, with the doubts that keep a line from being decided."""

from dataclasses import dataclass

from memcheckup.lang import N_
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.cost import WRITES
from memcheckup.metrics.measures import FAILED, Measure, Tables
from memcheckup.metrics.structure import LACKING, StructureShare
from memcheckup.schema.figure import Figure, too_few
from memcheckup.steps import Step

MOST_ERRORS = 0.05
_STORED = ("memories", "merges")
_USERS_FAILED = N_("{errors:,} of the {users:,} users with links or summaries ended in an error.")


@dataclass(frozen=True)
class Tally:
    """How many cases a step had, and how many of them ended in an error."""

    cases: int
    errors: int
    apart: int = 0
    """How many of both are failed listings of links or summaries, which cost no other figure."""

    @property
    def doubts(self) -> tuple[str, ...]:
        errors, cases = self.errors - self.apart, self.cases - self.apart
        if errors <= MOST_ERRORS * cases:
            return ()
        return (
            N_(
                "{errors} of the step's {cases} cases ended in an error.",
                errors=errors,
                cases=cases,
            ),
        )


def tally(tables: Tables) -> Tally:
    """The suite's cases. Stored memories count only where there are none, or else a system could
    dilute its errors by storing more. Links and summaries count only where they failed."""
    apart = sum(len(tables[name].filter(FAILED)) for name in LACKING if name in tables)
    tables = {name: rows for name, rows in tables.items() if name not in (*LACKING, WRITES)}
    counted = [rows for name, rows in tables.items() if name not in _STORED and len(rows)]
    counted = counted or [rows for name, rows in tables.items() if name != "merges"]
    errors = sum(len(rows.filter(FAILED)) for rows in counted)
    return Tally(sum(map(len, counted)) + apart, errors + apart, apart)


def figures(step: Step, tables: Tables) -> dict[str, Figure]:
    errors = tally(tables).doubts
    found = {}
    for metric in OFFLINE:
        if metric.step == step:
            figure = metric.measure.bounded(tables)
            # Such a figure can lose cases that the step does not count as errors.
            own = Tally(figure.n + figure.errors, figure.errors * bool(metric.measure.if_unseen))
            few = () if metric.measure.exact else too_few(figure.n)
            doubts = errors or own.doubts or _by_user(metric.measure, tables) or few
            at_best = figure.value if doubts and metric.measure.exact else None
            found[metric.id] = figure.model_copy(
                update={"doubts": () if figure.missing else doubts, "at_best": at_best}
            )
    return found


def _by_user(measure: Measure, tables: Tables) -> tuple[str, ...]:
    """A failed listing is one row, which many links of other users must not drown."""
    users, errors = measure.users(tables) if isinstance(measure, StructureShare) else (0, 0)
    return (
        (_USERS_FAILED.format(errors=errors, users=users),) if Tally(users, errors).doubts else ()
    )
