"""One case's story as data. Its JSON form is public: keys may be added, never removed."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field

from memcheckup.assets.offline.evidence import Row
from memcheckup.lang import N_, Translatable
from memcheckup.schema.card import StepReport
from memcheckup.stats.records import Frozen
from memcheckup.steps import Layer, Step
from memcheckup.text.segments import terms

Kind = Literal["fact", "change", "memory", "merge", "query", "task"]
KINDS: dict[str, Kind] = {
    "tasks": "task",
    "queries": "query",
    "facts": "fact",
    "changes": "change",
    "memories": "memory",
    "merges": "merge",
}
"""By table, in the order in which they are told."""
_REJECTED_BY = {
    "person": N_("a person's label"),
    "verbatim": N_("quotes other turns"),
}
"""Why a memory was rejected with no reason given, by who judged it."""
_TOO_UNLIKE = N_("too unlike it to be weighed")


class SuiteTurn(Frozen):
    """A turn of the suite."""

    id: str
    session: str
    time: datetime
    role: str
    speaker: str
    text: str


class NearMiss(Frozen):
    """The active memory that came nearest to stating a fact."""

    id: str
    text: str
    why: str
    unsure: bool = False
    margin: float | None = None
    """The log odds that it states the fact, where a model weighed that."""


class FactHistory(Frozen):
    """A gold fact, from the turns that state it to the memories that hold it."""

    id: str
    statement: str
    replaced_by: str | None = None
    withdrawn: bool = False
    turns: tuple[SuiteTurn, ...] = ()
    memories: tuple[Row, ...] | None = None
    """Those that state it, as true or as past, retired ones too. None where that was not seen."""
    citing: tuple[Row, ...] = ()
    """Where none states it: those that cite one of its turns."""
    nearest: NearMiss | None = None
    """Where the fact is still true, and no active memory states it."""


class CaseVerdict(Frozen):
    verdict: Literal["pass", "fail", "error", "not_measured", "info"]
    reason: Translatable
    unsure: bool = False
    """The verdict, or whose fault it is, rests on the judge's best guess. No layer is named."""
    cause: str | None = None
    layer: Layer | None = None
    remedy: Translatable | None = None


class Story(CaseVerdict):
    kind: Kind
    step: Step
    facts: tuple[FactHistory, ...] = ()
    """Those that the case is about, each after the ones that it replaced."""
    sources: tuple[SuiteTurn, ...] = ()
    """The turns that a memory cites."""
    rows: tuple[Row, ...]
    """As they are stored. A task has one for each repeat."""
    troubles: tuple[Translatable | None, ...] = Field(default=(), exclude=True)
    """For each row, why it was not scored."""
    notes: tuple[Translatable, ...] = ()
    """What this story lacks, or what must be known to read it."""


class Explanation(Frozen):
    format: Literal[1] = 1
    version: str
    user: str
    case: str
    steps: dict[Step, StepReport]
    stories: tuple[Story, ...]
    """One for each table that has this id for this user."""
    notes: tuple[Translatable, ...] = ()
    """The steps that have no rows to tell from."""


def fact_histories(
    row: Row, kind: Kind, facts: Sequence[Row], turns: Sequence[Row], stored: Sequence[Row] | None
) -> tuple[FactHistory, ...]:
    """`facts` and `turns` are the user's in the suite, and `stored` their memories if listed."""
    by_id = {fact["id"]: fact for fact in facts}
    chains: dict[str, list[tuple[int, Row]]] = {}
    for fact in facts:
        latest, changes = fact, 0
        while latest["replaced_by"] is not None:
            latest, changes = by_id[latest["replaced_by"]], changes + 1
        chains.setdefault(latest["id"], []).append((changes, fact))
    chain_of = {fact["id"]: last for last, chain in chains.items() for _, fact in chain}
    wanted = dict.fromkeys(chain_of[name] for name in _about(row, kind) if name in chain_of)
    return tuple(
        _fact_history(fact, turns, stored)
        for last in wanted
        for _, fact in sorted(chains[last], key=lambda link: -link[0])
    )


def suite_turns(names: Collection[str], turns: Sequence[Row]) -> tuple[SuiteTurn, ...]:
    return tuple(SuiteTurn.model_validate(turn) for turn in turns if turn["id"] in names)


def _about(row: Row, kind: Kind) -> list[str]:
    if kind in ("fact", "change"):
        return [row["case"]]
    if kind in ("memory", "merge"):
        return [*row.get("states", ()), *row.get("states_as_past", ())]
    outdated = [fact for hit in row["results"] if hit["stale"] for fact in hit["states"]]
    return [*row["needs"], *(row.get("avoid") or outdated)]


def _fact_history(fact: Row, turns: Sequence[Row], stored: Sequence[Row] | None) -> FactHistory:
    holding = [m for m in stored or () if fact["id"] in (*m["states"], *m["states_as_past"])]
    citing = [m for m in stored or () if set(m["sources"]) & set(fact["turns"])]
    return FactHistory(
        id=fact["id"],
        statement=fact["statement"],
        replaced_by=fact["replaced_by"],
        withdrawn=fact["withdrawn"],
        turns=suite_turns(fact["turns"], turns),
        memories=None if stored is None else tuple(holding),
        citing=() if holding else tuple(citing),
        nearest=_nearest(fact, [memory for memory in stored or () if memory["active"]]),
    )


def _nearest(fact: Row, active: Sequence[Row]) -> NearMiss | None:
    """The memory nearest to a fact: an unsure one, else a judged one, then by shared words."""
    name, words = fact["id"], set(terms(fact["statement"]))
    if fact["replaced_by"] or fact["withdrawn"] or any(name in m["states"] for m in active):
        return None
    ranked = []
    for memory in active:
        weighed = next((it for it in memory.get("rejected", ()) if it["fact"] == name), None)
        ruled = (why for judge, why in _REJECTED_BY.items() if judge in (memory["judge"] or ""))
        miss = NearMiss(
            id=memory["id"],
            text=memory["text"],
            why=weighed["why"] if weighed else next(ruled, _TOO_UNLIKE),
            unsure=name in memory.get("unsure", ()),
            margin=weighed["margin"] if weighed else None,
        )
        shared = len(words.intersection(terms(miss.text)))
        if weighed or shared or miss.unsure:
            ranked.append(((miss.unsure, bool(weighed), shared, miss.margin or 0), miss))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None
