"""Whether a version is better than the one before it, by the gate's paired comparison."""

from collections.abc import Sequence

from memcheckup.assets.offline.gate import compare as gate
from memcheckup.assets.offline.results import read_steps
from memcheckup.assets.project import Project
from memcheckup.lang import N_, join
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import Change, Comparison, VersionCard
from memcheckup.schema.decision import Move, Trend
from memcheckup.stats.paired import SIGNIFICANCE
from memcheckup.steps import OFFLINE_STEPS

_NOTHING_SHARED = N_("The two have no current results on the same test cases.")
_NOT_RERUN = N_(
    "Some cases got worse, which may be chance. `memcheckup run {version} --against {other}` "
    "settles it."
)


def read(project: Project, name: str, version: VersionCard, shown: Sequence[str]) -> Trend | None:
    """None for the first version. `shown` has the versions on the card."""
    before = version.against.version if version.against else _previous(project, name, shown)
    if before is None:
        return None
    old, comparison = read_steps(project, before), version.against
    if comparison is None:
        ran = [step for step in OFFLINE_STEPS if step in version.steps and step in old]
        asked = [step for step in ran if step in version.covers] or ran
        if not asked:
            return Trend(version=before, outcome="unknown", reason=_NOTHING_SHARED)
        comparison = gate.compare(project, name, before, read_steps(project, name), asked)
        if comparison.verdict == "inconclusive" and comparison.rerun:
            reason = _NOT_RERUN.format(version=name, other=before)
            comparison = comparison.model_copy(update={"reason": reason})
    compared = [result for step, result in old.items() if step in comparison.runs]
    had = {name: reading for it in compared for name, reading in it.readings.items()}
    passed = {name for name, reading in had.items() if reading.status == "pass"}
    failed = [name for name, reading in version.metrics.items() if reading.status == "fail"]
    found = of(comparison, [name for name in failed if name in passed])
    # The test counts an unsure case by the least that it moved. Where it read the very cases that
    # the card's table shows, a reader should meet the table's values again.
    moves = {
        name: Move(before=had[name].value, after=version.metrics[name].value)
        for name, change in comparison.metrics.items()
        if name in had and name in version.metrics and comparison.runs[METRICS[name].step] == 1
        if had[name].n == version.metrics[name].n == change.n
    }
    return found.model_copy(update={"moves": found.moves | moves})


def of(comparison: Comparison, newly_failed: Sequence[str] = ()) -> Trend:
    changes = comparison.metrics
    # An undecided metric has errors, a doubted judge or a drop that may be noise.
    clear = [n for n, it in changes.items() if it.status == "fail" or _significant(it)]
    worse = [n for n in clear if changes[n].status == "fail" or _gain(n, changes[n]) < 0]
    better = [n for n in clear if n not in worse]
    dropped = any(it.status != "pass" and _gain(n, it) < 0 for n, it in changes.items())
    trend = Trend(
        version=comparison.version,
        outcome="unknown",
        reason=join((comparison.reason, *(fault.text for fault in comparison.faults))) or None,
        regressed=comparison.verdict == "fail" or dropped or bool(comparison.faults),
        better=tuple(better),
        worse=tuple(worse),
        moves={name: Move(before=it.before, after=it.after) for name, it in changes.items()},
        newly_failed=tuple(newly_failed),
    )
    if worse or comparison.verdict == "fail":
        outcome = "mixed" if better else "worse"
    elif comparison.verdict == "inconclusive":
        return trend
    elif better:
        outcome = "better"
    else:
        outcome = "no clear change" if comparison.flipped or newly_failed else "unchanged"
    return trend.model_copy(update={"outcome": outcome})


def _previous(project: Project, name: str, shown: Sequence[str]) -> str | None:
    """The nearest earlier version in the settings that is on the card, or else that has results."""
    order = project.versions()
    earlier = order[: order.index(name)] if name in order else []
    found = [each for each in earlier if each in shown]
    found = found or [each for each in earlier if each in project.store.versions()]
    return found[-1] if found else None


def _significant(change: Change) -> bool:
    return change.status == "pass" and change.p_value is not None and change.p_value < SIGNIFICANCE


def _gain(name: str, change: Change) -> float:
    return (change.value or 0) * (-1 if METRICS[name].better == "lower" else 1)
