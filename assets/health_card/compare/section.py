"""The card's section that compares the versions."""

from collections.abc import Iterator
from dataclasses import replace

from memcheckup.assets.health_card.compare.scores import AXES, BEST, WORST
from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table
from memcheckup.display.panel import MOST_CURVES, Curve, Panel, Part, Plot, Radar
from memcheckup.display.wording import MARKS
from memcheckup.lang import N_, _, sentences, series, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import Card
from memcheckup.schema.leaderboard import Leaderboard, VersionScore

_SCORE = METRICS["ndcg_at_k"]
"""Any metric that runs from 0 to 1 with no unit."""
_LINES_NAMED = 3
_ABSENT = {
    "not run": N_("Not ranked, for want of offline results: {versions}."),
    "stale": N_("Not ranked, as their results are stale: {versions}."),
    "unfinished": N_("Not ranked, as their last run has not finished: {versions}."),
    "unlike": N_("Not ranked, as their suite, settings, judges or agent differ: {versions}."),
}
_PRESETS = {
    "equal": N_("Equal weights"),
    "support": N_("Weights for a support product"),
    "knowledge": N_("Weights for a knowledge product"),
    "companion": N_("Weights for a companion product"),
}


def panel(card: Card, columns: int) -> Panel:
    found = card.comparison or Leaderboard()
    return Panel(
        id="comparison",
        title=_("Versions compared"),
        intro=_("A weighted score for choosing among versions. It never changes a verdict."),
        parts=_parts(card, found, columns) if found.versions else (),
        empty=sentences(
            [_("It needs two versions with current results on the same suite."), *_absent(found)]
        ),
    )


def _parts(card: Card, found: Leaderboard, columns: int) -> tuple[Part, ...]:
    scored = any(it.score for it in found.versions.values())
    notes = [sentences(_outcome(found))]
    if scored:
        shares = (f"{_axis(axis)} {weight:.0%}" for axis, weight in found.weights.items() if weight)
        whose = translate(_PRESETS.get(found.preset or "", N_("Your weights")))
        notes.append(wording.sentence(wording.headed(whose, series(shares))))
    notes += filter(None, [sentences([*_left_out(found), *_absent(found)])])
    key = _(
        "Speed and economy score 1 at {best} ms or tokens and 0 at {worst:,}, on a log scale. A "
        "rank is 1 more than the number of versions shown to be ahead, allowing for the number of "
        "pairs, so versions that cannot be told apart share one.",
        best=BEST,
        worst=WORST,
    )
    figures = tuple(
        _figures(card, found, chunk) for chunk in layout.chunks([*found.weights], columns)
    )
    return (
        Part(notes=tuple(notes), tables=(_ranking(card, found),) if scored else ()),
        Part(pictures=tuple(_pictures(card, found))),
        Part(_("The figures behind the score"), (key,), tables=figures, folded=True),
    )


def _outcome(found: Leaderboard) -> Iterator[str]:
    name, top = next(iter(found.versions.items()))
    if top.score is None:
        yield _("There is no score, as no axis with a weight was measured for every version.")
        return
    if rivals := [other for other in found.versions if other not in (name, *top.beats)]:
        yield _(
            "No clear winner: {version} has the highest score, but is not shown to be ahead of "
            "{others}.",
            version=name,
            others=wording.listed(rivals),
        )
    else:
        yield _("{version} is shown to have the highest score.", version=name)
    if _failed(top):
        yield _("{version} fails its checkup, whatever its score.", version=name)


def _left_out(found: Leaderboard) -> Iterator[str]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for axis, names in found.axes_left_out.items():
        groups.setdefault(names, []).append(_axis(axis))
    for names, axes in groups.items():
        yield _(
            "Left out for every version, as not measured for {versions}: {axes}.",
            versions=wording.listed(names),
            axes=series(axes),
        )


def _absent(found: Leaderboard) -> Iterator[str]:
    for why, text in _ABSENT.items():
        if names := [name for name, it in found.versions_left_out.items() if it == why]:
            yield _(text, versions=series(names))


