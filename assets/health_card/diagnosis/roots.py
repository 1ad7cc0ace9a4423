"""Tracing a failed line to the layer whose fault it is, case by case.

A search cannot return what was never stored, and it is not wrong to return what the store holds
as true. So a retrieval line may fail for a fault of the store, and a task line for either.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import mode

from memcheckup.assets.health_card.diagnosis import flags, flags_search
from memcheckup.assets.offline import causes
from memcheckup.assets.offline import failing_cases as cases
from memcheckup.assets.offline.evidence import (
    Evidence,
    Row,
    StoreFault,
    case_of,
    layer_of_task,
    states_nothing,
    surely,
    ways,
)
from memcheckup.display import wording
from memcheckup.lang import N_
from memcheckup.metrics import ranking
from memcheckup.metrics.catalog import METRICS, OFFLINE
from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.own_functions import OwnMeasure
from memcheckup.schema.card import FailingCase
from memcheckup.steps import OFFLINE_STEPS, Layer, Step

_TRACED_AS = {metric.id: metric.traced_as for metric in OFFLINE if metric.traced_as}
_MISSES = {metric.id: metric.fails for metric in OFFLINE if metric.fails}
_LAYERS: tuple[Layer, ...] = ("write", "retrieval", "agent")
_LOOK_INSIDE = N_("Check what the agent retrieves for these tasks, and what reaches its prompt.")
SETTLE = N_("Label the unsure cases with `memcheckup review`.")
_BECAUSE: dict[StoreFault, str] = {
    "retention": N_("the needed facts are not stored"),
    "consistency": N_("outdated facts are still active in the store"),
    "duplicate_rate": N_("duplicates in the store crowd the results"),
    "store_precision": N_("junk in the store crowds the results"),
}


@dataclass(frozen=True)
class RootCause:
    layer: Layer | None
    """None where the judge is unsure of most of the cases that would show it."""
    remedies: Sequence[str]
    cases: Sequence[FailingCase] = ()
    because: str = ""
    """Given where the layer is not the metric's own."""
    traced: bool = True
    """False where the cases do not show the layer, so that other failures must decide."""


_UNSURE = RootCause(None, [SETTLE], traced=False)


@dataclass(frozen=True)
class _Loss:
    """Part of what one search lost. With no fault of the store, it is the search's own."""

    search: Row
    size: float
    fault: StoreFault | None


def root(name: str, evidence: Evidence, least_gain: float = 0) -> RootCause:
    found = _root(name, evidence, least_gain)
    return replace(found, remedies=fitted(found.remedies, evidence, METRICS[name].step))


def fitted(remedies: Sequence[str], evidence: Evidence, step: Step) -> list[str]:
    """To extract more does not bring back a fact that was wrongly retired or garbled. So that
    remedy gives way to those for the causes of the facts that this step lacked."""
    if causes.NOT_STORED.remedy not in remedies:
        return list(remedies)
    if step == "write":
        lost = [case_of(fact) for fact in evidence.facts if not fact["held_by"]]
    else:
        searches = evidence.queries if step == "retrieval" else evidence.failed_tasks
        lost = [(s["user"], fact) for s in searches for fact in sorted(evidence.unstored(s) or ())]
    losses = causes.Losses(evidence.memories)
    own = causes.remedies(losses.of(*fact).cause for fact in lost) or [causes.NOT_STORED.remedy]
    return [each for it in remedies for each in (own if it == causes.NOT_STORED.remedy else [it])]


def _root(name: str, evidence: Evidence, least_gain: float) -> RootCause:
    metric = METRICS[name]
    if name == "unsupported_rate":
        false = [memory for memory in evidence.active if memory.get("supported") is False]
        sure = [*filter(causes.is_surely_unsupported, false)] or false
        remedies = causes.remedies(map(causes.of_unsupported, sure)) or [metric.remedy]
        return RootCause("write", remedies, [*map(cases.of_unsupported, sure)])
    own = RootCause(metric.layer, [metric.remedy], _own_cases(name, evidence))
    if _TRACED_AS.get(name) == "ranking":
        answerable = [query for query in evidence.queries if query["needs"]]
        empty = [query for query in answerable if not query["results"]]
        missed = empty if name == "hit_rate" else [q for q in answerable if q["ndcg"] < 1]
        if 2 * sum(map(evidence.is_settled, missed)) < len(missed):
            return _UNSURE
        return _store(_ranking_losses(evidence, missed)) or own
    if _TRACED_AS.get(name) == "outdated":
        return _store(_outdated_losses(evidence, name)) or own
    if name == "consistency":
        return _new_values_lost(evidence) or own
    return (_tasks(evidence, least_gain) if _TRACED_AS.get(name) == "tasks" else None) or own


