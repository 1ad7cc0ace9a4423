"""What may be concluded from an experiment, in the current language."""

from collections.abc import Iterable, Iterator

from memcheckup.assets.experiments.figures import DECIDING, QUALITY, no_worse, smaller
from memcheckup.display import wording
from memcheckup.lang import N_, _, sentences, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.experiments import Experiment, Level

_PLACES = {
    "system": N_("in the system message"),
    "before": N_("before the task"),
    "after": N_("after the task"),
}


def named(setting: str, value: int | str | None) -> str:
    if setting == "place":
        return translate(_PLACES[str(value)])
    return f"K = {value:,}" if setting == "k" else _("{n:,} tokens", n=value)


def conclusion(setting: str, found: Experiment, margin: float) -> str:
    reason = wording.sentence(found.reason or "")
    if found.state == "not_measured":
        return _("Not measured. {reason}", reason=reason)
    if found.state != "done":
        return _("Nothing is concluded. {reason}", reason=reason)
    others = [level for level in found.levels if level.value != found.configured]
    effects = [it for level in others for name, it in level.metrics.items() if name in QUALITY]
    if not any(it.change and not it.reason for it in effects):
        reasons = dict.fromkeys(wording.sentence(it.reason) for it in effects if it.reason)
        return _("Nothing is concluded. {reason}", reason=sentences(reasons))
    doubts = dict.fromkeys(
        translate(it.reason) for it in effects if it.reason and (it.n or it.errors)
    )
    return sentences(
        [
            *_enough(setting, found, others, margin),
            *_differences(setting, others),
            *_unchanged(setting, found, others),
            *doubts,
        ]
    )


def _enough(setting: str, found: Experiment, others: list[Level], margin: float) -> Iterator[str]:
    measured = [n for n in DECIDING if any(n in at.metrics and at.metrics[n].n for at in others)]
    about = {"margin": _points(margin), "metrics": _labels(measured)}
    about["configured"] = named(setting, found.configured)
    below = smaller(found.levels, found.configured)
    if found.smallest is not None:
        yield _(
            "The smallest value shown to be no worse than {configured} is {value}: the intervals "
            "rule out a loss of {margin} in {metrics}.",
            value=named(setting, found.smallest),
            **about,
        )
    elif below and measured:
        yield _("No value below {configured} was shown to lose less than {margin}.", **about)
        yield from _room(setting, below[0])
    elif setting == "place" and (held := [level for level in others if no_worse(level)]):
        yield _(
            "Memories {value} are no worse than {configured}: the intervals rule out a loss of "
            "{margin} in {metrics}.",
            value=_values(setting, held),
            **about,
        )


def _room(setting: str, level: Level) -> Iterator[str]:
    """Where it is the want of cases, and no proven loss, that keeps a value from passing."""
    shifts = {n: it.change for n in DECIDING if (it := level.metrics[n]).change and not it.reason}
    if shifts and not _having(level, "worse"):
        name = min(shifts, key=lambda each: shifts[each].low or 0)
        yield _(
            "With {value}, the {n:,} cases leave room for a loss of {loss} in {metric}.",
            value=named(setting, level.value),
            n=shifts[name].n,
            loss=_points(round(max(0.0, -(shifts[name].low or 0)), 3)),
            metric=_labels([name]),
        )


def _differences(setting: str, others: list[Level]) -> Iterator[str]:
    groups: dict[tuple[tuple[str, ...], tuple[str, ...]], list[Level]] = {}
    for level in others:
        groups.setdefault((_having(level, "better"), _having(level, "worse")), []).append(level)
    groups.pop(((), ()), None)
    for (better, worse), levels in groups.items():
        values = _values(setting, levels)
        about = {"values": values[0].upper() + values[1:]}
        about |= {"better": _labels(better), "worse": _labels(worse)}
        if better and worse:
            yield _("{values}: worse in {worse}, and better in {better}.", **about)
        elif better:
            yield _("{values}: better in {better}.", **about)
        else:
            yield _("{values}: worse in {worse}.", **about)
    if not groups:
        yield _("No difference in quality was shown.")


def _unchanged(setting: str, found: Experiment, others: list[Level]) -> Iterator[str]:
    if same := [level for level in others if level.contexts_changed == 0]:
        yield _(
            "With {values}, every case got the same memory text as with {configured}.",
            values=_values(setting, same),
            configured=named(setting, found.configured),
        )


def _having(level: Level, outcome: str) -> tuple[str, ...]:
    found = ((name, it.change) for name, it in level.metrics.items() if name in QUALITY)
    return tuple(name for name, change in found if change and change.outcome == outcome)


def _values(setting: str, levels: Iterable[Level]) -> str:
    return wording.listed([named(setting, level.value) for level in levels])


def _labels(names: Iterable[str]) -> str:
    return wording.listed([wording.label(METRICS[name], None) for name in names])


def _points(size: float) -> str:
    return wording.exact(METRICS["task_gain"], size)
