"""The versions on a card, compared."""

from collections.abc import Mapping
from functools import cache

import polars as pl

from memcheckup.assets.health_card.compare import scores as scoring
from memcheckup.assets.health_card.compare.scores import AXES
from memcheckup.assets.project import Project
from memcheckup.resources.store import storage
from memcheckup.schema.card import VersionCard
from memcheckup.schema.figure import too_few
from memcheckup.schema.leaderboard import Absence, Leaderboard, VersionScore
from memcheckup.settings.compare import PRESETS
from memcheckup.steps import OFFLINE_STEPS

Cards = Mapping[str, VersionCard]


def read(project: Project, cards: Cards) -> Leaderboard | None:
    if len(cards) < 2:
        return None
    ranked, absent = _comparable(cards)
    if len(ranked) < 2:
        return Leaderboard(versions_left_out=absent)
    lacking = {axis: tuple(n for n, c in ranked.items() if not _has(c, axis)) for axis in AXES}
    asked = project.settings.compare.by_axis
    total = sum(weight for axis, weight in asked.items() if not lacking[axis])
    weights = {axis: asked[axis] / (total or 1) for axis in AXES if not lacking[axis]}
    found = {name: _unscored(card, weights) for name, card in ranked.items()}
    if counted := {axis: weight for axis, weight in weights.items() if weight}:
        found = _scored(found, _cases(project, ranked, counted), counted)
    name, top = next(iter(found.items()))
    won = len(top.beats) == len(found) - 1 and top.verdict != "fail" and not top.failed
    return Leaderboard(
        versions=found,
        winner=name if won else None,
        preset=next((preset for preset, its in PRESETS.items() if its == asked), None),
        weights=weights,
        axes_left_out={axis: names for axis, names in lacking.items() if names},
        versions_left_out=absent,
    )


def _comparable(cards: Cards) -> tuple[Cards, dict[str, Absence]]:
    """The largest set of current versions on one basis, or the latest of two such."""
    absent: dict[str, Absence] = {}
    groups: dict[str, dict[str, VersionCard]] = {}
    for name, card in cards.items():
        states = {report.state for step, report in card.steps.items() if step in OFFLINE_STEPS}
        if states - {"done"}:
            absent[name] = "unfinished" if "unfinished" in states else "stale"
        elif not states or card.basis is None:
            absent[name] = "not run"
        else:
            groups.setdefault(card.basis.id, {})[name] = card
    ranked = max(
        groups.values(),
        key=lambda group: (
            len(group),
            max(r.time for c in group.values() for r in c.steps.values()),
        ),
        default={},
    )
    return ranked, {name: absent.get(name, "unlike") for name in cards if name not in ranked}


def _has(card: VersionCard, axis: str) -> bool:
    reading = card.metrics.get(AXES[axis].metric.id)
    return reading is not None and reading.value is not None


def _unscored(card: VersionCard, weights: Mapping[str, float]) -> VersionScore:
    readings = {axis: card.metrics[AXES[axis].metric.id] for axis in weights}
    # A small n is in the intervals already. Errors and a judge that failed are not.
    doubts = [
        doubt
        for axis, reading in readings.items()
        for doubt in reading.doubts
        if weights[axis] and doubt not in too_few(reading.n)
    ]
    failed = [
        name
        for name, it in card.metrics.items()
        if it.status == "fail" and not (it.line and it.line.warning)
    ]
    return VersionScore(
        verdict=card.verdict,
        failed=tuple(sorted(failed, key=lambda name: name != "leak_rate")),
        axes={axis: AXES[axis].estimate(reading) for axis, reading in readings.items()},
        doubts=tuple(dict.fromkeys(doubts)),
    )


def _cases(
    project: Project, cards: Cards, weights: Mapping[str, float]
) -> dict[str, dict[str, pl.DataFrame]]:
    """Read from the very results that the cards show."""

    @cache
    def table(folder: str, name: str) -> pl.LazyFrame:
        return storage.read_table(project.store.root / folder / f"{name}.parquet").lazy()

    def cases(card: VersionCard, axis: str) -> pl.DataFrame:
        metric = AXES[axis].metric
        return AXES[axis].cases(table(card.steps[metric.step].rows, metric.measure.table)).collect()

    return {name: {axis: cases(card, axis) for axis in weights} for name, card in cards.items()}


def _scored(
    found: Mapping[str, VersionScore],
    cases: Mapping[str, Mapping[str, pl.DataFrame]],
    weights: Mapping[str, float],
) -> dict[str, VersionScore]:
    users = {
        name: len({c for rows in cases[name].values() for c in rows["cluster"]}) for name in found
    }
    scores = {name: scoring.score(it.axes, weights, users[name]) for name, it in found.items()}
    order = sorted(found, key=lambda name: -(scores[name].value or 0))
    leads = scoring.leads({name: scores[name].value or 0 for name in order}, cases, weights)

    def clear(one: str, other: str) -> bool:
        lead = leads.get((one, other))
        return lead is not None and lead.clear and not (found[one].doubts or found[other].doubts)

    return {
        name: found[name].model_copy(
            update={
                "score": scores[name],
                "rank": None if found[name].doubts else 1 + sum(clear(o, name) for o in order),
                "behind": None if name == order[0] else leads[order[0], name].gap,
                "beats": tuple(other for other in order if clear(name, other)),
            }
        )
        for name in order
    }
