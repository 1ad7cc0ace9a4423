"""Made-up figures, and the bundled pass lines to judge them by."""

from memcheckup.expectations.gx import Outcome
from memcheckup.expectations.lines import load_lines
from memcheckup.expectations.verdicts import read
from memcheckup.schema.figure import Figure
from memcheckup.settings import Settings
from memcheckup.settings.model import LineSettings

LINES = load_lines(Settings())


def figure(value, reach=0.005, **more):
    return Figure(value=value, low=value - reach, high=value + reach, n=5000, **more)


def quick_validate(table, suite):
    """What Great Expectations says of inclusive bounds, for the simulations that ask it often."""
    outcomes = []
    for line in suite:
        low, high = line.kwargs.get("min_value"), line.kwargs.get("max_value")
        column = table[line.columns[0]]
        missed = tuple((column != column.clip(low, high)).arg_true())
        outcomes.append(Outcome(success=not missed, unexpected_rows=missed))
    return outcomes


def judge(rules=None, lines=LINES, **figures):
    return read(figures, lines, rules or LineSettings())