def may_be_a_store_fault(name: str) -> bool:
    return name in _TRACED_AS


def _store(losses: Iterable[_Loss]) -> RootCause | None:
    """The store's main fault, if the store caused most of the loss."""
    sizes: dict[StoreFault | None, float] = defaultdict(float)
    ordered = sorted(losses, key=lambda loss: -loss.size)
    for loss in ordered:
        sizes[loss.fault] += loss.size
    own = sizes.pop(None, 0)
    fault = max(sizes, key=sizes.__getitem__, default=None)
    if fault is None or sum(sizes.values()) <= own:
        return None
    problem = cases.cause_sentence(_BECAUSE[fault])
    shown = [cases.of_search(loss.search, problem) for loss in ordered if loss.fault == fault]
    return RootCause("write", [METRICS[fault].remedy], shown, _BECAUSE[fault])


def _ranking_losses(evidence: Evidence, searches: Sequence[Row]) -> Iterable[_Loss]:
    """Each search is scored again as if the store were sound. What it still loses is its own."""
    # A little junk is the judge's error, and a sound ranking puts it last.
    excused = () if any(flags.junk(evidence.active)) else ("store_precision",)
    for search in filter(evidence.is_settled, searches):
        # A task's facts have no grades, and its results no K.
        weights = search.get("grades") or [1] * len(search["needs"])
        grades = {fact: n for fact, n in zip(search["needs"], weights, strict=True) if n}
        results = [(hit["states"], hit.get("parts")) for hit in search["results"]]
        covers = ranking.by_rank(results)
        k = search.get("k") or max(len(covers), len(grades))
        lost = 1 - ranking.score(covers, grades, k).ndcg
        if lost < 1e-9 or (unstored := evidence.unstored(search)) is None:
            continue
        faults = [None if f in excused else f for f in evidence.store_faults(search)]
        kept = ranking.by_rank(it for it, fault in zip(results, faults, strict=True) if not fault)
        stored = {fact: grade for fact, grade in grades.items() if fact not in unstored}
        absent = [[fact] for fact in stored if not any(fact in states for states in kept)]
        freed = kept + absent[: len(covers) - len(kept)]
        own = min(lost, 1 - ranking.score(freed, stored, k).ndcg) if stored else 0
        yield _Loss(search, own, None)
        if lost - own > 1e-9:
            yield _Loss(search, lost - own, "retention" if unstored else mode(filter(None, faults)))


def _outdated_losses(evidence: Evidence, name: str) -> Iterable[_Loss]:
    for query in filter(surely(_MISSES[name]), evidence.queries):
        kept = [evidence.keeps_old(query, hit) for hit in query["results"] if hit["stale"]]
        if not kept:
            yield from _ranking_losses(evidence, [query] if query["needs"] else [])
        elif None not in kept:
            yield _Loss(query, 1, "consistency" if any(kept) else None)


def _new_values_lost(evidence: Evidence) -> RootCause | None:
    lost = list(filter(surely(lambda row: not row["new_held"]), evidence.changes))
    if len(lost) <= sum(map(_serves_old, evidence.changes)):
        return None
    return RootCause("write", [METRICS["retention"].remedy], [*map(cases.of_change, lost)])


