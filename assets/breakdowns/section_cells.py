"""The cells and tables that the breakdowns' parts share. Text here is not escaped."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table
from memcheckup.lang import _, translate
from memcheckup.metrics.declaration import Metric
from memcheckup.schema.breakdowns import Breakdowns, Portion
from memcheckup.schema.card import Card, VersionCard
from memcheckup.stats.records import Estimate


class Entry(NamedTuple):
    """One version's cell in one row."""

    section: str
    label: str
    cell: Cell
    key: Hashable = None
    """Keeps apart two rows whose labels were clipped to the same text."""


Entries = Callable[[VersionCard, Breakdowns], Iterable[Entry]]


def tables(card: Card, columns: int, entries: Entries) -> tuple[Table, ...]:
    """Versions side by side. One that has no entry is left out."""
    found = []
    for caption, group in layout.alike(card):
        cells = {
            name: {(e.section, e.label, e.key): e.cell for e in entries(version, data)}
            for name, version in group.items()
            if (data := version.breakdowns)
        }
        for chunk in layout.chunks([name for name in cells if cells[name]], columns):
            sections = _sections([cells[name] for name in chunk])
            found.append(Table(caption, tuple(chunk), sections, heading="", lines=False))
    return tuple(found)


def cell(metric: Metric, version: VersionCard, found: Portion, *details: str) -> Cell:
    errors = wording.count(found.errors, "error") if found.errors else ""
    return replace(
        layout.estimate_cell(metric, found),
        tags=(*[_("thin")] * found.thin, *layout.caveats(metric, version)),
        details=tuple(filter(None, (errors, *details))),
        reason=translate(found.reason),
    )


def spanned(metric: Metric, found: Estimate) -> str:
    """A value with its interval, for running text."""
    span = wording.interval(metric, found.low, found.high)
    return wording.noted(wording.figure(metric, found.value), span)


def _sections(columns: Sequence[Mapping[tuple[str, str, Hashable], Cell]]) -> tuple[Section, ...]:
    rows: dict[str, list[Row]] = {}
    for (title, label, _key), cells in layout.side_by_side(columns).items():
        rows.setdefault(title, []).append(Row(label, cells))
    return tuple(Section(title, tuple(each)) for title, each in rows.items())
