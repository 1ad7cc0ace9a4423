"""Turns traces into log rows.

To add a tracing format, write its module and list it in `_FORMATS`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from memcheckup.assets.online.formats.messages import UNREADABLE
from memcheckup.assets.online.traces import arguments, lookups
from memcheckup.assets.online.traces.exchanges import (
    CUT,
    Exchange,
    drop_false_sessions,
    drop_templates,
    without_repeats,
)
from memcheckup.assets.online.traces.requests import Requests
from memcheckup.assets.online.traces.scores import Feedback
from memcheckup.assets.online.traces.side_calls import without_side_calls
from memcheckup.assets.online.traces.spans import Span, TraceFormat
from memcheckup.assets.online.traces.turns import turns_of
from memcheckup.readers.records import NOT_A_MESSAGE, Fields, Record, fold, lookup
from memcheckup.settings.logs import LogSettings

_MODULES = (
    "otel",
    "jaeger",
    "mlflow",
    "langsmith",
    "langfuse",
)
"""Each has a `FORMAT`. A record is read by the first that recognizes it."""
_FORMATS: list[TraceFormat] = [import_module(f"{__package__}.{name}").FORMAT for name in _MODULES]
_REQUESTS = Requests(LogSettings())
_MARKS = _REQUESTS.marks.union(*(one.marks for one in _FORMATS))
# By these the header of a table of traces is known.
TRACE_COLUMNS = _MARKS | {"id", "output", "starttime"}

_WHO = ("user_id", "session_id", "version", "simulated")
_OUTCOME = ("task_completed", "feedback", "retrieved")
_FLAGS_DIFFER = (
    "the trace has several feature flag variants. Name the flag of the canary, as in "
    'logs.columns.version = "feature_flag.KEY".'
)


@dataclass(frozen=True)
class _Copy:
    file: int
    line: int
    span: Span


@dataclass
class TraceRows:
    """The rows that the traces gave. Files are keyed by their index in the ingest."""

    rows: dict[int, list[Record]] = field(default_factory=lambda: defaultdict(list))
    supporting: set[int] = field(default_factory=set)
    """The files that are useful even if they give no message."""
    strays: Counter[int] = field(default_factory=Counter)
    """How many feedback scores are for traces that gave no message in this ingest."""


def is_trace(fields: Fields) -> bool:
    """Whether any tracing format recognizes this record."""
    return any(one.recognizes(fields) for one in _FORMATS) or _REQUESTS.recognizes(fields)


def may_be_traces(keys: Iterable[str]) -> bool:
    """A quick test on a file's keys. If it is false, no record is a trace."""
    return not _MARKS.isdisjoint(map(fold, keys))


