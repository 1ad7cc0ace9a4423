"""MLflow traces, as `Trace.to_json` and the table of `search_traces` give them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from memcheckup.assets.online.traces.otel import attributes_of, span_of
from memcheckup.assets.online.traces.spans import Span, SpanScore, TraceFormat, objects, scores
from memcheckup.readers.records import Fields, as_text, first_of, lookup, parsed, unquoted


def _recognizes(record: Fields) -> bool:
    if "info" in record and "data" in record:
        return first_of(record["info"], "trace_id", "request_id") is not None
    return "spans" in record and ("trace_metadata" in record or "request_metadata" in record)


def _spans(record: Fields, mapped: dict[str, str]) -> Iterator[Span]:
    info = record.get("info", record)
    trace = as_text(first_of(info, "trace_id", "request_id")) or ""
    shared: Fields = {}
    for name in ("tags", "trace_metadata", "request_metadata"):
        part = attributes_of({"attributes": lookup(info, name)})
        shared |= part | {name: part}
    for span in objects(parsed(first_of(record, "data.spans", "spans"))):
        # Every attribute is stored as JSON.
        attributes = {key: unquoted(value) for key, value in attributes_of(span).items()}
        yield replace(span_of(span | {"attributes": attributes}, shared, mapped), trace=trace)
    given = [
        score for one in objects(parsed(lookup(info, "assessments"))) for score in _scores(one)
    ]
    if given:
        yield Span(trace, "assessments", None, "", "other", None, None, scores=given)


def _scores(assessment: Any) -> list[SpanScore]:
    by_user = lookup(assessment, "source.source_type") == "HUMAN"
    name = first_of(assessment, "assessment_name", "name")
    withdrawn = assessment.get("valid") is False
    return [] if withdrawn else scores(name, lookup(assessment, "feedback.value"), by_user)


FORMAT = TraceFormat(_recognizes, frozenset({"info", "spans"}), _spans)
