"""The flags of the retrieval step and of the tasks. See `flags` for how one is raised."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from memcheckup.assets.health_card.diagnosis.flags import (
    FALSE_ACCEPTS,
    JUDGE_ERROR,
    FlagRule,
    RaisedFlag,
    share,
)
from memcheckup.assets.offline import failing_cases as cases
from memcheckup.assets.offline.evidence import (
    Evidence,
    Row,
    is_retired,
    is_surely_stale,
    layer_of_task,
)
from memcheckup.display import wording
from memcheckup.lang import N_, join
from memcheckup.metrics import ranking
from memcheckup.metrics.catalog import METRICS
from memcheckup.steps import Layer, Step

_REMEDY_OF_CAUSE = {
    "never stored": METRICS["retention"].remedy,
    "stored but not retrieved": METRICS["recall_at_k"].remedy,
    "not retrieved": METRICS["recall_at_k"].remedy,
    "an outdated fact won": METRICS["stale_rate"].remedy,
    "retrieved but not used": N_(
        "Put the memories next to the task, and tell the agent to use them."
    ),
    "used but still wrong": N_(
        "The agent fails with the gold facts too: check that it reads its memories and "
        "does not decline, or use a stronger model."
    ),
    "retrieved but still wrong": N_(
        "The agent had what it needed: check its prompt and reasoning."
    ),
    "not looked up": N_(
        "Tell the agent to search its memory before it decides, or inject the memory."
    ),
}
_STAND_IN_ERROR = 0.25
_SWOLLEN = 3
"""A result this many times as long as the memory behind it is mostly filler."""

_PADDING = FlagRule(
    "padding",
    "retrieval",
    N_("Padding"),
    N_("{share:.0%} of results are filler, or repeat another result"),
    N_("Return only stored memories, each once, even if fewer than K remain."),
)
_ORDER = FlagRule(
    "poor_order",
    "retrieval",
    N_("Poor order"),
    N_("{share:.0%} of NDCG is lost to the order of the results alone"),
    METRICS["mrr"].remedy,
)
_AGAINST_SCORES = FlagRule(
    "order_against_scores",
    "retrieval",
    N_("Order against scores"),
    N_("{share:.0%} of searches would rank better in the order of the system's own scores"),
    N_("Sort the results by their scores, best first."),
)
_RETIRED_FIRST = FlagRule(
    "retired_first",
    "retrieval",
    N_("Old facts first"),
    N_("{share:.0%} of searches for a changed fact rank a retired memory above the current one"),
    METRICS["freshness"].remedy,
)
_LEAKS = FlagRule(
    "leaks",
    "retrieval",
    N_("Leaks"),
    N_("{share:.0%} of tasks were given another user's memory"),
    METRICS["leak_rate"].remedy,
)
_WRONG_STORE = FlagRule(
    "wrong_store",
    "write",
    N_("Wrong store"),
    N_(
        "{share:.0%} of tasks need a fact that is not stored, or were given an outdated one that is"
    ),
    join((METRICS["retention"].remedy, METRICS["consistency"].remedy)),
)
_WRONG_CONTEXT = FlagRule(
    "wrong_context",
    "retrieval",
    N_("Wrong context"),
    N_("{share:.0%} of tasks lacked a stored fact, or were given a retired one as true"),
    join((METRICS["recall_at_k"].remedy, METRICS["stale_rate"].remedy)),
)
_NO_LOOK_UP = FlagRule(
    "no_look_up",
    "agent",
    N_("No look-up"),
    N_("{share:.0%} of tasks that need memory were decided without consulting it"),
    _REMEDY_OF_CAUSE["not looked up"],
    FALSE_ACCEPTS,
)


def of_retrieval(evidence: Evidence) -> Iterator[RaisedFlag]:
    queries = evidence.queries
    answerable = [query for query in queries if query["needs"] and evidence.is_settled(query)]
    yield from _PADDING.over(
        queries,
        lambda query: _filler(evidence, query),
        lambda query: cases.of_query(query, N_("Its results are padded.")),
        out_of=lambda query: len(query["results"]),
    )
    yield from _RETIRED_FIRST.over(
        [query for query in queries if query["about_change"]],
        _retired_first,
        lambda query: cases.of_query(query, N_("A retired memory ranks above the current one.")),
    )
    found = list(_ORDER.over(answerable, _lost_to_order, cases.of_query))
    scored = [q for q in answerable if all(hit["score"] is not None for hit in q["results"])]
    # A reranker that keeps the first scores disagrees with them too, but to better effect.
    if not found and sum(map(_gain_by_scores, scored)) > 0:
        found += _AGAINST_SCORES.over(scored, lambda q: _gain_by_scores(q) > 0, cases.of_query)
    yield from found


def of_tasks(evidence: Evidence, covers: Collection[Step], stand_in: bool) -> Iterator[RaisedFlag]:
    """A step that is not covered has no line to fail, so the tasks' own searches stand in."""
    tasks = evidence.tasks
    leaky = list(filter(_leaky, evidence.all_tasks))
    if leaky and not any(query["leak"] for query in evidence.queries if "retrieval" in covers):
        shown = [cases.of_task(task, N_("It was given another user's memory.")) for task in leaky]
        yield _LEAKS.raised(share(evidence.all_tasks, _leaky), shown)
    if "write" not in covers:
        yield from _WRONG_STORE.over(
            tasks,
            lambda t: t["stored"] is False or (_stale(t) and t["store_right"] is False),
            lambda task: cases.of_task(task, N_("The store is wrong for it.")),
        )
    if "retrieval" not in covers:
        yield from _WRONG_CONTEXT.over(
            [task for task in tasks if task["consulted"] is not False],
            lambda t: t["store_right"] is not False and (t["in_prompt"] is False or _stale(t)),
            lambda task: cases.of_task(task, N_("Its search went wrong.")),
        )
    yield from _NO_LOOK_UP.over(
        [task for task in tasks if task["consulted"] is not None],
        lambda task: not task["consulted"],
        lambda task: cases.of_task(task, cases.cause_sentence(N_("not looked up"))),
    )
    yield from _cost(tasks, "write", JUDGE_ERROR)
    yield from _cost(tasks, "retrieval", JUDGE_ERROR)
    yield from _cost(tasks, "agent", _STAND_IN_ERROR if stand_in else JUDGE_ERROR)


