"""Turning traces into log rows. To add a tracing format, write its module and list it here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from memcheckup.logs.columns import NOT_A_MESSAGE
from memcheckup.logs.langfuse import LANGFUSE
from memcheckup.logs.otel import OTEL
from memcheckup.logs.records import Fields, Record, fold, lookup
from memcheckup.logs.spans import Span, TraceFormat
from memcheckup.logs.turns import Turn, said, turns_of
from memcheckup.settings.logs import LogSettings

_FORMATS = (OTEL, LANGFUSE)
_MARKS = frozenset().union(*(one.marks for one in _FORMATS))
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


def is_trace(fields: Fields) -> bool:
    return _format_of(fields) is not None


def may_be_traces(keys: Iterable[str]) -> bool:
    return not _MARKS.isdisjoint(map(fold, keys))


def _format_of(fields: Fields) -> TraceFormat | None:
    return next((one for one in _FORMATS if one.recognizes(fields)), None)


class Traces:
    """Gathers spans from any number of files, and then reads each trace as a whole."""

    def __init__(self, settings: LogSettings) -> None:
        named = settings.columns.model_dump(exclude_unset=True)
        self._mapped = {name: named[name] for name in (*_WHO, *_OUTCOME) if name in named}
        # A record that has what the settings call a message is read as the settings say.
        self._own = settings.messages or settings.columns.role
        self._traces: dict[str, dict[str, list[_Copy]]] = defaultdict(lambda: defaultdict(list))

    def take(self, file: int, records: list[Record]) -> list[Record]:
        """Keep the records that are traces, and return the others."""
        keys = set[str]().union(*(fields for _, fields in records if isinstance(fields, dict)))
        if not may_be_traces(keys):
            return records
        others = []
        for line, fields in records:
            known = (
                isinstance(fields, dict) and not lookup(fields, self._own) and _format_of(fields)
            )
            if not (known and isinstance(fields, dict)):
                others.append((line, fields))
                continue
            for span in known.spans(fields, self._mapped):
                if span.trace:
                    self._traces[span.trace][span.id].append(_Copy(file, line, span))
                else:
                    others.append((line, "the span has no trace id. Export it with its ids."))
        return others

    def rows(self) -> tuple[dict[int, list[Record]], set[int]]:
        """Each file's rows, and the files that hold part of a trace that has a message."""
        rows: dict[int, list[Record]] = defaultdict(list)
        supporting = set()
        for copies in self._traces.values():
            given = defaultdict(list)
            for span, row in _messages([_fullest(same) for same in copies.values()]):
                given[span.id].append(row)
            for name, same in copies.items():
                for copy in same:
                    rows[copy.file] += [
                        (copy.line, row) for row in given.get(name, [NOT_A_MESSAGE])
                    ]
                    supporting |= {copy.file} if given else set()
        return rows, supporting


def _fullest(copies: list[_Copy]) -> Span:
    """A span that was exported again may have been finished or scored since."""
    if len(copies) == 1:
        return copies[0].span
    spans = sorted((copy.span for copy in copies), key=lambda span: (len(repr(span)), repr(span)))
    told = {key: value for span in spans for key, value in span.told.items() if _is_said(value)}
    return replace(spans[-1], told=told)


def _is_said(value: Any) -> bool:
    return value is not None and value != ""


def _messages(spans: list[Span]) -> Iterator[tuple[Span, Fields | str]]:
    # The outermost span has the first word on who the user is.
    spans.sort(key=lambda span: (span.parent is not None, span.start or "", span.id))
    turns = turns_of(spans)
    variants = {variant for span in spans for variant in span.told.get("variants", ())}
    for number, turn in enumerate(turns):
        speakers = [turn.question, *spans]
        who = {name: _told(speakers, name) for name in _WHO}
        # A trace that names no session is a conversation by itself.
        who["session_id"] = who["session_id"] or turn.question.trace
        sources = (
            [turn.question, turn.reply or turn.question] if turn is not turns[-1] else speakers
        )
        outcome = {name: _told(sources, name) for name in _OUTCOME}
        if outcome["retrieved"] is None:
            outcome["retrieved"] = turn.retrieved
        for span, row in _pair(turn, outcome):
            row |= who | {"event_id": f"{span.trace} {number}"}
            yield span, _FLAGS_DIFFER if len(variants) > 1 else row


def _told(spans: list[Span], name: str) -> Any:
    return next(filter(_is_said, (span.told.get(name) for span in spans)), None)


def _pair(turn: Turn, outcome: Fields) -> Iterator[tuple[Span, Fields]]:
    start = turn.question.start
    question = {"role": "user", "text": said(turn.question.asked, "user")[-1], "timestamp": start}
    yield turn.question, question if turn.reply else question | outcome
    if turn.reply:
        text = said(turn.reply.answered, "assistant")[-1]
        time = max(turn.end or "", turn.reply.start or "", start or "") or None
        yield turn.reply, {"role": "assistant", "text": text, "timestamp": time} | outcome
