"""The decay curve on the card, and what it says about forgetting."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from memcheckup.assets.breakdowns.section_cells import Entry, cell, spanned, tables
from memcheckup.display import layout, wording
from memcheckup.display.panel import MOST_CURVES, Curve, Part, Plot
from memcheckup.lang import N_, _, sentences, series, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.breakdowns import Breakdowns, Decay, DecayFinding, Portion, Stretch
from memcheckup.schema.card import Card, VersionCard

_RECALL = METRICS["recall_at_k"]
_FATES = {
    "returned": N_("Found by the search"),
    "outranked": N_("Stored, but not returned"),
    "not_stored": N_("Not in the store"),
}
_SERIES: Mapping[str, Callable[[Stretch], Portion | None]] = {
    N_("No interference"): lambda stretch: stretch.clear,
    N_("With interference"): lambda stretch: stretch.interfered,
    N_("In the store"): lambda stretch: stretch.stored,
}


def summary(card: Card, columns: int) -> Part:
    """Every version's curve in one picture, and the sentences."""
    pictures = []
    for caption, group in layout.alike(card):
        decays = _decays(group)
        for chunk in layout.chunks(list(decays), MOST_CURVES):
            curves = [
                _curve(_named(name, group[name]), decays[name], lambda stretch: stretch.recall)
                for name in chunk
            ]
            stretches = [stretch for name in chunk for stretch in decays[name].curve]
            pictures.append(_plot(_("Recall by distance"), curves, stretches, caption))
    return Part(
        _("Forgotten or crowded out"),
        notes=tuple(_notes(card)),
        pictures=tuple(pictures),
        tables=tables(card, columns, _fates),
    )


def detail(card: Card, columns: int) -> Part:
    pictures = [
        _plot(
            _named(name, card.versions[name]),
            [_curve(translate(title), decay, of) for title, of in _SERIES.items()],
            decay.curve,
        )
        for name, decay in _decays(card.versions).items()
    ]
    note = _(
        "Each fact that a query needs is one case, at the distance of its last statement. It has "
        "interference where three or more other turns resemble it or the query, or where the query "
        "is tagged `interference`."
    )
    return Part(
        _("By distance and interference"),
        notes=(note,),
        pictures=tuple(pictures),
        tables=tables(card, columns, _stretches),
        folded=True,
    )


def _notes(card: Card) -> Iterator[str]:
    undecided = []
    for name, decay in _decays(card.versions).items():
        report = card.versions[name].steps.get("retrieval")
        if report and report.state != "done":
            yield _("{version}: its searches are stale, so nothing is concluded.", version=name)
        elif decay.findings:
            yield sentences(_sentence(name, finding) for finding in decay.findings)
        else:
            undecided.append(name)
    if undecided:
        yield _(
            "{versions}: the intervals show no loss to distance or to interference. That does not "
            "rule one out.",
            versions=series(undecided),
        )


def _sentence(version: str, found: DecayFinding) -> str:
    figures = {"better": spanned(_RECALL, found.better), "worse": spanned(_RECALL, found.worse)}
    if found.by == "store":
        return _(
            "{version} forgets: its store holds {better} of the facts from the last {turns:,} "
            "turns, and {worse} of older ones.",
            version=version,
            turns=found.turns,
            **figures,
        )
    if found.by == "distance":
        return _(
            "{version} forgets, unless this suite's older facts are simply harder: with no "
            "interference it returns {better} of the essential facts from the last {turns:,} "
            "turns, and {worse} of older ones.",
            version=version,
            turns=found.turns,
            **figures,
        )
    return _(
        "In {version} facts are crowded out: at like distances it returns {better} of those with "
        "no interference, and {worse} of those with it.",
        version=version,
        **figures,
    )


def _fates(version: VersionCard, data: Breakdowns) -> Iterator[Entry]:
    for fate, found in data.decay.fates.items() if data.decay else ():
        section = _("The facts that queries need")
        yield Entry(section, translate(_FATES[fate]), cell(_RECALL, version, found))


def _stretches(version: VersionCard, data: Breakdowns) -> Iterator[Entry]:
    curve = data.decay.curve if data.decay else ()
    for title, of in {N_("Found by the search"): lambda stretch: stretch.recall, **_SERIES}.items():
        figures = [(stretch, found) for stretch in curve if (found := of(stretch))]
        # Why a store cannot be seen is said once, in the table above.
        if any(found.value is not None or found.errors for _stretch, found in figures):
            for stretch, found in figures:
                yield Entry(translate(title), _label(stretch), cell(_RECALL, version, found))


def _label(stretch: Stretch) -> str:
    turns = _("{first:,}–{last:,} turns back", first=stretch.from_turns, last=stretch.to_turns)
    return wording.noted(turns, _("median {days:,.1f} days", days=stretch.median_days))


def _decays(versions: layout.Versions) -> dict[str, Decay]:
    return {
        name: version.breakdowns.decay
        for name, version in versions.items()
        if version.breakdowns and version.breakdowns.decay
    }


def _named(name: str, version: VersionCard) -> str:
    return wording.noted(name, series(layout.caveats(_RECALL, version)))


def _curve(name: str, decay: Decay, of: Callable[[Stretch], Portion | None]) -> Curve:
    points = ((stretch.to_turns, of(stretch)) for stretch in decay.curve)
    return Curve(name, tuple((x, found) for x, found in points if found and found.n))


def _plot(
    title: str, curves: Sequence[Curve], stretches: Sequence[Stretch], caption: str = ""
) -> Plot:
    ends = sorted({stretch.to_turns for stretch in stretches})
    # A label needs about a ninth of the axis.
    room, ticks = math.log(ends[-1] / ends[0]) / 9, ends[:1]
    for end in ends[1:]:
        ticks += [end] * (math.log(end / ticks[-1]) >= room)
    return Plot(
        title=title,
        metric=_RECALL,
        x_label=_("Turns back, up to"),
        curves=tuple(curve for curve in curves if curve.points),
        caption=caption,
        x_ticks=tuple((end, f"{end:,}") for end in ticks),
        log_x=True,
    )
