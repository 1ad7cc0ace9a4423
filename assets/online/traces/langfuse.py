"""Langfuse traces, observations and scores, from its exports, its API and its download button."""

from collections.abc import Iterator
from dataclasses import replace

from memcheckup.assets.online.formats.messages import messages_in
from memcheckup.assets.online.traces.lookups import found_in
from memcheckup.assets.online.traces.spans import (
    Kind,
    Span,
    SpanScore,
    TraceFormat,
    in_utc,
    objects,
    scores,
)
from memcheckup.readers.records import Fields, as_text, first_of, fold, lookup, parsed, unquoted

FOLDERS = ("traces", "observations", "observations_v2", "scores")
"""The folders of its blob export. Each has a file for every period, even an empty one."""

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("SPAN", "GENERATION", "AGENT", "CHAIN"), "step"),
    **dict.fromkeys(("EVENT", "TOOL", "EMBEDDING", "EVALUATOR", "GUARDRAIL"), "other"),
    "RETRIEVER": "lookup",
}
_TRACE_KEYS = {"projectid", "bookmarked", "htmlpath", "release", "observations", "tags"}
_NOT_SCORES = {"input", "output", "metadata", "scores", "comments", *_TRACE_KEYS}


def _is_observation(record: Fields) -> bool:
    names = set(map(fold, record))
    return {"id", "traceid", "starttime"} <= names and str(lookup(record, "type")) in _KINDS


def _is_trace(record: Fields) -> bool:
    names = set(map(fold, record))
    has_content = "input" in names or not names.isdisjoint(_TRACE_KEYS)
    is_chat = not names.isdisjoint({"role", "text"}) or (
        "input" not in names and not names.isdisjoint({"answer", "response", "reply"})
    )
    return {"id", "timestamp"} <= names and has_content and not is_chat


def _is_score(record: Fields) -> bool:
    names = set(map(fold, record))
    return {"name", "value", "traceid"} <= names and not names.isdisjoint({"source", "datatype"})


def _recognizes(record: Fields) -> bool:
    trace = record.get("trace")
    is_trace = _is_trace(trace if isinstance(trace, dict) else record)
    return is_trace or _is_observation(record) or _is_score(record)


def _spans(record: Fields, mapped: dict[str, str]) -> Iterator[Span]:
    if _is_score(record):
        # A score of a session or of a data set has no trace.
        name = as_text(lookup(record, "trace_id")) or "no trace"
        yield Span(
            name,
            f"score {lookup(record, 'id')}",
            None,
            "",
            "other",
            None,
            None,
            scores=_score(record),
        )
        return
    if _is_observation(record):
        yield _observation(record, mapped)
        return
    trace = record["trace"] if isinstance(record.get("trace"), dict) else record
    name = as_text(lookup(trace, "id")) or ""
    time = in_utc(lookup(trace, "timestamp"))
    span = _span(trace, mapped, name, "step", time, None)
    # A table of one's own may look like this one, and have our columns. A list is a score's.
    own = {name: lookup(trace, name) for name in ("version", "feedback", "task_completed")}
    own = {name: cell for name, cell in own.items() if not isinstance(parsed(cell), list)}
    log_values = own | {"retrieved": lookup(trace, "retrieved")} | span.log_values
    yield replace(span, id="", log_values=log_values, scores=span.scores or list(_scores(record)))
    # The download lists its observations twice.
    for observation in objects(record.get("observations") or trace.get("observations")):
        yield replace(_observation(observation, mapped), trace=name)


def _observation(record: Fields, mapped: dict[str, str]) -> Span:
    kind = _KINDS.get(str(lookup(record, "type")), "other")
    start, end = in_utc(lookup(record, "start_time")), in_utc(lookup(record, "end_time"))
    span = _span(record, mapped, as_text(lookup(record, "trace_id")) or "", kind, start, end)
    # Newer exports have no traces file, and repeat the trace's fields on each observation.
    # In older ones, an observation's version is its component's and not the arm.
    arm = {"version": lookup(record, "version")} if lookup(record, "user_id") else {}
    parent = as_text(lookup(record, "parent_observation_id")) or ""
    return replace(span, parent=parent, log_values=arm | span.log_values)


def _span(
    record: Fields,
    mapped: dict[str, str],
    trace: str,
    kind: Kind,
    start: str | None,
    end: str | None,
) -> Span:
    paths = {"user_id": "user_id", "session_id": "session_id"} | mapped
    output = lookup(record, "output")
    return Span(
        trace=trace,
        id=as_text(lookup(record, "id")) or "",
        parent=None,
        name=as_text(lookup(record, "name")) or "",
        kind=kind,
        start=start,
        end=end,
        asked=messages_in(unquoted(lookup(record, "input")), "user") if kind == "step" else [],
        answered=messages_in(unquoted(output), "assistant") if kind == "step" else [],
        found=found_in(output) if kind == "lookup" else None,
        log_values={
            name: first_of(record, path, f"metadata.{path}") for name, path in paths.items()
        },
        scores=list(_scores(record)),
        failed=lookup(record, "level") == "ERROR",
    )


def _scores(record: Fields) -> Iterator[SpanScore]:
    for score in objects(parsed(record.get("scores"))):
        yield from _score(score)
    # The batch export has a column for each score, which lists its values.
    for name, cell in record.items():
        if fold(name) not in _NOT_SCORES and isinstance(given := parsed(cell), list):
            yield from scores(name, given)


def _score(score: Fields) -> list[SpanScore]:
    value = first_of(score, "value", "string_value")
    # A category's number is only its place in a list.
    if lookup(score, "data_type") == "CATEGORICAL":
        value = first_of(score, "string_value", "value")
    return scores(
        lookup(score, "name"), value, lookup(score, "source") not in ("EVAL", "ANNOTATION")
    )


FORMAT = TraceFormat(_recognizes, frozenset({"trace", "traceid", "input", *_TRACE_KEYS}), _spans)
