"""The card's section on the soak: its lines, its curves, and the figures behind them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table
from memcheckup.display.panel import MOST_CURVES, Curve, Panel, Part, Plot
from memcheckup.lang import N_, _, commas, series, translate
from memcheckup.metrics import soak as declared
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.declaration import Metric
from memcheckup.schema.card import Card, MetricResult, VersionCard
from memcheckup.schema.figure import Figure
from memcheckup.schema.soak import Probing, Soak

_CURVES = (
    *(METRICS[name] for name in ("recall_at_k", "ndcg_at_k", "stale_rate")),
    declared.STORE_SIZE,
    METRICS["duplicate_rate"],
    declared.TOPIC_ENTROPY,
    *(METRICS[name] for name in ("latency_p50_ms", "latency_p95_ms")),
)
_LANGUAGES = {"en": N_("English"), "zh": N_("Chinese"), "both": N_("English and Chinese")}
_PROBING: dict[Probing, str] = {
    "twin": N_("The searches left no trace: a twin that was never searched ended up the same."),
    "copies": N_(
        "Each checkpoint was measured on a copy of the user that was never searched before."
    ),
    "watched": N_(
        "No change was seen after the searches, but there was no twin to rule out a hidden one."
    ),
    "disturbed": N_("The searches changed the system. Remove `soak.copies` to measure on copies."),
}
Soaked = Mapping[str, tuple[VersionCard, Soak]]


def panel(card: Card, columns: int) -> Panel:
    groups: dict[str, dict[str, tuple[VersionCard, Soak]]] = {}
    unsettled = []
    for name, version in card.versions.items():
        if version.soak:
            groups.setdefault(version.soak.basis, {})[name] = version, version.soak
        if (report := version.steps.get("soak")) and report.state != "done":
            head = wording.noted(name, _(report.state))
            unsettled.append(wording.headed(head, translate(report.reason)))
    parts = [Part(notes=tuple(unsettled))] if unsettled else []
    for group in groups.values():
        parts += _parts(group, columns, apart=len(groups) > 1)
    return Panel(
        id="soak",
        title=wording.noted(wording.title("soak"), translate(layout.SIMULATED)),
        intro=_(
            "How the memory ages over a generated dialogue of ten turns a day. Drift is the last "
            "third of the checkpoints less the first third."
        ),
        parts=tuple(parts),
        empty=_("Not run. `memcheckup soak VERSION` shows how a memory ages."),
    )


def _parts(group: Soaked, columns: int, apart: bool) -> Iterator[Part]:
    _version, soak = next(iter(group.values()))
    title = _(
        "{turns:,} turns in {language}, seed {seed}, K = {k}",
        turns=soak.turns,
        language=translate(_LANGUAGES[soak.language]),
        seed=soak.seed,
        k=soak.k,
    )
    notes = [_("Basis {id}. Not comparable with another soak here.", id=soak.basis)] * apart
    for probing, words in _PROBING.items():
        if names := [name for name, (_version, own) in group.items() if own.probing == probing]:
            notes.append(wording.headed(series(names), translate(words)))
    yield Part(
        title=title,
        notes=tuple(notes),
        pictures=tuple(
            plot
            for names in layout.chunks(list(group), MOST_CURVES)
            for metric in _CURVES
            if (plot := _plot(metric, {name: group[name] for name in names}))
        ),
        tables=tuple(
            _lines({name: group[name] for name in names})
            for names in layout.chunks(list(group), columns)
        ),
    )
    yield Part(
        title=_("Every checkpoint"),
        tables=tuple(
            _checkpoints({name: group[name] for name in names})
            for names in layout.chunks(list(group), columns)
        ),
        folded=True,
    )


def _plot(metric: Metric, group: Soaked) -> Plot | None:
    curves = tuple(
        Curve(
            commas((name, *layout.unsettled("soak", version))),
            tuple((point.turns, point.metrics[metric.id]) for point in soak.checkpoints),
        )
        for name, (version, soak) in group.items()
    )
    if all(found.value is None for curve in curves for _turns, found in curve.points):
        return None
    return Plot(
        title=wording.label(metric, next(iter(group.values()))[1].k),
        metric=metric,
        x_label=_("turns so far"),
        curves=curves,
        caption=translate(layout.SIMULATED),
    )


def _lines(group: Soaked) -> Table:
    rows = []
    for metric in declared.METRICS:
        versions = [version for version, _soak in group.values()]
        line = next(filter(None, (version.metrics[metric.id].line for version in versions)), None)
        cells = tuple(layout.version_cell(metric, version) for version in versions)
        shown = wording.line(metric, line) if line else ""
        rows.append(Row(wording.label(metric, None), cells, metric, shown))
    return Table("", tuple(group), (Section("", tuple(rows)),))


def _checkpoints(group: Soaked) -> Table:
    _version, first = next(iter(group.values()))

    def row(metric: Metric, at: int) -> Row:
        cells = (
            _cell(metric, soak.checkpoints[at].metrics[metric.id], version)
            for version, soak in group.values()
        )
        return Row(f"{first.checkpoints[at].turns:,}", tuple(cells))

    sections = (
        Section(
            wording.noted(wording.label(metric, first.k), translate(layout.SIMULATED)),
            tuple(row(metric, at) for at in range(len(first.checkpoints))),
        )
        for metric in _CURVES
    )
    return Table("", tuple(group), tuple(sections), heading=_("Turns so far"), lines=False)


def _cell(metric: Metric, figure: Figure, version: VersionCard) -> Cell:
    shown = layout.cell(
        metric, MetricResult(**dict(figure), status="info"), layout.unsettled("soak", version)
    )
    return replace(shown, n="") if metric is declared.STORE_SIZE else shown
