"""The card's section on a system's links and summaries."""

from collections.abc import Iterator

from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table
from memcheckup.display.panel import Panel, Part
from memcheckup.lang import N_, _, commas, sentences, translate
from memcheckup.metrics.structure import METRICS
from memcheckup.schema.card import Card, VersionCard
from memcheckup.schema.structure import Flaw, Listing

_PROBLEMS = {
    "unsupported": N_("not supported"),
    "outdated": N_("out of date"),
    "reversed": N_("wrong way round"),
    "empty": N_("says nothing"),
    "no sources": N_("has no sources"),
    "unknown id": N_("cites an unknown id"),
    "foreign id": N_("cites another user's id"),
    "cycle": N_("is made from itself"),
}
_LONGEST = 200


def panel(card: Card, columns: int) -> Panel:
    shown = {name: version for name, version in card.versions.items() if version.structure}
    tables = tuple(
        _figures(caption, {name: group[name] for name in chunk})
        for caption, group in layout.alike(card)
        for chunk in layout.chunks([name for name in group if name in shown], columns)
    )
    notes = [note for name, version in shown.items() for note in _notes(name, version)]
    lists = [part for name, version in shown.items() for part in _lists(name, version)]
    return Panel(
        id="structure",
        title=_("Links and summaries"),
        intro=_(
            "Whether a graph's links and a system's summaries are true to what was said. A model "
            "judges them and sometimes errs, so read the cases before acting on a small gap."
        ),
        parts=(Part(notes=tuple(notes), tables=tables), *lists) if shown else (),
        empty=_(
            "Not measured. It needs a finished write step, and a system with `edges(user)` or "
            "`summaries(user)`."
        ),
    )


def _figures(caption: str, versions: dict[str, VersionCard]) -> Table:
    rows = []
    for metric in METRICS:
        having = [v for v in versions.values() if getattr(v.structure, metric.measure.table)]
        cells = tuple(
            layout.version_cell(metric, version)
            if getattr(version.structure, metric.measure.table) and metric.id in version.metrics
            else Cell(wording.NOT_MEASURED)
            for version in versions.values()
        )
        if having:
            rows.append(Row(layout.label(metric, having[0]), cells, metric))
    return Table(caption, tuple(versions), (Section("", tuple(rows)),), lines=False)


def _listings(version: VersionCard) -> Iterator[tuple[bool, Listing]]:
    """Each with whether it is of links."""
    if found := version.structure:
        yield from ((it is found.edges, it) for it in (found.edges, found.summaries) if it)


def _notes(name: str, version: VersionCard) -> Iterator[str]:
    for links, it in _listings(version):
        kinds = (f"{translate(_PROBLEMS[kind])} {n:,}" for kind, n in it.problems.items())
        yield sentences(
            (
                _("Links that {name} lists: {n:,}.", name=name, n=it.listed)
                if links
                else _("Summaries that {name} lists: {n:,}.", name=name, n=it.listed),
                _(
                    "Not counted: {retired:,} retired, and {again:,} that repeat another.",
                    retired=it.retired,
                    again=it.duplicates,
                )
                * bool(it.retired or it.duplicates),
                _("The judge read a seeded sample, which leaves out {n:,}.", n=it.not_sampled)
                * bool(it.not_sampled),
                _("Problems: {kinds}.", kinds=commas(kinds)) * bool(it.problems),
                _("Right links with missing or false sources: {n:,}.", n=it.uncited)
                * bool(it.uncited),
                _("Users with an error: {n:,}.", n=it.failed_users) * bool(it.failed_users),
                it.error and wording.clip(translate(it.error), _LONGEST),
            )
        )


def _lists(name: str, version: VersionCard) -> Iterator[Part]:
    tags = layout.caveats(METRICS[0], version)
    for links, it in _listings(version):
        counts = {"name": name, "shown": len(it.flaws), "n": it.flawed}
        if links:
            title, heading = _("Wrong links in {name}, {shown:,} of {n:,}", **counts), _("Link")
        else:
            title = _("Faulty summaries in {name}, {shown:,} of {n:,}", **counts)
            heading = _("Summary text")
        rows = tuple(_row(flaw, tags) for flaw in it.flaws)
        table = Table("", (_("What is wrong"),), (Section("", rows),), heading, lines=False)
        if rows:
            yield Part(title, tables=(table,), folded=True)


def _row(flaw: Flaw, tags: tuple[str, ...]) -> Row:
    details = [_("It says: {text}", text=wording.clip(text, _LONGEST)) for text in flaw.claims]
    if evidence := wording.clip(flaw.evidence, _LONGEST):
        outdated = "outdated" in flaw.problems
        details.append(
            _("True now: {text}", text=evidence)
            if outdated
            else _("Nearest in the dialogue: {text}", text=evidence)
        )
    if flaw.unsure:
        details.append(_("The judge is unsure of this."))
    problems = commas(translate(_PROBLEMS[kind]) for kind in flaw.problems)
    cell = Cell(problems, aside=f"{flaw.user}/{flaw.id}", tags=tags, details=tuple(details))
    return Row(wording.clip(flaw.text, _LONGEST), (cell,))
