"""Langfuse traces and observations, from its batch export, its API and its download button."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from memcheckup.logs.messages import messages_in
from memcheckup.logs.records import Fields, as_text, first_of, fold, lookup, parsed
from memcheckup.logs.spans import Kind, Span, TraceFormat, objects
from memcheckup.logs.values import memories

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("SPAN", "GENERATION", "AGENT", "CHAIN"), "step"),
    **dict.fromkeys(("EVENT", "TOOL", "EMBEDDING", "EVALUATOR", "GUARDRAIL"), "other"),
    "RETRIEVER": "lookup",
}
_TRACE_KEYS = {"projectid", "bookmarked", "htmlpath", "release", "observations", "tags"}
_ZONELESS = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+")


def _is_observation(record: Fields) -> bool:
    names = set(map(fold, record))
    return {"id", "traceid", "starttime"} <= names and str(lookup(record, "type")) in _KINDS


def _is_trace(record: Fields) -> bool:
    names = set(map(fold, record))
    has_content = "input" in names or not names.isdisjoint(_TRACE_KEYS)
    return {"id", "timestamp"} <= names and has_content and names.isdisjoint({"role", "text"})


def _recognizes(record: Fields) -> bool:
    trace = record.get("trace")
    return _is_trace(trace if isinstance(trace, dict) else record) or _is_observation(record)


def _spans(record: Fields, mapped: dict[str, str]) -> Iterator[Span]:
    if _is_observation(record):
        yield _observation(record, mapped)
        return
    trace = record["trace"] if isinstance(record.get("trace"), dict) else record
    scores = objects(parsed(trace.get("scores") or record.get("scores")))
    fields = trace | {"scores": {str(score.get("name")): score.get("value") for score in scores}}
    name = as_text(lookup(trace, "id")) or ""
    time = _utc(lookup(trace, "timestamp"))
    span = _span(fields, mapped, name, "step", time, None)
    yield replace(span, id="", told={"version": lookup(trace, "version")} | span.told)
    # The download lists its observations twice.
    for observation in objects(record.get("observations") or trace.get("observations")):
        yield replace(_observation(observation, mapped), trace=name)


def _observation(record: Fields, mapped: dict[str, str]) -> Span:
    kind = _KINDS.get(str(lookup(record, "type")), "other")
    start, end = _utc(lookup(record, "start_time")), _utc(lookup(record, "end_time"))
    span = _span(record, mapped, as_text(lookup(record, "trace_id")) or "", kind, start, end)
    # Newer exports have no traces file, and repeat the trace's fields on each observation.
    # In older ones, an observation's version is its component's and not the arm.
    arm = {"version": lookup(record, "version")} if lookup(record, "user_id") else {}
    parent = as_text(lookup(record, "parent_observation_id")) or ""
    return replace(span, parent=parent, told=arm | span.told)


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
        asked=messages_in(_unquoted(lookup(record, "input")), "user") if kind == "step" else [],
        answered=messages_in(_unquoted(output), "assistant") if kind == "step" else [],
        retrieved=memories(output) if kind == "lookup" else None,
        told={name: first_of(record, path, f"metadata.{path}") for name, path in paths.items()},
    )


def _unquoted(payload: Any) -> Any:
    """Plain words are often exported as a JSON string, with its quotes and escapes."""
    if isinstance(payload, str) and payload.startswith('"'):
        inner = parsed(f"[{payload}]")
        if isinstance(inner, list) and len(inner) == 1:
            return inner[0]
    return payload


def _utc(value: Any) -> str | None:
    text = as_text(value)
    if text and _ZONELESS.fullmatch(text.removesuffix("Z")):
        whole, _, fraction = text.removesuffix("Z").replace(" ", "T").partition(".")
        return f"{whole}.{fraction:0<6}Z" if whole.count(":") == 2 else f"{whole}Z"
    return text or None


LANGFUSE = TraceFormat(_recognizes, frozenset({"trace", "traceid", "input", *_TRACE_KEYS}), _spans)
