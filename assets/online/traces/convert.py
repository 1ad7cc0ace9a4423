"""Turns traces into log rows.

Spans wait on disk, and only one trace is in memory at a time. What can be learned only from all of
them, such as a prompt's template, takes a pass of its own.

To add a tracing format, write its module and list it in `_FORMATS`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import count, filterfalse
from typing import Any, NamedTuple

from memcheckup.assets.online.formats.messages import UNREADABLE
from memcheckup.assets.online.traces import arguments, lookups, templates
from memcheckup.assets.online.traces.exchanges import CUT, Exchange, FalseSessions, without_repeats
from memcheckup.assets.online.traces.requests import Requests
from memcheckup.assets.online.traces.scores import Feedback
from memcheckup.assets.online.traces.scratch import Scratch, Sorted
from memcheckup.assets.online.traces.side_calls import SideCalls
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


class _Copy(NamedTuple):
    """A span as one line of a file shows it."""

    file: int
    line: int
    arrival: int
    """How many spans were read before it."""
    span: Span


class _Trace(NamedTuple):
    """What is kept of a trace while its exchanges are worked on."""

    name: str
    arrival: int
    places: list[tuple[int, int, str]]
    """The file, line and id of each copy of a span."""
    cut: str | None
    """The span that cannot be read, if that left the trace with no turn."""


class _Given(NamedTuple):
    """A row, with the span that shows it."""

    trace: str
    span: str
    order: tuple[float | str, ...]
    row: Fields | str


class _Line(NamedTuple):
    """The rows of one copy of a span."""

    file: int
    line: int
    arrival: int
    rows: list[Fields | str]


@dataclass
class TraceRows:
    """The rows that the traces gave. Files are keyed by their index in the ingest."""

    lines: Sorted[_Line]
    supporting: set[int] = field(default_factory=set)
    """The files that are useful even if they give no message."""
    strays: Counter[int] = field(default_factory=Counter)
    """How many feedback scores are for traces that gave no message in this ingest."""

    def of(self, file: int) -> Iterator[Record]:
        """In the order of the file's lines."""
        return ((one.line, row) for one in self.lines.group(file) for row in one.rows)


def is_trace(fields: Fields) -> bool:
    """Whether any tracing format recognizes this record."""
    return any(one.recognizes(fields) for one in _FORMATS) or _REQUESTS.recognizes(fields)


def may_be_traces(keys: Iterable[str]) -> bool:
    """A quick test on a file's keys. If it is false, no record is a trace."""
    return not _MARKS.isdisjoint(map(fold, keys))


class Traces:
    """Gathers spans from any number of files, and then reads each trace as a whole."""

    def __init__(self, settings: LogSettings, scratch: Scratch) -> None:
        named = settings.columns.model_dump(exclude_unset=True)
        self._settings, self._requests = settings, Requests(settings)
        self._mapped = {name: named[name] for name in (*_WHO, *_OUTCOME) if name in named}
        self._mapped |= settings.own
        self._scratch, self._arrivals = scratch, count()
        self._copies = Sorted[_Copy](scratch, lambda copy: (copy.span.trace,))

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
                    self._copies.add(_Copy(file, line, next(self._arrivals), span))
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
        found = TraceRows(Sorted(self._scratch, lambda one: (one.file, one.line, one.arrival)))
        traces = Sorted[_Trace](self._scratch, lambda trace: (trace.name,))
        given = Sorted[_Given](self._scratch, lambda one: (one.trace, *one.order))
        exchanges = _conversation(self._exchanges(traces, found), self._scratch)
        for exchange in without_repeats(exchanges, self._scratch):
            for span, row in exchange.rows():
                given.add(_Given(span.trace, span.id, exchange.order, row))
        files, any_cut = set[int](), False
        for trace in traces:
            rows: dict[str, list[Fields | str]] = defaultdict(list)
            for one in given.group(trace.name):
                rows[one.span].append(one.row)
            if trace.cut is not None:
                rows[trace.cut], any_cut = [CUT], True
            for file, line, span_id in trace.places:
                found.lines.add(
                    _Line(file, line, trace.arrival, rows.get(span_id, [NOT_A_MESSAGE]))
                )
                files.add(file)
        if given or any_cut:
            found.supporting |= files
        return found

    def _exchanges(self, traces: Sorted[_Trace], found: TraceRows) -> Iterator[Exchange]:
        """Every trace's exchanges. The trace goes to `traces`, and its scores count in `found`."""
        lookup_style, calls = lookups.LookUpStyle(), arguments.Arguments()
        feedback = Feedback(self._settings)
        for _, spans in self._traces():
            for learner in (lookup_style, calls, feedback):
                learner.see(spans)
        for copies, spans in self._traces():
            settled, first = [lookup_style.settled(span) for span in spans], copies[0]
            exchanges = [
                *_exchanges_of(settled, first.arrival, calls, feedback, self._settings.own)
            ]
            cut = [span.id for span in spans if UNREADABLE in span.asked and not exchanges]
            places = [(copy.file, copy.line, copy.span.id) for copy in copies]
            traces.add(_Trace(first.span.trace, first.arrival, places, cut[-1] if cut else None))
            for file, _, _, span in copies:
                if span.scores and span.kind == "other":
                    found.supporting.add(file)
                if not exchanges:
                    found.strays[file] += any(map(feedback.counts, span.scores))
            yield from exchanges
        self._copies.clear()

    def _traces(self) -> Iterator[tuple[list[_Copy], list[Span]]]:
        """Each trace's copies of spans, and the spans that they merge into."""
        for copies in self._copies.groups():
            by_id = defaultdict(list)
            for copy in copies:
                by_id[copy.span.id].append(copy)
            alike = by_id.values()
            yield [copy for same in alike for copy in same], [*map(_fullest, alike)]


def _conversation(exchanges: Iterable[Exchange], scratch: Scratch) -> Iterator[Exchange]:
    """The exchanges that users saw, with no made-up session and no template."""
    held, side_calls = Sorted[Exchange](scratch, lambda _: (0,)), SideCalls(scratch)
    for one in exchanges:
        held.add(one)
        side_calls.see(one)
    side_calls.learn()
    sessions, prompts = FalseSessions(scratch), templates.Templates(scratch)
    for one in filterfalse(side_calls.has, held):
        sessions.see(one)
        # Spans with the same name are assumed to use the same template.
        prompts.see(one.turn.question.name, one.asked)
    prompts.learn()
    are_false = sessions.found()
    for one in filterfalse(side_calls.has, held):
        if are_false and one.turn.question.unnamed:
            one.who["session_id"] = None
        one.words = prompts.users_words(one.turn.question.name, one.asked)
        one.fault = one.fault or (None if one.words else templates.UNCLEAR)
        yield one
    held.clear()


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


def _exchanges_of(
    spans: list[Span],
    arrival: int,
    calls: arguments.Arguments,
    feedback: Feedback,
    own: dict[str, str],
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
        who = {name: _log_value(speakers, name) for name in _WHO}
        yield Exchange(turn, arrival, number, who, outcome, fault)


def _own_value(spans: list[Span], name: str, path: str) -> Any:
    """A field of the spans, or else their score of that name."""
    wanted = fold(path.removeprefix("scores."))
    scores = (score.value for span in spans for score in span.scores if fold(score.name) == wanted)
    return next(filter(_is_said, (_log_value(spans, name), *scores)), None)


def _log_value(spans: list[Span], name: str) -> Any:
    return next(filter(_is_said, (span.log_values.get(name) for span in spans)), None)
