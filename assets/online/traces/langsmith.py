"""LangSmith runs, from its API, its SDK and its bulk export."""

from collections.abc import Iterator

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
from memcheckup.readers.records import Fields, as_text, first_of, fold, lookup, parsed

_KINDS: dict[str, Kind] = {"chain": "step", "llm": "step", "retriever": "lookup"}
# A run's own `session_id` is its project.
_METADATA = {"user_id": ("user_id",), "session_id": ("thread_id", "session_id", "conversation_id")}


def _recognizes(record: Fields) -> bool:
    return {"id", "runtype", "starttime"} <= set(map(fold, record))


def _spans(run: Fields, mapped: dict[str, str], outer: Span | None = None) -> Iterator[Span]:
    name = as_text(lookup(run, "id")) or ""
    kind = _KINDS.get(str(lookup(run, "run_type")), "other")
    metadata, outputs = first_of(run, "extra.metadata", "metadata"), lookup(run, "outputs")
    log_values = {column: first_of(metadata, *keys) for column, keys in _METADATA.items()}
    for column, path in mapped.items():
        found = lookup(metadata, path.removeprefix("metadata."))
        log_values[column] = lookup(run, path) if found is None else found
    span = Span(
        trace=outer.trace if outer else as_text(lookup(run, "trace_id")) or name,
        id=name,
        parent=outer.id if outer else as_text(lookup(run, "parent_run_id")) or None,
        name=as_text(lookup(run, "name")) or "",
        kind=kind,
        start=in_utc(lookup(run, "start_time")),
        end=in_utc(lookup(run, "end_time")),
        asked=messages_in(lookup(run, "inputs"), "user") if kind == "step" else [],
        answered=messages_in(outputs, "assistant") if kind == "step" else [],
        found=found_in(outputs) if kind == "lookup" else None,
        log_values=log_values,
        scores=list(_scores(run)),
        failed=bool(lookup(run, "error")),
    )
    yield span
    for child in objects(run.get("child_runs")):
        yield from _spans(child, mapped, span)


def _scores(run: Fields) -> Iterator[SpanScore]:
    stats = parsed(lookup(run, "feedback_stats"))
    for name, given in stats.items() if isinstance(stats, dict) else ():
        words = lookup(given, "values")
        mean = lookup(given, "avg")
        yield from scores(name, list(words) if mean is None and isinstance(words, dict) else mean)


FORMAT = TraceFormat(_recognizes, frozenset({"runtype"}), _spans)
