"""Which layer to fix first, and how."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import get_args

from memcheckup.assets.health_card.diagnosis import flags, flags_search, funnel, roots
from memcheckup.assets.health_card.diagnosis.flags import RaisedFlag
from memcheckup.assets.health_card.diagnosis.roots import RootCause
from memcheckup.assets.offline.evidence import Evidence
from memcheckup.display import wording
from memcheckup.lang import N_, join
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.offline import tally
from memcheckup.schema.card import Diagnosis, FailingCase, MetricResult
from memcheckup.steps import Layer, Step

_ORDER: tuple[Layer, ...] = get_args(Layer)
_CASES, _REMEDIES = 3, 3
_HARMS = ("secret_count", "unsupported_rate")
"""What should not be in a store is told before what is missing from it."""
_STRAY_LEAKS = 0.01
"""Fewer leaks than this may be two users who say the same, so they outrank nothing."""
_NO_LAYER = N_("The judge is unsure of most of the cases that would show which layer is at fault.")
_NOT_LISTED = N_("The fault may instead lie in what is stored: the system does not list it.")
_NOT_WRITTEN = N_("The fault may instead lie in what is stored: run the write step to tell.")


def diagnose(
    evidence: Evidence,
    failed: Mapping[str, MetricResult],
    flagged: Collection[Step],
    k: int | None = None,
    stand_in: bool = False,
) -> Diagnosis:
    """`failed` holds the metrics that failed a line or regressed, and `flagged` the steps in which
    to look for flags. `evidence` may hold more steps than those, and they help to find the root."""
    found = {
        name: roots.root(name, evidence, _least_gain(name, failed[name]))
        for name in dict.fromkeys((*_HARMS, *METRICS))
        if name in failed
    }
    # That a layer loses tasks is no news where it has failed a line.
    known = {f"{root.layer}_cost" for root in found.values()}
    raised = [each for each in _flags(evidence, flagged, stand_in) if each.flag.id not in known]
    leading = [its for name in _leading(failed, found) if (its := found[name].layer)]
    layer = min(leading or [each.flag.layer for each in raised], key=_ORDER.index, default=None)
    # A metric of the layer itself names the fault better than a knock-on effect does.
    own = sorted((r for r in found.values() if r.layer == layer), key=lambda r: bool(r.because))
    own += [
        RootCause(layer, roots.fitted([r.remedy], evidence, "tasks"), r.cases)
        for r in raised
        if r.flag.layer == layer
    ]
    remedies = dict.fromkeys(remedy for each in own for remedy in each.remedies)
    causes = Counter(task["cause"] for task in evidence.failed_tasks if task["cause"])
    untraced = (join((_NO_LAYER, roots.SETTLE)),) if found and not layer else ()
    return Diagnosis(
        layer=layer,
        reason=_reason(layer, found, evidence, k),
        remedies=tuple(remedies)[:_REMEDIES],
        cases=_sample_cases([each.cases for each in own]),
        flags=tuple(each.flag for each in raised),
        remarks=(*untraced, *funnel.remarks(evidence)),
        funnel=funnel.funnel(evidence),
        costs=funnel.costs(evidence),
        causes=dict(causes.most_common()),
    )


def _flags(evidence: Evidence, steps: Collection[Step], stand_in: bool) -> list[RaisedFlag]:
    sound = [s for s in steps if s in evidence.steps and not tally(evidence.steps[s]).doubts]
    return [
        *(flags.of_write(evidence) if "write" in sound else ()),
        *(flags_search.of_retrieval(evidence) if "retrieval" in sound else ()),
        *(flags_search.of_tasks(evidence, steps, stand_in) if "tasks" in sound else ()),
    ]


def _least_gain(name: str, reading: MetricResult) -> float:
    line = reading.line if name == "task_gain" else None
    return line.min if line and line.min is not None else -1


def _leading(failed: Mapping[str, MetricResult], found: Mapping[str, RootCause]) -> list[str]:
    """The failures that decide the layer.

    A leak comes first, since other users' memories spoil every other figure. Task gain outranks
    the rest, and a clear failure outranks a marginal one.
    """
    leak = failed.get("leak_rate")
    if leak and (leak.low or 0) >= _STRAY_LEAKS:
        return ["leak_rate"]
    for name in ("task_gain", "task_success"):
        if name in found and found[name].traced:
            return [name]
    named = [name for name in found if found[name].layer]
    clear = [name for name in named if not failed[name].marginal and name != "leak_rate"]
    return clear or named


def _reason(
    layer: Layer | None, found: Mapping[str, RootCause], evidence: Evidence, k: int | None
) -> str | None:
    traced: dict[str, list[str]] = {}
    for name, root in found.items():
        if root.layer == layer and root.because:
            traced.setdefault(root.because, []).append(wording.label_message(METRICS[name], k))
    words = [
        N_("It fails {labels} because {cause}.", labels=join(labels, "and"), cause=because)
        for because, labels in traced.items()
    ]
    searched = layer == "retrieval" and (not found or any(map(roots.may_be_a_store_fault, found)))
    if searched and not evidence.saw_store:
        listing = "write" in evidence.steps or evidence.tasks
        words.append(_NOT_LISTED if listing else _NOT_WRITTEN)
    return join(words) or None


def _sample_cases(groups: Sequence[Iterable[FailingCase]]) -> tuple[FailingCase, ...]:
    """The worst case of each group, then the second worst, so that each fault is shown."""
    ranked = sorted(
        (
            (rank, case)
            for group in groups
            for rank, case in zip(range(_CASES), group, strict=False)
        ),
        key=lambda pair: pair[0],
    )
    distinct: dict[tuple[str, str], FailingCase] = {}
    for _, case in ranked:
        distinct.setdefault((case.user, case.id), case)
    return tuple(distinct.values())[:_CASES]
