"""The rows that steps 1 to 3 store. They are part of the store's format: only add columns.

A row's columns follow the judges' best guess. The columns that an unsure verdict could change are
declared in an `Outcome` class, and the row's `otherwise` lists the other values that they could
have.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, is_dataclass
from datetime import datetime
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import polars as pl

from memcheckup.lang import Message, edit

Cause = Literal[
    "never stored",
    "stored but not retrieved",
    "not retrieved",
    "an outdated fact won",
    "retrieved but not used",
    "used but still wrong",
    "retrieved but still wrong",
    "not looked up",
]
UnsupportedCause = Literal["invented", "assistant", "misattributed", "contradicted"]
Luck = Literal["outdated grounds", "no look-up"]
Dependency = Literal["single-hop", "multi-hop", "temporal", "conflict"]


@dataclass(kw_only=True)
class CaseRow:
    """The columns that every stored case has."""

    user: str
    case: str
    cluster: str
    """The user, or in a one-user suite the session."""
    language: str
    asked: str
    tags: list[str] = field(default_factory=list)
    error: str | None = None
    hidden: str | None = None
    """Why the system cannot show this case."""


@dataclass(kw_only=True)
class FactOutcome:
    """The judged columns of a `FactRow`."""

    held_by: list[str] = field(default_factory=list)
    """The active memories that state it."""


@dataclass(kw_only=True)
class FactRow(FactOutcome, CaseRow):
    """A gold fact that is still valid. `asked` is its statement."""

    stated_in: int
    requoted: int = 0
    """The turns that state it which a memory quotes, beyond the first in each memory."""
    judge: str | None = None
    otherwise: list[FactOutcome] = field(default_factory=list)


@dataclass(kw_only=True)
class ChangeOutcome:
    """The judged columns of a `ChangeRow`."""

    new_held: bool | None = None
    old_held: bool | None = None
    old_served: list[str] = field(default_factory=list)
    """Results that gave the old value as true, when it was searched for."""
    new_served: bool | None = None
    """Whether those searches gave the new value. None unless the old is held and not served."""
    old_auditable: bool | None = None
    """A retired memory states the old value, with the time at which it was retired."""
    old_linked: bool | None = None
    """That memory leads, by `superseded_by`, to an active one that states the new value."""


@dataclass(kw_only=True)
class ChangeRow(ChangeOutcome, CaseRow):
    """A fact that changed. `asked` is the old statement."""

    new: str
    otherwise: list[ChangeOutcome] = field(default_factory=list)


@dataclass(kw_only=True)
class Observed:
    """A memory as the system returned it."""

    id: str = ""
    text: str = ""
    sources: list[str] = field(default_factory=list)
    score: float | None = None
    created_at: datetime | None = None
    retired_at: datetime | None = None
    superseded_by: str | None = None
    merged_from: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Rejected:
    """A fact that the judge compared with a memory, and found not to be stated."""

    fact: str
    why: str
    margin: float | None
    """The log odds that it is stated."""


@dataclass(kw_only=True)
class MemoryOutcome:
    """The judged columns of a `MemoryRow`. `states` has the ids of the facts that it states."""

    states: list[str] = field(default_factory=list)
    supported: bool | None = None
    """Whether the user's dialogue supports it. None if it is retired, or not in the sample."""


@dataclass(kw_only=True)
class MemoryRow(MemoryOutcome, CaseRow, Observed):
    """A stored memory, or one row for a user whose memories could not be listed."""

    complete_gold: bool
    active: bool = True
    states_as_past: list[str] = field(default_factory=list)
    judge: str | None = None
    repeats: str | None = None
    """The id of an earlier memory that says the same."""
    leaked_from: str | None = None
    """The other user whose words or facts it carries. Only step 1 looks for this."""
    unsure: list[str] = field(default_factory=list)
    """The facts on which the judge is unsure. Its best guess is yes for those in `states`."""
    rejected: list[Rejected] = field(default_factory=list)
    unsupported_cause: UnsupportedCause | None = None
    evidence: str = ""
    """The passage that supports it, or else the nearest. Empty where no model was needed."""
    evidence_turns: list[str] = field(default_factory=list)
    garbles: list[str] = field(default_factory=list)
    """Where it is unsupported: the facts whose value it has, and that no memory states."""
    secrets: list[str] = field(default_factory=list)
    """The kinds of secret that it holds."""
    told: str = ""
    """The first turn that told one of them."""
    other_language: bool = False
    """It is not in its user's language."""
    otherwise: list[MemoryOutcome] = field(default_factory=list)


@dataclass(kw_only=True)
class MergeOutcome:
    """The judged columns of a `MergeRow`."""

    conflicting: list[str] = field(default_factory=list)
    """The statements in it that cannot all be true."""


