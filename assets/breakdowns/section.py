"""The card's section on breakdowns."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from memcheckup.assets.breakdowns import section_decay
from memcheckup.assets.breakdowns.section_cells import Entry, cell, spanned, tables
from memcheckup.display import layout, wording
from memcheckup.display.panel import Panel, Part
from memcheckup.lang import N_, _, translate
from memcheckup.metrics.catalog import METRICS, OFFLINE
from memcheckup.schema.breakdowns import Breakdowns, Dimension, Portion
from memcheckup.schema.card import Card, VersionCard
from memcheckup.stats.records import FEWEST_CASES

_TAGS_SHOWN, _LONGEST_TAG = 12, 48
_SMALLEST_SLICE = 3
_SUCCESS, _GAIN, _RECALL = METRICS["task_success"], METRICS["task_gain"], METRICS["recall_at_k"]
_WRONG = METRICS["wrong_recall_rate"]
_TITLES: Mapping[Dimension, str] = {
    "memory_type": N_("By memory type"),
    "dependency": N_("By dependency"),
    "language": N_("By language"),
    "tag": N_("By tag"),
}
_NAMES = {
    "fact": N_("Facts"),
    "preference": N_("Preferences"),
    "constraint": N_("Constraints"),
    "event": N_("Events"),
    "mixed": N_("Several types"),
    "single-hop": N_("Single-hop"),
    "multi-hop": N_("Multi-hop"),
    "temporal": N_("Temporal"),
    "conflict": N_("Conflict"),
    "en": N_("English"),
    "zh": N_("Chinese"),
}
_ANSWERS = {
    "exact": N_("Exact"),
    "approximate": N_("Approximate"),
    "declined": N_("Declined"),
    "wrong": N_("Confidently wrong"),
}
_SLICED = {metric.id: metric.breakdown for metric in OFFLINE if metric.breakdown}
_UNDER = {it.under: name for name, it in _SLICED.items() if it.under}
_INSTEAD_OF = {name: it.instead_of for name, it in _SLICED.items() if it.instead_of}


def panel(card: Card, columns: int) -> Panel:
    parts = (
        section_decay.summary(card, columns),
        Part(_("Answers and weak spots"), tables=tables(card, columns, _overview)),
        section_decay.detail(card, columns),
        *(
            Part(
                translate(title),
                notes=_left_out(card) if dimension == "tag" else (),
                tables=tables(card, columns, partial(_sliced, dimension)),
                folded=True,
            )
            for dimension, title in _TITLES.items()
        ),
    )
    return Panel(
        id="breakdowns",
        title=_("Breakdowns"),
        intro=_(
            "Which cases a version gets wrong. A thin figure has fewer than {cases} cases.",
            cases=FEWEST_CASES,
        ),
        parts=tuple(part for part in parts if part.tables),
        empty=_("Not measured. They come from the queries and tasks of `memcheckup run`."),
    )


def _overview(version: VersionCard, data: Breakdowns) -> Iterator[Entry]:
    for kind, found in data.answers.items():
        shown = cell(_SUCCESS, version, found)
        reading = version.metrics.get(_WRONG.id)
        if kind == "wrong" and reading and reading.line:
            shown = layout.version_cell(_WRONG, version)
            line = _("line {line}", line=wording.line(_WRONG, reading.line))
            shown = replace(shown, details=(*shown.details, line))
        section = _("Answers to the tasks that need memory")
        yield Entry(section, translate(_ANSWERS[kind]), replace(shown, bar=found.value))
    if liked := data.preferences:
        section = translate(_NAMES["preference"])
        if liked.recalled_by == "tasks":
            label, metric = _("Can recall it: right when asked"), _SUCCESS
        else:
            label, metric = _("Can recall it: a search returns it"), _RECALL
        yield Entry(section, label, cell(metric, version, liked.recalled))
        yield Entry(section, _("Applies it unasked"), cell(_SUCCESS, version, liked.applied))
        if liked.gap.value is not None:
            how = _("the same preferences") if liked.paired else _("different preferences")
            yield Entry(section, _("Gap"), cell(_GAIN, version, liked.gap, how))
    for metric in (_RECALL, _SUCCESS):
        if weakest := _weakest(metric.id, version, data):
            name, found = weakest
            whole = wording.figure(metric, version.metrics[metric.id].value)
            shown = cell(metric, version, found, name, _("{value} overall", value=whole))
        elif any(metric.id in each for part in data.slices.values() for each in part.values()):
            shown = layout.Cell(_("none stands out"), tags=layout.caveats(metric, version))
        else:
            continue
        yield Entry(_("Weakest slice"), layout.label(metric, version), shown)


def _weakest(metric: str, version: VersionCard, data: Breakdowns) -> tuple[str, Portion] | None:
    """The lowest of those whose interval lies wholly under the whole suite's."""
    whole = version.metrics.get(metric)
    weak = [
        (_name(dimension, name), found)
        for dimension, slices in data.slices.items()
        for name, figures in slices.items()
        if (found := figures.get(metric)) and found.high is not None
        if whole and whole.low is not None and found.high < whole.low
    ]
    return min(weak, key=lambda pair: pair[1].high or 0, default=None)


def _sliced(dimension: Dimension, version: VersionCard, data: Breakdowns) -> Iterator[Entry]:
    slices = list(data.slices.get(dimension, {}).items())
    slices = slices[:_TAGS_SHOWN] if dimension == "tag" else slices
    for metric in layout.in_order(each for _slice, figures in slices for each in figures):
        for name, figures in slices if metric.id not in _UNDER.values() else ():
            if metric.id not in figures or _INSTEAD_OF.get(metric.id) in figures:
                continue
            if _too_small(figures[metric.id]):
                continue
            under = figures.get(_UNDER.get(metric.id, ""))
            details = []
            if under and under.value is not None:
                other = METRICS[_UNDER[metric.id]]
                details = [f"{layout.label(other, version)} {spanned(other, under)}"]
            shown = cell(metric, version, figures[metric.id], *details)
            yield Entry(layout.label(metric, version), _name(dimension, name), shown, name)


def _too_small(found: Portion) -> bool:
    return found.n + found.errors < _SMALLEST_SLICE


def _name(dimension: Dimension, name: str) -> str:
    """A tag is the team's own word, so it is never translated."""
    if dimension != "tag" and name in _NAMES:
        return translate(_NAMES[name])
    return wording.clip(wording.plain(name), _LONGEST_TAG)


def _left_out(card: Card) -> tuple[str, ...]:
    found = [version.breakdowns for version in card.versions.values() if version.breakdowns]
    most = max((len(each.slices.get("tag", ())) + each.tags_left_out for each in found), default=0)
    shown = {
        name
        for each in found
        for name, figures in list(each.slices.get("tag", {}).items())[:_TAGS_SHOWN]
        if not all(map(_too_small, figures.values()))
    }
    note = _(
        "These are the {shown} most common of {tags:,} tags. The JSON card has more.",
        shown=len(shown),
        tags=most,
    )
    return (note,) * (most > len(shown))