class Traces:
    """Gathers spans from any number of files, and then reads each trace as a whole."""

    def __init__(self, settings: LogSettings) -> None:
        named = settings.columns.model_dump(exclude_unset=True)
        self._settings, self._requests = settings, Requests(settings)
        self._mapped = {name: named[name] for name in (*_WHO, *_OUTCOME) if name in named}
        self._mapped |= settings.own
        self._traces: dict[str, dict[str, list[_Copy]]] = defaultdict(lambda: defaultdict(list))

    def take(self, file: int, records: list[Record]) -> list[Record]:
        """Keep the records that are traces, and return the others."""
        keys = set[str]().union(*(fields for _, fields in records if isinstance(fields, dict)))
        if not (may_be_traces(keys) or self._settings.messages):
            return records
        others = []
        requests = self._requests.among([fields for _, fields in records])
        for (line, fields), is_request in zip(records, requests, strict=True):
            if not (isinstance(fields, dict) and (known := self._format_of(fields, is_request))):
                others.append((line, fields))
                continue
            for span in known.spans(fields, self._mapped):
                if span.trace:
                    self._traces[span.trace][span.id].append(_Copy(file, line, span))
                else:
                    others.append((line, "the span has no trace id. Export it with its ids."))
        return others

    def _format_of(self, fields: Fields, is_request: bool) -> TraceFormat | Requests | None:
        if is_request:
            return self._requests
        # A record that has what the settings call a message is read as the settings say.
        own = (self._settings.messages or self._settings.columns.role, self._settings.answer)
        if any(lookup(fields, path) for path in own if path):
            return None
        return next((one for one in _FORMATS if one.recognizes(fields)), None)

    def rows(self) -> TraceRows:
        """Convert all the spans that were taken.

        Each row is credited to its span's file and line.
        """
        traces = [[_fullest(same) for same in one.values()] for one in self._traces.values()]
        every = [span for spans in traces for span in spans]
        lookup_style, feedback = lookups.LookUpStyle(every), Feedback(every, self._settings)
        calls = arguments.Arguments(traces)
        exchanges = [
            exchange
            for spans in traces
            for exchange in _exchanges(
                [lookup_style.settled(span) for span in spans], calls, feedback, self._settings.own
            )
        ]
        answered = {exchange.turn.question.trace for exchange in exchanges}
        exchanges = without_side_calls(exchanges)
        drop_false_sessions(exchanges)
        drop_templates(exchanges)
        given: dict[tuple[str, str], list[Fields | str]] = defaultdict(list)
        for exchange in without_repeats(exchanges):
            for span, row in exchange.rows():
                given[span.trace, span.id].append(row)
        cut = {span.trace: span.id for span in every if UNREADABLE in span.asked}
        given |= {key: [CUT] for key in cut.items() if key[0] not in answered}
        found = TraceRows()
        for copy in (c for one in self._traces.values() for same in one.values() for c in same):
            span = copy.span
            rows = given.get((span.trace, span.id), [NOT_A_MESSAGE])
            found.rows[copy.file] += [(copy.line, row) for row in rows]
            if given or (span.scores and span.kind == "other"):
                found.supporting.add(copy.file)
            if span.trace not in answered:
                found.strays[copy.file] += any(map(feedback.counts, span.scores))
        return found


def _fullest(copies: list[_Copy]) -> Span:
    """Merge the copies of a span. One that was exported again may have been finished or scored."""
    if len(copies) == 1:
        return copies[0].span
    spans = sorted((copy.span for copy in copies), key=lambda span: (len(repr(span)), repr(span)))
    log_values = {
        key: value for span in spans for key, value in span.log_values.items() if _is_said(value)
    }
    return replace(
        spans[-1], log_values=log_values, scores=[one for span in spans for one in span.scores]
    )


def _is_said(value: Any) -> bool:
    return value is not None and value != ""


def _exchanges(
    spans: list[Span], calls: arguments.Arguments, feedback: Feedback, own: dict[str, str]
) -> Iterator[Exchange]:
    # The outermost span has the first word on who the user is.
    spans.sort(key=lambda span: (span.parent is not None, span.start or "", span.id))
    spans, unclear = calls.settled(spans)
    turns = turns_of(spans)
    variants = {variant for span in spans for variant in span.log_values.get("variants", ())}
    for number, turn in enumerate(turns):
        fault = arguments.UNCLEAR if turn.question.id in unclear else None
        fault = _FLAGS_DIFFER if len(variants) > 1 else fault
        speakers = [turn.question, *spans]
        sources = (
            [turn.question, turn.reply or turn.question] if turn is not turns[-1] else speakers
        )
        outcome = {name: _log_value(sources, name) for name in _OUTCOME}
        outcome |= {name: _own_value(sources, name, path) for name, path in own.items()}
        if outcome["retrieved"] is None:
            outcome["retrieved"] = turn.retrieved
        if scored := feedback.of(sources):
            outcome["feedback"] = scored
        yield Exchange(
            turn, number, {name: _log_value(speakers, name) for name in _WHO}, outcome, fault
        )


def _own_value(spans: list[Span], name: str, path: str) -> Any:
    """A field of the spans, or else their score of that name."""
    wanted = fold(path.removeprefix("scores."))
    scores = (score.value for span in spans for score in span.scores if fold(score.name) == wanted)
    return next(filter(_is_said, (_log_value(spans, name), *scores)), None)


def _log_value(spans: list[Span], name: str) -> Any:
    return next(filter(_is_said, (span.log_values.get(name) for span in spans)), None)