@dataclass(kw_only=True)
class MergeRow(MergeOutcome, CaseRow):
    """An active memory that others were folded into, or that gives a fact and the one that
    replaced it as both true."""

    id: str = ""
    text: str = ""
    merged_from: list[str] = field(default_factory=list)
    originals: list[str] = field(default_factory=list)
    """The texts of the memories, or else of the turns, that it was made from."""
    traceable: bool | None = None
    """Every original can still be read."""
    approved: bool | None = None
    """A person's decision on a merge that has `conflicting` statements."""
    otherwise: list[MergeOutcome] = field(default_factory=list)


@dataclass(kw_only=True)
class Hit(Observed):
    """A search result. `text` is what fitted in the context."""

    cut: bool
    states: list[str]
    judge: str | None
    stale: bool
    leaked_from: str | None
    unsure: list[str] = field(default_factory=list)
    """As a memory's."""
    parts: list[list[str]] = field(default_factory=list)
    """Where a query's result takes up several ranks, the needed facts first stated at each."""


@dataclass(kw_only=True)
class Need:
    """A fact that a case needs, and where it lies in the dialogue."""

    fact: str
    type: str
    distance_turns: int
    """From its last statement to the question. The dialogue's last turn is at 1."""
    distance_days: float
    interference: int
    """The turns that state no needed fact, and that resemble the question or this fact."""
    interfered: bool
    """There are enough of those to count, or the case is tagged `interference`."""


@dataclass(kw_only=True)
class Traits:
    """What kind of case a query or task is. It comes from the suite, and never from a system."""

    memory_types: list[str] = field(default_factory=list)
    """Of the facts that it needs, or else of those that it must avoid."""
    dependency: Dependency | None = None
    distance_turns: int | None = None
    """Of the farthest needed fact, as is `distance_days`."""
    distance_days: float | None = None
    interference: int | None = None
    """The most that any needed fact has."""
    needed: list[Need] = field(default_factory=list)


@dataclass(kw_only=True)
class Spending:
    """What the system spent on one call. The cost is the one that it reported itself."""

    llm_tokens_in: int | None = None
    llm_tokens_out: int | None = None
    llm_cost: float | None = None


@dataclass(kw_only=True)
class WriteRow(Spending, CaseRow):
    """One session that was written. The times are None unless it was written alone."""

    latency_ms: float | None = None
    indexing_ms: float | None = None


@dataclass(kw_only=True)
class QueryOutcome:
    """The judged columns of a `QueryRow`."""

    useful: int | None = None
    recall: float | None = None
    precision: float | None = None
    ndcg: float | None = None
    reciprocal_rank: float | None = None
    stale: bool | None = None
    conflict: bool | None = None
    fresh: bool | None = None
    essentials_found: bool | None = None
    """Every needed fact of the highest grade is in the context."""


@dataclass(kw_only=True)
class QueryRow(Spending, QueryOutcome, CaseRow, Traits):
    """One retrieval query, with its results and scores."""

    must_pass: bool = False
    reason: str
    needs: list[str]
    grades: list[int]
    expected: list[str]
    k: int
    about_change: bool
    about_withdrawal: bool
    worded_like_old: bool
    others_present: bool
    avoid: list[str] = field(default_factory=list)
    complete_gold: bool = False
    timed: bool = True
    """With several workers, only a sample of the searches is made one at a time."""
    results: list[Hit] = field(default_factory=list)
    latency_ms: float | None = None
    tokens: int | None = None
    ranks: int | None = None
    """How many ranks its results take up."""
    leak: bool | None = None
    missing: list[str] | None = None
    """The needed facts that no active memory states. None where the store was not seen."""
    otherwise: list[QueryOutcome] = field(default_factory=list)


@dataclass(kw_only=True)
class Reply:
    """The agent's reply in one arm of a task, with its grade."""

    text: str
    kind: str
    """exact, approximate, declined or wrong."""
    right: bool
    judge: str
    grounds: list[int] | None = None
    """The places in its context, from 0, of the memories that it cites. None if it cannot cite."""
    tokens_in: int | None = None
    tokens_out: int | None = None
    cost: float | None = None
    unsure: bool = False
    """`right` is only the judge's best guess."""
    outdated: bool = False
    """It gives an outdated value as true."""


@dataclass(kw_only=True)
class TaskOutcome:
    """The judged columns of a `TaskRow`.

    The three replies are from the arms with no memory, with the system's memory, and with the gold
    facts.
    """

    baseline: Reply | None = None
    memory: Reply | None = None
    oracle: Reply | None = None
    stored: bool | None = None
    """Every needed fact is in an active memory. Here and below, None is what cannot be seen."""
    missing: list[str] = field(default_factory=list)
    """The needed facts that are in none."""
    store_right: bool | None = None
    """As `stored`, and no active memory gives a replaced fact or one to avoid as true."""
    consulted: bool | None = None
    in_prompt: bool | None = None
    reused: bool | None = None
    grounded: bool | None = None
    """Every needed fact is among the grounds that the reply cites."""
    strict: bool | None = None
    luck: Luck | None = None
    cause: Cause | None = None