def _tasks(evidence: Evidence, least_gain: float) -> RootCause | None:
    """The layer that lost most tasks, of those whose repair could meet the line."""
    failed = evidence.failed_tasks
    gains = [
        max(way["oracle"]["right"] - way["baseline"]["right"] for way in ways(task))
        for task in evidence.tasks
        if task["oracle"] and task["baseline"]
    ]
    if gains and round(sum(gains) / len(gains), 12) < least_gain:
        too_hard = surely(lambda task: task["oracle"] and not task["oracle"]["right"])
        beyond = list(filter(too_hard, evidence.tasks))
        if not beyond:
            return RootCause("agent", [METRICS["baseline_success"].remedy])
        remedies = flags_search.remedies(failed, "agent") or [METRICS["oracle_success"].remedy]
        shown = [cases.of_task(task) for task in beyond if not task["memory"]["right"]]
        return RootCause("agent", remedies, shown, N_("even the gold facts gain too little"))
    if len(evidence.unsure_tasks) > len(failed):
        return _UNSURE
    # Tasks that fail with the gold facts too are lost to any memory, so they did not fail the line.
    winnable = [task for task in failed if not task["oracle"] or task["oracle"]["right"]]
    lost = Counter(map(layer_of_task, winnable or failed))
    if not lost:
        return None
    layer = max(_LAYERS, key=lost.__getitem__)
    if lost[None] > lost[layer]:
        unseen = [cases.of_task(task) for task in failed if not task["cause"]]
        because = N_("the agent's own search or reasoning goes wrong, and neither can be seen")
        return RootCause("agent", [_LOOK_INSIDE], unseen, because, traced=False)
    theirs = [task for task in failed if layer_of_task(task) == layer]
    if layer == "retrieval" and (crowded := _store(_ranking_losses(evidence, theirs))):
        return crowded
    because = N_("{layer} loses the most tasks", layer=wording.LAYERS[layer])
    remedies, shown = flags_search.remedies(failed, layer), [*map(cases.of_task, theirs)]
    return RootCause(layer, remedies, shown, "" if layer == "agent" else because)


_serves_old = surely(lambda change: change["old_served"] or change.get("new_served") is False)


def _worst_values(metric: Metric, measure: OwnMeasure, evidence: Evidence) -> list[FailingCase]:
    """The cases of a team's own metric that are no better than its mean, worst first."""
    if metric.step not in evidence.steps:
        return []
    value = measure.score * (1 if metric.better == "higher" else -1)
    rows = measure.scored(evidence.steps[metric.step]).filter(value <= value.mean())
    show = cases.of_memory if metric.step == "write" else cases.of_search
    label = wording.label_message(metric, None)
    return [
        show(row, N_("{metric} is {value:g}.", metric=label, value=row["own_value"]))
        for row in rows.sort(value, maintain_order=True).iter_rows(named=True)
    ]


def _own_cases(name: str, evidence: Evidence) -> list[FailingCase]:
    if METRICS[name].step not in OFFLINE_STEPS:
        return []  # The suite's cases show nothing of a soak or a canary.
    if isinstance(measure := getattr(METRICS[name], "measure", None), OwnMeasure):
        return _worst_values(METRICS[name], measure, evidence)
    if name in _MISSES:
        return [*map(cases.of_query, filter(surely(_MISSES[name]), evidence.queries))]
    if _TRACED_AS.get(name) == "ranking":
        missed = filter(
            surely(lambda query: query["needs"] and query["ndcg"] < 1), evidence.queries
        )
        return [cases.of_query(query) for query in sorted(missed, key=lambda q: q["ndcg"])]
    if METRICS[name].unit == "ms" and METRICS[name].step == "retrieval":
        timed = [query for query in evidence.queries if query["latency_ms"] is not None]
        timed.sort(key=lambda query: -query["latency_ms"])
        return [
            cases.of_query(q, N_("The search took {time:,.0f} ms.", time=q["latency_ms"]))
            for q in timed
        ]
    if name == "retention":
        lost = filter(surely(lambda fact: not fact["held_by"]), evidence.facts)
        losses = causes.Losses(evidence.memories)
        return [cases.of_lost_fact(fact, losses) for fact in lost]
    if name == "secret_count":
        return [cases.of_secret(memory) for memory in evidence.active if memory.get("secrets")]
    if name in ("consistency", "retirement_rate"):
        return [*map(cases.of_change, filter(_serves_old, evidence.changes))]
    if name in ("normalization_rate", "duplicate_rate"):
        held = sorted(evidence.facts, key=lambda fact: -len(fact["held_by"]))
        return [
            cases.of_fact(fact, N_("{n} active memories state this fact.", n=count))
            for fact in held
            if (count := min(len(way["held_by"]) for way in ways(fact))) > 1
        ]
    if name == "store_precision":
        junk = filter(surely(states_nothing), evidence.active)
        return [cases.of_memory(memory, N_("It states no gold fact.")) for memory in junk]
    return [*map(cases.of_task, evidence.failed_tasks)] if METRICS[name].step == "tasks" else []