def remedies(tasks: Sequence[Row], layer: Layer) -> list[str]:
    """For the causes of the tasks that the layer lost, the most common first."""
    causes = Counter(task["cause"] for task in tasks if layer_of_task(task) == layer)
    own = {"an outdated fact won": METRICS["consistency"].remedy} if layer == "write" else {}
    return [(_REMEDY_OF_CAUSE | own)[cause] for cause, _ in causes.most_common()]


def _cost(tasks: Sequence[Row], layer: Layer, tolerance: float) -> Iterator[RaisedFlag]:
    claim = N_(
        "{share:.0%} of tasks that need memory fail because of {layer}",
        share=0,
        layer=wording.LAYERS[layer],
    )
    remedy = next(iter(remedies(tasks, layer)), "")
    check = FlagRule(f"{layer}_cost", layer, N_("Lost tasks"), claim, remedy, tolerance)
    return check.over(tasks, lambda task: layer_of_task(task) == layer, cases.of_task)


def _leaky(task: Row) -> bool:
    return any(hit["leaked_from"] for hit in task["results"])


def _stale(task: Row) -> bool:
    return any(is_surely_stale(task, hit) for hit in task["results"])


def _may_state(hit: Row) -> set[str]:
    return {*hit["states"], *hit.get("unsure", ())}


def _filler(evidence: Evidence, query: Row) -> int:
    """Another stored memory is a best match, however poor. Junk that is stored is the write
    layer's, and so are two stored memories that say the same."""
    user, count, texts = query["user"], 0, set()
    for hit, fault in zip(query["results"], evidence.store_faults(query), strict=True):
        memory = evidence.original(user, hit)
        swollen = memory and len(hit["text"]) > _SWOLLEN * len(memory["text"])
        made_up = query["complete_gold"] and not (memory or _may_state(hit) or is_retired(hit))
        repeated = hit["text"] in texts and not (memory and evidence.copies(user, memory) > 1)
        count += bool(not fault and not hit["leaked_from"] and (swollen or made_up or repeated))
        texts.add(hit["text"])
    return count


def _retired_first(query: Row) -> bool:
    needs = set(query["needs"])
    current = {hit["id"] for hit in query["results"] if needs & _may_state(hit)}
    seen: set[str] = set()
    for hit in query["results"]:
        replaced = hit["superseded_by"] in current - seen
        if is_retired(hit) and (replaced or not seen & current):
            return True
        seen.add(hit["id"])
    return False


def _ndcg(query: Row, hits: Sequence[Row]) -> float:
    grades = dict(zip(query["needs"], query["grades"], strict=True))
    covers = ranking.by_rank((hit["states"], hit.get("parts")) for hit in hits)
    return ranking.score(covers, grades, query["k"]).ndcg


def _lost_to_order(query: Row) -> float:
    grades = dict(zip(query["needs"], query["grades"], strict=True))
    left, best = list(query["results"]), []
    while left:
        best.append(max(left, key=lambda hit: sum(grades.get(f, 0) for f in hit["states"])))
        left.remove(best[-1])
        grades = {fact: grade for fact, grade in grades.items() if fact not in best[-1]["states"]}
    return max(0.0, _ndcg(query, best) - float(query["ndcg"]))


def _gain_by_scores(query: Row) -> float:
    by_score = sorted(query["results"], key=lambda hit: -hit["score"])
    return round(_ndcg(query, by_score) - float(query["ndcg"]), 9)
