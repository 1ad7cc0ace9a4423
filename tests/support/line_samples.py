"""Made-up figures, and the bundled pass lines to judge them by."""

from memcheckup.expectations.lines import load_lines
from memcheckup.expectations.verdicts import read
from memcheckup.schema.figure import Figure
from memcheckup.settings import Settings
from memcheckup.settings.model import LineSettings

LINES = load_lines(Settings())


def figure(value, reach=0.005, **more):
    return Figure(value=value, low=value - reach, high=value + reach, n=5000, **more)


def judge(rules=None, lines=LINES, **figures):
    return read(figures, lines, rules or LineSettings())
