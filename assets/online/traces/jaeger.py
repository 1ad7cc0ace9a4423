"""Jaeger's JSON, from its API and its download button. Its tags are OpenTelemetry's attributes."""

from collections.abc import Iterator

from memcheckup.assets.online.traces.otel import attributes_of, span_of
from memcheckup.assets.online.traces.spans import Span, TraceFormat, objects
from memcheckup.readers.records import Fields, lookup


def _listed(record: Fields) -> list[Fields]:
    """The record's spans. A record is a trace, or one span if it is from Jaeger's storage."""
    spans = objects(record.get("spans")) or [record]
    return [span for span in spans if "operationName" in span and "spanID" in span]


def _spans(record: Fields, mapped: dict[str, str]) -> Iterator[Span]:
    for span in _listed(record):
        process = span.get("process") or lookup(record.get("processes"), str(span.get("processID")))
        start, duration = span.get("startTime"), span.get("duration")
        timed = isinstance(start, int) and isinstance(duration, int)
        plain = {
            "trace_id": span.get("traceID"),
            "span_id": span["spanID"],
            "parent_id": span.get("parentSpanID") or lookup(span, "references.0.spanID"),
            "name": span["operationName"],
            "start_time": start,
            "end_time": span["startTime"] + duration if timed else None,
            "attributes": span.get("tags"),
            "events": [{"attributes": log.get("fields")} for log in objects(span.get("logs"))],
        }
        yield span_of(plain, attributes_of({"attributes": lookup(process, "tags")}), mapped)


FORMAT = TraceFormat(lambda record: bool(_listed(record)), frozenset({"spans", "spanid"}), _spans)
