"""Where the cases drop out on their way to a right answer, and what each layer costs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from memcheckup.assets.offline.evidence import Evidence, Row, case_of, layer_of_task
from memcheckup.display import wording
from memcheckup.lang import N_, plural
from memcheckup.schema.card import Cost, Funnel, Stage
from memcheckup.stats import paired
from memcheckup.steps import Layer

_NAMES = get_args(Stage.model_fields["name"].annotation)
_NOT_LISTED = N_("The system does not list what it stores.")
_NOT_SHOWN = N_("The agent does not show what it retrieves.")
_NOT_ASKED = N_("The agent was not asked again without those memories.")
_NEAR_PERFECT, _POOR = 0.9, 0.75
_UNSURE = N_("the judge is unsure")
_LUCK = plural("Luck gave {n:,} right answer: {kinds}.", "Luck gave {n:,} right answers: {kinds}.")
_SELF_CHECK = N_(
    "Tasks that are right without using the memory, and wrong with no memory: {n:,}. That points "
    "at the judge, which may have missed the fact in a memory or accepted a wrong answer. Check it "
    "with `memcheckup review`."
)


def funnel(evidence: Evidence) -> Funnel | None:
    """Over the tasks that need memory. With no tasks it is over the queries, or else the facts."""
    no_tasks = (
        N_("No task was scored.") if "tasks" in evidence.steps else N_("The tasks were not run.")
    )
    if tasks := evidence.tasks:
        passed = [
            (t["in_prompt"] or t["stored"], t["in_prompt"], t["reused"], t["memory"]["right"])
            for t in tasks
        ]
        shown = any(task["in_prompt"] is not None for task in tasks)
        unseen: dict[str, str] = {
            "retrieved": _NOT_SHOWN,
            "used": _NOT_ASKED if shown else _NOT_SHOWN,
        }
        listed = any(task["stored"] is not None for task in tasks)
        return _funnel(
            "attempts" if any(t["repeat"] for t in tasks) else "tasks",
            passed,
            unseen,
            () if listed else ("stored",),
        )
    unseen = dict.fromkeys(("used", "right"), no_tasks)
    if queries := [query for query in evidence.queries if query["needs"]]:
        passed = [(not evidence.unstored(q), q["recall"] == 1, None, None) for q in queries]
        if "write" not in evidence.steps:
            unseen["stored"] = N_("The write step was not run.")
        return _funnel("queries", passed, unseen, () if evidence.saw_store else ("stored",))
    if evidence.facts:
        passed = [(bool(fact["held_by"]), None, None, None) for fact in evidence.facts]
        return _funnel("facts", passed, unseen | {"retrieved": N_("No query was scored.")}, ())
    return None


def _funnel(
    of: Any, cases: Sequence[Sequence[bool | None]], why: Mapping[str, str], hidden: Sequence[str]
) -> Funnel:
    stages, left = [Stage(name="stated", count=len(cases))], cases
    for at, name in enumerate(_NAMES[1:]):
        if name in hidden or all(case[at] is None for case in cases):
            stages.append(Stage(name=name, unseen=why.get(name, _NOT_LISTED)))
        else:
            left = [case for case in left if case[at] is not False]
            stages.append(Stage(name=name, count=len(left)))
    anyway = sum(bool(case[-1]) for case in cases) - (stages[-1].count or 0)
    return Funnel(of=of, stages=tuple(stages), right_anyway=anyway)


def costs(evidence: Evidence) -> tuple[Cost, ...]:
    if not evidence.tasks:
        return ()
    lost: dict[Layer | None, list[Row]] = {"write": [], "retrieval": [], "agent": []}
    for task in evidence.failed_tasks:
        lost.setdefault(layer_of_task(task), []).append(task)
    for task in evidence.unsure_tasks:
        lost.setdefault(None, []).append(task | {"cause": _UNSURE})
    return tuple(
        Cost(
            layer=layer,
            tasks=len(tasks),
            points=evidence.share_of_tasks(tasks),
            causes=dict(Counter(task["cause"] for task in tasks if task["cause"]).most_common()),
        )
        for layer, tasks in lost.items()
    )


def remarks(evidence: Evidence) -> tuple[str, ...]:
    tasks, found = evidence.tasks, []
    if not tasks:
        return ()
    success = 1 - evidence.share_of_tasks([*evidence.failed_tasks, *evidence.unsure_tasks])
    recalls = [query["recall"] for query in evidence.queries if query["needs"]]
    shown = [task["in_prompt"] for task in tasks if task["in_prompt"] is not None]
    if success < _POOR and shown and (share := sum(shown) / len(shown)) >= _NEAR_PERFECT:
        found.append(
            N_(
                "Retrieval is near perfect, and task success is only {success:.0%}: the agent "
                "saw all that it needed in {share:.0%} of the tasks.",
                success=success,
                share=share,
            )
        )
    elif success < _POOR and recalls and (share := sum(recalls) / len(recalls)) >= _NEAR_PERFECT:
        found.append(
            N_(
                "Retrieval is near perfect, and task success is only {success:.0%}: the "
                "suite's queries find {share:.0%} of what they need.",
                success=success,
                share=share,
            )
        )
    if luck := Counter(task["luck"] for task in tasks if task["luck"]):
        found.append(_LUCK.format(n=luck.total(), kinds=wording.tallied(luck)))
    if unexplained := _unexplained(tasks):
        found.append(_SELF_CHECK.format(n=unexplained))
    return tuple(found)


def _unexplained(tasks: Sequence[Row]) -> int:
    """How many tasks gained from a memory that, as judged, gave them nothing. It is 0 where
    guessing explains them, as it may where the agent also gets such tasks right with no memory."""
    unused = [
        task
        for task in tasks
        if task["baseline"]
        and task["reused"] is False
        and not task["luck"]
        # Part of what a task needs may be enough for it.
        and (
            task["in_prompt"] or not any({*h["states"]} & {*task["needs"]} for h in task["results"])
        )
    ]
    given, without = ([task[arm]["right"] for task in unused] for arm in ("memory", "baseline"))
    gain = paired.difference(given, without, [task["cluster"] for task in unused])
    if any(without) and (gain.low or 0) <= 0:
        return 0
    return len({case_of(t) for t in unused if t["memory"]["right"] and not t["baseline"]["right"]})