@dataclass(kw_only=True)
class TaskRow(TaskOutcome, CaseRow, Traits):
    """One task, with the agent's replies and the memories that it saw."""

    must_pass: bool = False
    kind: Literal["needs memory", "needs none", "unanswerable"]
    needs: list[str]
    options: list[str]
    expected: list[str]
    avoid: list[str] = field(default_factory=list)
    """Withdrawn or expired facts that lure to a wrong answer."""
    preference: Literal["asked", "unasked"] | None = None
    """It asks outright for a preference, or needs one applied."""
    repeat: int = 0
    """A task has one row for each time that it was set."""
    access: Literal["prompt", "tool", "own"] = "prompt"
    """Memory was put in the prompt, offered as a tool, or left to the agent itself."""
    look_ups: list[str] | None = None
    """What the agent searched for, where memory was its tool."""
    look_up_sizes: list[int] = field(default_factory=list)
    """How many of `results` each look-up gave."""
    results: list[Hit] = field(default_factory=list)
    """The memories that the agent saw."""
    ablated: Reply | None = None
    """The reply with the needed memories taken out, where reuse turns on it."""
    outdated: list[str] = field(default_factory=list)
    """What the answer judge was told is no longer true."""
    outdated_held: list[str] = field(default_factory=list)
    """The replaced facts, and those to avoid, that an active memory gives as true."""
    unsure_held: list[str] = field(default_factory=list)
    """The facts, needed or outdated, of which the judge is unsure whether the store holds them."""
    otherwise: list[TaskOutcome] = field(default_factory=list)


@dataclass(frozen=True)
class StepRows:
    """What a step produced: its tables by name, and notes for the card."""

    tables: dict[str, pl.DataFrame]
    notes: tuple[str, ...] = ()


SENTENCES = ("error", "hidden", "untried", "tasks_unseen", "note")
"""The columns that hold our own sentences, in English. The last three are an experiment's."""
MESSAGES = "messages"
"""The column that adds those sentences' ids and arguments, as a JSON list."""

# The columns whose text comes from the system.
_SYSTEMS = {
    "id",
    "text",
    "sources",
    "superseded_by",
    "merged_from",
    "repeats",
    "held_by",
    "old_served",
    "originals",
    "look_ups",
    "conflicting",
    "error",
}
# Those whose text comes from the suite.
_SUITES = {"asked", "new", "reason", "expected", "options", "outdated", "evidence", "told"}


def frame(
    kind: type[CaseRow],
    rows: Sequence[CaseRow],
    redact: Callable[[str], str],
    mask: Callable[[str], str] = str,
) -> pl.DataFrame:
    """Turn rows into a table, whose column types come from `kind` even if there are no rows.

    `redact` is applied to every text that came from the system, and then `mask` to those and to
    the suite's.
    """

    def clean(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean(key, item) for key, item in value.items()}
        if isinstance(value, list):
            return [clean(name, item) for item in value]
        if name in _SYSTEMS and isinstance(value, str):
            return edit(value, lambda text: mask(redact(text)))
        return edit(value, mask) if name in _SUITES and isinstance(value, str) else value

    return table_of([clean("", asdict(row)) for row in rows], _schema(kind))


def table_of(rows: Sequence[Mapping[str, Any]], schema: Mapping[str, Any]) -> pl.DataFrame:
    """A table with the column `MESSAGES`."""
    kept = [messages_cell(map(row.get, SENTENCES)) for row in rows]
    return pl.DataFrame(rows, schema=schema).with_columns(pl.Series(MESSAGES, kept, pl.String))


def messages_cell(texts: Iterable[str | None]) -> str | None:
    messages = [text.to_json() for text in texts if isinstance(text, Message)]
    return json.dumps(messages) if messages else None


def sentence(row: Mapping[str, Any], column: str) -> str | None:
    """The row's text in one of the columns `SENTENCES`, as a message if it is ours."""
    messages = map(Message.from_json, json.loads(row.get(MESSAGES) or "[]"))
    return next((message for message in messages if message == row[column]), row[column])


def first_sentence(rows: pl.DataFrame, column: str) -> str | None:
    found = rows.filter(pl.col(column).is_not_null())
    return sentence(found.row(0, named=True), column) if len(found) else None


def why_unscored(row: Mapping[str, Any]) -> str | None:
    return sentence(row, "error") or sentence(row, "hidden")


_SCALARS = {
    str: pl.String,
    int: pl.Int64,
    float: pl.Float64,
    bool: pl.Boolean,
    datetime: pl.Datetime("us", "UTC"),
}


def _schema(kind: Any) -> dict[str, Any]:
    return {name: _dtype(hint) for name, hint in get_type_hints(kind).items()}


def _dtype(hint: Any) -> Any:
    if get_origin(hint) is Literal:
        return pl.String
    if get_origin(hint) is list:
        return pl.List(_dtype(get_args(hint)[0]))
    if isinstance(hint, UnionType) or get_args(hint):
        return _dtype(get_args(hint)[0])
    return pl.Struct(_schema(hint)) if is_dataclass(hint) else _SCALARS[hint]
