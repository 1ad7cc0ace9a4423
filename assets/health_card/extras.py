"""What the card lists beside its metrics: merges for a person to decide, and the agent's use."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from memcheckup.assets.offline.evidence import Evidence, Row, case_of
from memcheckup.assets.offline.failing_cases import short
from memcheckup.metrics.measures import Tables
from memcheckup.schema.card import AgentUse, Merge, Spend

_ARMS = ("baseline", "memory", "oracle", "ablated")


def conflicting_merges(evidence: Evidence) -> tuple[Merge, ...]:
    rows = [row for row in evidence.merges if row["conflicting"]]
    return tuple(
        Merge(
            user=row["user"],
            id=row["case"],
            text=short(row["text"]),
            conflicting=tuple(map(short, row["conflicting"])),
            originals=tuple(map(short, row["originals"])),
            approved=row["approved"],
        )
        for row in sorted(rows, key=lambda row: bool(row["approved"]))
    )


def agent_use(tables: Tables, own_agent: bool) -> AgentUse | None:
    # The replies of a task that ended in an error were paid for too.
    rows = tables["tasks"].to_dicts()
    if not rows:
        return None
    outcomes = defaultdict(set)
    for task in Evidence({"tasks": tables}).tasks:
        outcomes[case_of(task)].add(task["memory"]["right"])
    replies = {arm: [row[arm] for row in rows if row[arm]] for arm in _ARMS if own_agent}
    return AgentUse(
        access=rows[0]["access"] or "prompt",
        repeats=max(Counter(map(case_of, rows)).values()),
        unsteady=sum(len(seen) > 1 for seen in outcomes.values()),
        arms={arm: _spend(each) for arm, each in replies.items() if each},
    )


def _spend(replies: Sequence[Row]) -> Spend:
    """A total that lacks some replies would look cheap, so it is not given."""
    columns = {key: [r[key] for r in replies] for key in ("tokens_in", "tokens_out", "cost")}
    totals = {key: sum(values) for key, values in columns.items() if None not in values}
    return Spend(replies=len(replies), **totals)
