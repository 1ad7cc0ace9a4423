"""Made-up rows for 60 users, each with one changed fact, one query and one task, all sound."""

from datetime import UTC, datetime

from memcheckup.assets.health_card.diagnosis.diagnose import diagnose
from memcheckup.assets.offline.evidence import Evidence
from memcheckup.metrics import ranking
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.schema.card import MetricResult, PassLine
from memcheckup.schema.rows import (
    ChangeRow,
    FactRow,
    Hit,
    MemoryRow,
    MergeRow,
    QueryRow,
    Reply,
    TaskRow,
    frame,
)

USERS = 60
THEN = datetime(2026, 1, 5, tzinfo=UTC)
RIGHT = Reply(text="York", kind="exact", right=True, judge="exact")
WRONG = Reply(text="Leeds", kind="wrong", right=False, judge="exact")
LINES = {
    "retention": PassLine(min=0.85),
    "consistency": PassLine(min=0.9),
    "ndcg_at_k": PassLine(min=0.8),
    "hit_rate": PassLine(min=0.8),
    "stale_rate": PassLine(max=0.1),
    "leak_rate": PassLine(max=0),
    "latency_p95_ms": PassLine(max=200),
    "task_gain": PassLine(min=0.1),
}


def hit(text, *states, **more):
    fields = {
        "cut": False,
        "judge": "exact",
        "stale": "old" in states,
        "leaked_from": None,
        "score": 0.5,
    }
    return Hit(**{"id": text, "text": text, "states": list(states), **fields, **more})


NEW, OLD, PET, CHAT = hit("York", "new"), hit("Leeds", "old"), hit("Rex", "pet"), hit("Hello!")
RETIRED = hit("Leeds", retired_at=THEN, superseded_by="York")


def user(at, store=(NEW, PET), found=(NEW,), language="en", ms=5, merge=None, **task):
    """One user's rows, from what the store holds and what a search returns."""
    who = {"user": f"u{at}", "cluster": f"u{at}", "language": language}
    held = {fact for each in store for fact in each.states}
    stale = [each.text for each in found if each.stale]
    scores = ranking.score([each.states for each in found], {"new": 2}, 5)
    served = scores.recall == 1
    cause = (
        "never stored"
        if "new" not in held
        else "an outdated fact won"
        if stale
        else None
        if served
        else "stored but not retrieved"
    )
    done = {"cause": cause, "memory": WRONG if cause or task.get("cause") else RIGHT}
    seen = {"stored": "new" in held, "in_prompt": served, "reused": served}
    seen |= {"store_right": "new" in held and "old" not in held, "missing": [*{"new"} - held]}
    arms = {"baseline": RIGHT if at % 4 == 3 else WRONG, "oracle": RIGHT}
    asked = {"asked": "Where?", "needs": ["new"], "expected": ["York"], "results": list(found)}
    texts = [each.text for each in store]
    return [
        *(
            FactRow(
                **who,
                case=fact,
                asked=fact,
                stated_in=1,
                held_by=[each.text for each in store if fact in each.states],
            )
            for fact in ("new", "pet")
        ),
        ChangeRow(
            **who,
            case="old",
            asked="Leeds",
            new="York",
            new_held="new" in held,
            old_held="old" in held,
            old_served=stale if "old" in held else [],
        ),
        *(
            MemoryRow(
                **who,
                case=f"memory {n + 1}",
                asked="",
                id=each.id,
                text=each.text,
                states=each.states,
                complete_gold=True,
                repeats=each.id if each.text in texts[:n] else None,
            )
            for n, each in enumerate(store)
        ),
        *([MergeRow(**who, case="memory 1", asked="", **merge)] if merge else []),
        QueryRow(
            **who,
            **asked,
            case="q",
            reason="",
            grades=[2],
            k=5,
            about_change=True,
            about_withdrawal=False,
            worded_like_old=False,
            others_present=True,
            complete_gold=True,
            latency_ms=ms,
            tokens=9,
            useful=scores.useful,
            recall=scores.recall,
            precision=scores.precision,
            ndcg=scores.ndcg,
            reciprocal_rank=scores.reciprocal_rank,
            stale=bool(stale),
            conflict=bool(stale) and served,
            leak=any(each.leaked_from for each in found),
        ),
        TaskRow(
            **who, case="t", kind="needs memory", options=[], **asked | done | seen | arms | task
        ),
    ]


def rows(*groups, **everyone):
    """Each group is a number of users, and how they differ from the rest."""
    changes = [change for count, change in groups for _ in range(count)]
    changes += [{}] * (USERS - len(changes))
    return [row for at, change in enumerate(changes) for row in user(at, **everyone | change)]


def tables(made, steps=("write", "retrieval", "tasks")):
    kinds = {
        "write": {
            "facts": FactRow,
            "changes": ChangeRow,
            "memories": MemoryRow,
            "merges": MergeRow,
        },
        "retrieval": {"queries": QueryRow},
        "tasks": {"tasks": TaskRow},
    }
    return {
        step: {
            name: frame(kind, [row for row in made if type(row) is kind], str)
            for name, kind in kinds[step].items()
        }
        for step in steps
    }


def failures(steps):
    def meets(number, line):
        return (line.min is None or number >= line.min) and (line.max is None or number <= line.max)

    lined = [metric for metric in OFFLINE if metric.id in LINES and metric.step in steps]
    figures = {metric.id: metric.measure.figure(steps[metric.step]) for metric in lined}
    return {
        name: MetricResult(
            **dict(figure),
            status="fail",
            line=LINES[name],
            marginal=meets(figure.low, LINES[name]) or meets(figure.high, LINES[name]),
        )
        for name, figure in figures.items()
        if figure.value is not None and not meets(figure.value, LINES[name])
    }


def diagnosed(made, steps=("write", "retrieval", "tasks"), **options):
    """The names of the failed lines, and the diagnosis."""
    found = tables(made, steps)
    failed = failures(found)
    return set(failed), diagnose(Evidence(found), failed, steps, 5, **options)