def _failed(standing: VersionScore) -> bool:
    return standing.verdict == "fail" or bool(standing.failed)


def _ranking(card: Card, found: Leaderboard) -> Table:
    rows = []
    for name, it in found.versions.items():
        assert it.score is not None
        lines = [layout.label(METRICS[each], card.versions[name]) for each in it.failed]
        more = len(lines) - _LINES_NAMED
        named = [*lines[:_LINES_NAMED], *([_("{n:,} more", n=more)] if more > 0 else [])]
        shared = sum(other.rank == it.rank for other in found.versions.values()) > 1
        rank = Cell(
            str(it.rank or "–"),
            mark=MARKS["fail" if _failed(it) else it.verdict],
            aside=_("tied") if shared and it.rank else "",
            details=(series(named),) if named else (),
            reason=sentences(map(translate, it.doubts)),
        )
        score = replace(layout.estimate_cell(_SCORE, it.score), bar=it.score.value)
        behind = layout.estimate_cell(_SCORE, it.behind) if it.behind else Cell("–")
        rows.append(Row(name, (rank, score, behind)))
    headings = (_("Rank and verdict"), _("Score"), _("Behind the highest"))
    return Table("", headings, (Section("", tuple(rows)),), _("Version"), lines=False)


def _figures(card: Card, found: Leaderboard, axes: list[str]) -> Table:
    def cell(name: str, axis: str) -> Cell:
        metric = AXES[axis].metric
        shown = layout.cell(metric, card.versions[name].metrics[metric.id])
        scaled = found.versions[name].axes[axis].value or 0
        return replace(shown, reason="", bar=scaled, details=(_("scores {x:.2f}", x=scaled),))

    first = card.versions[next(iter(found.versions))]
    headings = [wording.headed(_axis(a), layout.label(AXES[a].metric, first)) for a in axes]
    rows = [Row(n, tuple(cell(n, axis) for axis in axes)) for n in found.versions]
    return Table("", tuple(headings), (Section("", tuple(rows)),), _("Version"), lines=False)


def _pictures(card: Card, found: Leaderboard) -> Iterator[Plot | Radar]:
    highest = list(found.versions)[:MOST_CURVES]
    # In the card's order, so that a version keeps its colour under any weights.
    names = [name for name in card.versions if name in highest]
    cut = _("The first {n} versions.", n=len(names)) if len(names) < len(found.versions) else ""
    if len(found.weights) > 2:
        shapes = [(n, tuple(it.value for it in found.versions[n].axes.values())) for n in names]
        yield Radar(
            title=_("Strengths"),
            axes=tuple(map(_axis, found.weights)),
            shapes=tuple(shapes),
            caption=sentences([_("Fixed scales. Further out is better."), cut]),
        )
    quality = next(
        (AXES[axis].metric for axis in ("tasks", "recall") if axis in found.weights), None
    )
    titles = {"economy": _("Quality against tokens"), "speed": _("Quality against latency")}
    labels = {"economy": _("Tokens of context"), "speed": _("Latency P95, ms")}
    for axis in (axis for axis in titles if axis in found.weights):
        if quality is None:
            return
        readings = [card.versions[name].metrics for name in names]
        # A log scale has no place for a context of no tokens.
        costs = [max(1.0, it[AXES[axis].metric.id].value or 0) for it in readings]
        caption = _(
            "{metric}. Up and to the left is better.",
            metric=layout.label(quality, card.versions[names[0]]),
        )
        floor = _("Under 1 is drawn as 1.") if min(costs) == 1 else ""
        yield Plot(
            title=titles[axis],
            metric=quality,
            x_label=labels[axis],
            curves=tuple(
                Curve(name, ((cost, it[quality.id]),))
                for name, cost, it in zip(names, costs, readings, strict=True)
            ),
            caption=sentences([caption, floor, cut]),
            log_x=True,
            joined=False,
        )


def _axis(axis: str) -> str:
    return translate(AXES[axis].label)
