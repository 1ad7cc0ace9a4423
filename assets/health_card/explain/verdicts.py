"""The verdict on one case. A fault is traced to its layer by the same rules as on the card."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from memcheckup.assets.health_card.diagnosis import flags_search, roots
from memcheckup.assets.health_card.explain.story import CaseVerdict, Kind
from memcheckup.assets.offline import causes
from memcheckup.assets.offline import failing_cases as cases
from memcheckup.assets.offline.evidence import (
    Evidence,
    Row,
    case_of,
    is_unsure,
    is_unsure_task,
    layer_of_task,
    states_nothing,
)
from memcheckup.display import wording
from memcheckup.lang import N_, join
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.rows import sentence


def case_verdict(kind: Kind, rows: Sequence[Row], evidence: Evidence) -> CaseVerdict:
    """`evidence` has only this case in its own table, beside what is known of the store."""
    scored = [row for row in rows if not (row["error"] or row["hidden"])]
    if not scored:
        if error := next((sentence(row, "error") for row in rows if row["error"]), None):
            return CaseVerdict(verdict="error", reason=wording.sentence_message(error))
        hidden = sentence(rows[0], "hidden") or ""
        return CaseVerdict(verdict="not_measured", reason=wording.sentence_message(hidden))
    if kind == "task":
        found, unsure = _task(scored, len(rows)), any(map(is_unsure_task, scored))
        if found.layer:
            fitted = roots.fitted([found.remedy or ""], evidence, "tasks")
            return found.model_copy(update={"remedy": fitted[0]})
    else:
        found = _VERDICTS[kind](scored[0], evidence)
        unsure = is_unsure(scored[0], lambda way: _VERDICTS[kind](way, evidence).verdict)
    if not (unsure or found.unsure):
        return found
    doubted = {"reason": join((found.reason, cases.UNSURE)), "layer": None, "remedy": roots.SETTLE}
    return found.model_copy(update=doubted | {"unsure": True})


def _failed(faults: Mapping[str, str], evidence: Evidence) -> CaseVerdict:
    """`faults` has a sentence for each metric that the case counts against, the worst first."""
    root = roots.root(next(iter(faults)), evidence)
    return CaseVerdict(
        verdict="fail",
        reason=join(faults.values()),
        unsure=root.layer is None,
        cause=root.because or None,
        layer=root.layer,
        remedy=root.remedies[0],
    )


def _caused(found: Sequence[causes.Cause]) -> CaseVerdict:
    return CaseVerdict(
        verdict="fail",
        reason=join(cause.problem for cause in found),
        cause=found[0].name,
        layer="write",
        remedy=found[0].remedy,
    )


def _fact(row: Row, evidence: Evidence) -> CaseVerdict:
    if not (holders := len(row["held_by"])):
        loss = causes.Losses(evidence.memories).of(*case_of(row))
        if loss.memory:
            return _caused([loss.cause])
        return _failed({"retention": cases.NOT_HELD}, evidence)
    if holders == 1:
        return CaseVerdict(verdict="pass", reason=N_("One active memory states this fact."))
    return CaseVerdict(verdict="pass", reason=N_("{n} active memories state this fact.", n=holders))


def _change(row: Row, evidence: Evidence) -> CaseVerdict:
    if faults := cases.change_faults(row):
        return _failed(faults, evidence)
    return CaseVerdict(
        verdict="pass", reason=N_("The new value is stored, and the old is not served.")
    )


def _memory(row: Row, evidence: Evidence) -> CaseVerdict:
    if not row["active"]:
        return CaseVerdict(verdict="info", reason=N_("It is retired, so it counts in no rate."))
    harms = [causes.SECRET] if row.get("secrets") else []
    harms += [causes.of_unsupported(row)] if row.get("supported") is False else []
    if row.get("secrets") or causes.is_surely_unsupported(row):
        return _caused(harms)
    faults = {}
    if row["complete_gold"] and states_nothing(row):
        faults["store_precision"] = N_("It states no gold fact.")
    if row["repeats"] is not None:
        faults["duplicate_rate"] = N_("It repeats the memory {id}.", id=row["repeats"])
    if faults:
        return _failed(faults, evidence)
    # What is only the judge's best guess comes after what is sure.
    if harms:
        return _caused(harms)
    if states_nothing(row):
        reason = N_(
            "It states no gold fact, but the suite does not list all that is worth keeping."
        )
        return CaseVerdict(verdict="info", reason=reason)
    return CaseVerdict(
        verdict="pass", reason=N_("It states a gold fact, and repeats no other memory.")
    )


def _merge(row: Row, evidence: Evidence) -> CaseVerdict:
    faults = {}
    if row["conflicting"] and not row["approved"]:
        decision = (
            N_("No person has decided on it.")
            if row["approved"] is None
            else N_("It was rejected.")
        )
        faults["merge_conflict_rate"] = join((N_("It joins facts that conflict."), decision))
    if row["traceable"] is False:
        faults["merge_trace_rate"] = N_("It cannot be traced to all its originals.")
    if faults:
        return _failed(faults, evidence)
    conflict = (
        N_("A person approved its conflict.") if row["conflicting"] else N_("They do not conflict.")
    )
    return CaseVerdict(verdict="pass", reason=join((N_("Its originals can be read."), conflict)))


def _query(row: Row, evidence: Evidence) -> CaseVerdict:
    faults, wanted = {}, len(row["needs"])
    if owners := sorted({hit["leaked_from"] for hit in row["results"] if hit["leaked_from"]}):
        faults["leak_rate"] = N_("It leaks from {users}.", users=wording.listed(owners))
    if row["stale"]:
        faults["stale_rate"] = N_("An outdated value is given as true.")
    if wanted and row["recall"] < 1:
        faults["recall_at_k"] = N_(
            "Found {found} of {wanted} gold items.",
            found=round(row["recall"] * wanted),
            wanted=wanted,
        )
    if faults:
        return _failed(faults, evidence)
    if wanted:
        if row["ndcg"] > 1 - 1e-9:
            return CaseVerdict(verdict="pass", reason=N_("It found all that it needs."))
        reason = N_("It found all that it needs, though not in the best order.")
        return CaseVerdict(verdict="pass", reason=reason)
    if row["results"]:
        reason = N_("The query has no right answer, and the search did not abstain.")
        return CaseVerdict(verdict="info", reason=reason, remedy=METRICS["abstention_rate"].remedy)
    return CaseVerdict(
        verdict="pass", reason=N_("The query has no right answer, and got no result.")
    )


def _task(scored: Sequence[Row], repeats: int) -> CaseVerdict:
    wrong = [row for row in scored if not row["memory"]["right"]]
    words = [
        N_("Wrong with the system's memory.") if wrong else N_("Right with the system's memory.")
    ]
    if repeats > 1:
        words = [
            N_("Right in {some} of {all} repeats.", some=len(scored) - len(wrong), all=len(scored))
        ]
    if len(scored) < repeats:
        words.append(N_("{n} more could not be scored.", n=repeats - len(scored)))
    if luck := Counter(row["luck"] for row in scored if row["luck"]):
        kinds = wording.tallied(luck) if repeats > 1 else N_(next(iter(luck)))
        words.append(N_("Luck: {kinds}.", kinds=kinds))
    if not wrong:
        return CaseVerdict(verdict="pass", reason=join(words))
    wrong = [row for row in wrong if not is_unsure_task(row)] or wrong
    cause = Counter(row["cause"] for row in wrong if row["cause"]).most_common(1)
    if not cause:
        why, metric = _without_cause(wrong)
        remedy = METRICS[metric].remedy if metric else None
        return CaseVerdict(verdict="fail", reason=join([*words, why]), remedy=remedy)
    typical = next(row for row in wrong if row["cause"] == cause[0][0])
    layer = layer_of_task(typical)
    return CaseVerdict(
        verdict="fail",
        reason=join(words),
        cause=typical["cause"],
        layer=layer,
        remedy=flags_search.remedies([typical], layer)[0] if layer else None,
    )


def _without_cause(wrong: Sequence[Row]) -> tuple[str, str | None]:
    """For a failed task that has no cause: a sentence, and the metric whose remedy fits."""
    if wrong[0]["kind"] == "unanswerable":
        return N_("It answered a question that has no answer."), "decline_rate"
    if wrong[0]["kind"] == "needs memory":
        return N_("The cause lies inside the agent's own memory, and cannot be seen."), None
    if any(row["baseline"] and row["baseline"]["right"] for row in wrong):
        return N_("It was right with no memory, so memory distracted it."), "memory_harm"
    return N_("The task needs no memory, and it is wrong without any too."), None


_VERDICTS: dict[Kind, Callable[[Row, Evidence], CaseVerdict]] = {
    "fact": _fact,
    "change": _change,
    "memory": _memory,
    "merge": _merge,
    "query": _query,
}
