"""The card's section on experiments."""

from collections.abc import Iterator
from dataclasses import replace

from memcheckup.assets.experiments.conclusions import conclusion, named
from memcheckup.assets.experiments.figures import COMPARED
from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table
from memcheckup.display.panel import Curve, Panel, Part, Plot
from memcheckup.lang import N_, _, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import Card
from memcheckup.schema.experiments import Experiment, Experiments, Level

_TITLES = {"k": N_("K"), "budget": N_("Token budget"), "place": N_("Place in the prompt")}
_OUTCOMES = {"better": N_("better"), "worse": N_("worse"), "no worse": N_("no worse")}
_DRAWN = tuple(name for name, metric in COMPARED.items() if metric.unit == "share")


def panel(card: Card, columns: int) -> Panel:
    found = {name: v.experiments for name, v in card.versions.items() if v.experiments}
    return Panel(
        id="experiments",
        title=wording.title("experiments"),
        intro=_(
            "One setting is varied at a time, on the same cases. No experiment changes a verdict."
        ),
        parts=tuple(part for name, it in found.items() for part in _parts(name, it, columns)),
        empty=_(
            "Not measured. `memcheckup experiment VERSION` varies K, the token budget and the "
            "memories' place in the prompt."
        ),
    )


def _parts(version: str, found: Experiments, columns: int) -> Iterator[Part]:
    each: dict[str, Experiment] = {s: it for s in _TITLES if (it := getattr(found, s))}
    notes = [
        wording.headed(translate(_TITLES[setting]), conclusion(setting, it, found.margin))
        for setting, it in each.items()
    ]
    notes += dict.fromkeys(translate(note) for it in each.values() for note in it.notes)
    shown = {setting: it for setting, it in each.items() if it.levels}
    pictures = [_plot(s, it) for s, it in shown.items() if s != "place" and it.state == "done"]
    yield Part(version, tuple(notes), tuple(plot for plot in pictures if plot.curves))
    if shown:
        key = _(
            "Each change is from the configured value, case by case, with its 95% interval. "
            "P-values are adjusted by Holm's method for all the tests on a setting."
        )
        yield Part(
            _("The figures of {version}", version=version),
            (key,),
            tables=tuple(t for s, it in shown.items() for t in _tables(s, it, columns)),
            folded=True,
        )


def _plot(setting: str, found: Experiment) -> Plot:
    curves = [
        Curve(
            wording.label(METRICS[name], None),
            tuple((float(level.value), level.metrics[name]) for level in found.levels),
        )
        for name in _DRAWN
        if any(name in level.metrics and level.metrics[name].n for level in found.levels)
    ]
    return Plot(
        title=translate(_TITLES[setting]),
        caption=_("Configured: {value}.", value=named(setting, found.configured)),
        metric=METRICS["recall_at_k"],
        x_label=translate(_TITLES[setting]),
        curves=tuple(curves),
        x_ticks=_ticks([int(level.value) for level in found.levels]),
        log_x=True,
    )


def _ticks(values: list[int]) -> tuple[tuple[float, str], ...]:
    """Every value has a tick, and a label where there is room for one on the log scale."""
    room, ticks, last = (values[-1] / values[0]) ** (1 / 8), [], 0
    for value in values:
        fits = value >= last * room
        ticks.append((float(value), f"{value:,}" if fits else ""))
        last = value if fits else last
    return tuple(ticks)


def _tables(setting: str, found: Experiment, columns: int) -> Iterator[Table]:
    names = [name for name in COMPARED if any(name in level.metrics for level in found.levels)]
    # These tables have no pass line and no reference, which leaves a wide page room for all five.
    for chunk in layout.chunks(names, columns + (columns > 3)):
        rows = [
            Row(_label(setting, found, at), tuple(_cell(found, at, n) for n in chunk))
            for at in found.levels
        ]
        headings = tuple(wording.label(METRICS[name], None) for name in chunk)
        yield Table(
            "", headings, (Section("", tuple(rows)),), translate(_TITLES[setting]), lines=False
        )


def _label(setting: str, found: Experiment, level: Level) -> str:
    mark = _("configured") if level.value == found.configured else ""
    return wording.noted(named(setting, level.value), mark)


def _cell(found: Experiment, level: Level, name: str) -> Cell:
    if level.reason:
        return Cell(wording.NOT_MEASURED, reason=translate(level.reason))
    metric, effect = METRICS[name], level.metrics[name]
    details = [wording.count(effect.errors, "error")] if effect.errors else []
    if effect.value is None:
        return Cell(wording.NOT_MEASURED, details=tuple(details), reason=translate(effect.reason))
    tags: tuple[str, ...] = ("stale",) if found.state == "stale" else ()
    if shift := effect.change:
        p = "p < 0.001" if shift.p_value < 0.001 else f"p = {shift.p_value:.3f}"
        change = wording.change(metric, shift.value, shift.low, shift.high)
        details[:0] = [change, p if shift.moved else _("no case moved")]
        details += [_("{n:,} pairs", n=shift.n)] if shift.n != effect.n else []
        tags = tags or tuple(filter(None, [_OUTCOMES.get(shift.outcome)]))
    shown = layout.estimate_cell(metric, effect)
    return replace(shown, tags=tags, details=tuple(details), reason=translate(effect.reason))
