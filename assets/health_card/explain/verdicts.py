"""How one case ended. A fault is traced to its layer by the card's own rules."""

from collections import Counter
from collections.abc import Callable, Sequence

from memcheckup.assets.health_card.diagnosis import flags_search, roots
from memcheckup.assets.health_card.explain.story import Ending, Kind
from memcheckup.assets.offline import failing_cases as cases
from memcheckup.assets.offline.evidence import (
    Evidence,
    Row,
    is_unsure,
    is_unsure_task,
    layer_of_task,
    states_nothing,
)
from memcheckup.display import wording
from memcheckup.metrics.catalog import METRICS


def ending(kind: Kind, rows: Sequence[Row], evidence: Evidence) -> Ending:
    """`evidence` has only this case in its own table, beside what is known of the store."""
    scored = [row for row in rows if not (row["error"] or row["hidden"])]
    if not scored:
        if error := next((row["error"] for row in rows if row["error"]), None):
            return Ending(verdict="error", reason=wording.sentence(error))
        return Ending(verdict="not_measured", reason=wording.sentence(rows[0]["hidden"]))
    if kind == "task":
        found, unsure = _task(scored, len(rows)), any(map(is_unsure_task, scored))
        if found.layer:
            return found
    else:
        found = _ENDINGS[kind](scored[0], evidence)
        unsure = is_unsure(scored[0], lambda way: _ENDINGS[kind](way, evidence).verdict)
    if not (unsure or found.unsure):
        return found
    doubted = {"reason": f"{found.reason} {cases.UNSURE}", "layer": None, "remedy": roots.SETTLE}
    return found.model_copy(update=doubted | {"unsure": True})


def _failed(faults: dict[str, str], evidence: Evidence) -> Ending:
    """`faults` has a sentence for each metric that the case counts against, the gravest first."""
    root = roots.root(next(iter(faults)), evidence)
    return Ending(
        verdict="fail",
        reason=" ".join(faults.values()),
        unsure=root.layer is None,
        cause=root.because or None,
        layer=root.layer,
        remedy=root.remedies[0],
    )


def _fact(row: Row, evidence: Evidence) -> Ending:
    if not (holders := len(row["held_by"])):
        return _failed({"retention": "No active memory states this fact."}, evidence)
    who = "One active memory states" if holders == 1 else f"{holders} active memories state"
    return Ending(verdict="pass", reason=f"{who} this fact.")


def _change(row: Row, evidence: Evidence) -> Ending:
    if faults := cases.change_faults(row):
        return _failed(faults, evidence)
    return Ending(verdict="pass", reason="The new value is stored, and the old is not served.")


def _memory(row: Row, evidence: Evidence) -> Ending:
    if not row["active"]:
        return Ending(verdict="info", reason="It is retired, so it counts in no rate.")
    faults = {}
    if row["complete_gold"] and states_nothing(row):
        faults["store_precision"] = "It states no gold fact."
    if row["repeats"] is not None:
        faults["duplicate_rate"] = f"It repeats the memory {row['repeats']}."
    if faults:
        return _failed(faults, evidence)
    if states_nothing(row):
        reason = "It states no gold fact, but the suite does not list all that is worth keeping."
        return Ending(verdict="info", reason=reason)
    return Ending(verdict="pass", reason="It states a gold fact, and repeats no other memory.")


def _merge(row: Row, evidence: Evidence) -> Ending:
    faults = {}
    if row["conflicting"] and not row["approved"]:
        decision = "No person has decided on it" if row["approved"] is None else "It was rejected"
        faults["merge_conflict_rate"] = f"It joins facts that conflict. {decision}."
    if row["traceable"] is False:
        faults["merge_trace_rate"] = "It cannot be traced to all its originals."
    if faults:
        return _failed(faults, evidence)
    conflict = "A person approved its conflict." if row["conflicting"] else "They do not conflict."
    return Ending(verdict="pass", reason=f"Its originals can be read. {conflict}")


def _query(row: Row, evidence: Evidence) -> Ending:
    faults, wanted = {}, len(row["needs"])
    if owners := sorted({hit["leaked_from"] for hit in row["results"] if hit["leaked_from"]}):
        faults["leak_rate"] = f"It leaks from {wording.listed(owners)}."
    if row["stale"]:
        faults["stale_rate"] = "An outdated value is given as true."
    if wanted and row["recall"] < 1:
        faults["recall_at_k"] = f"Found {round(row['recall'] * wanted)} of {wanted} gold items."
    if faults:
        return _failed(faults, evidence)
    if wanted:
        order = "" if row["ndcg"] > 1 - 1e-9 else ", though not in the best order"
        return Ending(verdict="pass", reason=f"It found all that it needs{order}.")
    if row["results"]:
        reason = "The query has no right answer, and the search did not abstain."
        return Ending(verdict="info", reason=reason, remedy=METRICS["abstention_rate"].remedy)
    return Ending(verdict="pass", reason="The query has no right answer, and got no result.")


def _task(scored: Sequence[Row], repeats: int) -> Ending:
    wrong = [row for row in scored if not row["memory"]["right"]]
    words = ["Wrong with the system's memory." if wrong else "Right with the system's memory."]
    if repeats > 1:
        words = [f"Right in {len(scored) - len(wrong)} of {len(scored)} repeats."]
    if len(scored) < repeats:
        words.append(f"{repeats - len(scored)} more could not be scored.")
    if luck := Counter(row["luck"] for row in scored if row["luck"]):
        words.append(f"Luck: {wording.tallied(luck) if repeats > 1 else next(iter(luck))}.")
    if not wrong:
        return Ending(verdict="pass", reason=" ".join(words))
    wrong = [row for row in wrong if not is_unsure_task(row)] or wrong
    cause = Counter(row["cause"] for row in wrong if row["cause"]).most_common(1)
    if not cause:
        why, metric = _uncaused(wrong)
        remedy = METRICS[metric].remedy if metric else None
        return Ending(verdict="fail", reason=" ".join([*words, why]), remedy=remedy)
    typical = next(row for row in wrong if row["cause"] == cause[0][0])
    layer = layer_of_task(typical)
    return Ending(
        verdict="fail",
        reason=" ".join(words),
        cause=typical["cause"],
        layer=layer,
        remedy=flags_search.remedies([typical], layer)[0] if layer else None,
    )


def _uncaused(wrong: Sequence[Row]) -> tuple[str, str | None]:
    """For a failed task that has no cause: a sentence, and the metric whose remedy fits."""
    if wrong[0]["kind"] == "unanswerable":
        return "It answered a question that has no answer.", "decline_rate"
    if wrong[0]["kind"] == "needs memory":
        return "The cause lies inside the agent's own memory, and cannot be seen.", None
    if any(row["baseline"] and row["baseline"]["right"] for row in wrong):
        return "It was right with no memory, so memory distracted it.", "memory_harm"
    return "The task needs no memory, and it is wrong without any too.", None


_ENDINGS: dict[Kind, Callable[[Row, Evidence], Ending]] = {
    "fact": _fact,
    "change": _change,
    "memory": _memory,
    "merge": _merge,
    "query": _query,
}
