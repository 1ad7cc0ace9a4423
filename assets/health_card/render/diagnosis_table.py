"""The diagnosis as a table, versions side by side. Text here is not escaped."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table, Versions
from memcheckup.lang import N_, _, translate
from memcheckup.metrics.catalog import METRICS, OFFLINE
from memcheckup.schema.card import Card, Merge, VersionCard

Cells = Mapping[str, Cell]
"""One version's cells in a section, by the label of their row."""

_SHARE = METRICS["task_success"]
_STRICT, _CHANGES, _MERGES = (
    tuple(metric.id for metric in OFFLINE if metric.diagnosis_section == section)
    for section in ("strict", "changes", "merges")
)
_ARMS = {
    "baseline": N_("With no memory"),
    "memory": N_("With this memory"),
    "oracle": N_("With the gold facts"),
    "ablated": N_("With the needed memory taken out"),
}
_STAGES = {
    "stated": N_("Stated"),
    "stored": N_("Stored"),
    "retrieved": N_("Retrieved"),
    "used": N_("Used"),
    "right": N_("Right"),
}
_UNITS = {
    "tasks": N_("tasks"),
    "attempts": N_("attempts"),
    "queries": N_("queries"),
    "facts": N_("facts"),
}
_LAYERS = {
    "write": N_("Write"),
    "retrieval": N_("Retrieval"),
    "agent": N_("Agent"),
    "online": N_("Online"),
    None: N_("Cause not seen"),
}
_DECISIONS = {None: N_("awaits a person's decision"), True: N_("approved"), False: N_("rejected")}


def tables(card: Card, columns: int) -> list[Table]:
    """A section that no version has data for is left out."""
    found = []
    for caption, group in layout.alike(card):
        names = [name for name in group if any(_sections({name: group[name]}))]
        for chunk in layout.chunks(names, columns):
            sections = tuple(_sections({name: group[name] for name in chunk}))
            found.append(Table(caption, tuple(chunk), sections, heading="", lines=False))
    return found


def decision(merge: Merge) -> str:
    return translate(_DECISIONS[merge.approved])


def _sections(versions: Versions) -> Iterator[Section]:
    parts: dict[str, Callable[[VersionCard], Cells]] = {
        _("From stated to right"): _funnel,
        _("Task success lost, by layer"): _costs,
        _("Right for the right reason"): _strict,
        _("Changed facts"): lambda version: _metrics(version, _CHANGES),
        _("Merges"): lambda version: _metrics(version, _MERGES),
        _("Your agent"): _agent,
        _("The judges against people's labels"): _judges,
    }
    for title, part in parts.items():
        cells = [part(version) for version in versions.values()]
        if any(cell.measured for each in cells for cell in each.values()):
            rows = (Row(label, each) for label, each in layout.side_by_side(cells).items())
            yield Section(title, tuple(rows))


def _funnel(version: VersionCard) -> Cells:
    funnel = version.diagnosis.funnel
    if funnel is None:
        return {}
    cells, total = {}, funnel.stages[0].count or 1
    unit = translate(_UNITS[funnel.of])
    for stage in funnel.stages:
        if stage.count is None:
            cell = Cell(wording.NOT_SEEN, reason=translate(stage.unseen))
        else:
            share = stage.count / total
            n = unit if stage.name == "stated" else f"({wording.figure(_SHARE, share)})"
            anyway = funnel.right_anyway if stage.name == "right" else 0
            details = (_("and {n:,} more without using the memory", n=anyway),) if anyway else ()
            cell = Cell(f"{stage.count:,}", aside=n, bar=share, details=details)
        cells[translate(_STAGES[stage.name])] = cell
    return cells


def _costs(version: VersionCard) -> Cells:
    first = version.diagnosis.layer
    return {
        translate(_LAYERS[cost.layer]): Cell(
            wording.points(cost.points),
            tags=(_("fix first"),) if first and cost.layer == first and cost.tasks else (),
            details=(translate(wording.tallied(cost.causes)),) if cost.causes else (),
        )
        for cost in version.diagnosis.costs
    }


def _strict(version: VersionCard) -> Cells:
    injected = layout.injected(version)
    return _metrics(version, [n for n in _STRICT if not (injected and n == "consultation_rate")])


def _metrics(version: VersionCard, ids: Iterable[str]) -> Cells:
    return {
        layout.label(METRICS[name], version): layout.version_cell(METRICS[name], version)
        for name in ids
        if name in version.metrics and version.metrics[name].value is not None
    }


def _agent(version: VersionCard) -> Cells:
    use = version.agent_use
    counted = use and any(spend.tokens_in is not None for spend in use.arms.values())
    if use is None or not (counted or use.repeats > 1):
        return {}
    unsteady = _("{tasks} right only some of the time", tasks=wording.count(use.unsteady, "task"))
    cells = {
        _("Repeats of each task"): Cell(str(use.repeats), details=(unsteady,) * (use.repeats > 1))
    }
    for arm, spend in use.arms.items() if counted else ():
        cell = Cell(wording.NOT_MEASURED, reason=_("Some replies did not report their tokens."))
        if spend.tokens_in is not None and spend.tokens_out is not None:
            split = _(
                "{read:,} in, {written:,} out", read=spend.tokens_in, written=spend.tokens_out
            )
            aside = _("tokens (n={n:,})", n=spend.replies)
            cell = Cell(f"{spend.tokens_in + spend.tokens_out:,}", aside=aside, details=(split,))
        cost = () if spend.cost is None else (_("cost {amount}", amount=wording.money(spend.cost)),)
        cells[translate(_ARMS[arm])] = replace(cell, details=(*cell.details, *cost))
    return cells


def _judges(version: VersionCard) -> Cells:
    cells = {}
    for kind, judge in version.trust.judges.items():
        if judge.agreement is None:
            continue
        rates = {_("false accepts"): judge.false_accept, _("false rejects"): judge.false_reject}
        details = (
            []
            if judge.kappa is None
            else [_("κ {kappa:.2f} (agreement beyond chance)", kappa=judge.kappa)]
        )
        details += [f"{k} {wording.figure(_SHARE, v)}" for k, v in rates.items() if v is not None]
        cells[_("{kind} judge", kind=_(kind).capitalize())] = Cell(
            wording.figure(_SHARE, judge.agreement),
            aside=_("agree"),
            n=f"n={judge.n:,}",
            tags=(judge.state,),
            details=tuple(details),
        )
    return cells
