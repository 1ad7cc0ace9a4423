"""A user's turn with its reply, which several traces may have had a part in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from memcheckup.logs.records import Fields, as_text
from memcheckup.logs.spans import Span
from memcheckup.logs.turns import Turn, said

# The most seconds between two calls for one turn.
_SAME_TURN = 600


@dataclass
class Exchange:
    turn: Turn
    number: int
    """Its place in its trace."""
    who: Fields
    outcome: Fields
    fault: str | None

    def rows(self) -> Iterator[tuple[Span, Fields | str]]:
        """Its messages, each with the span that shows it."""
        question, reply, start = self.turn.question, self.turn.reply, self.turn.question.start
        shared = self.who | {
            # A trace that names no session is a conversation by itself.
            "session_id": self.who["session_id"] or question.trace,
            "event_id": None if question.unnamed else f"{question.trace} {self.number}",
        }
        row = {"role": "user", "text": said(question.asked, "user")[-1], "timestamp": start}
        yield question, self.fault or shared | row | ({} if reply else self.outcome)
        if reply:
            times = filter(None, (self.turn.end, reply.start, start))
            time = max(times, key=lambda text: (_seconds(text), text), default=None)
            row = {"role": "assistant", "text": said(reply.answered, "assistant")[-1]}
            yield reply, self.fault or shared | row | {"timestamp": time} | self.outcome


def without_repeats(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """Where each model call is a trace, a retry or a tool's result sends the question again.

    The user asked it once, and saw the last reply.
    """
    kept: list[Exchange] = []
    latest: dict[tuple[str | None, ...], tuple[Exchange, Span]] = {}
    for one in sorted(exchanges, key=_order):
        call = one.turn.question
        key = (
            as_text(one.who["user_id"]),
            as_text(one.who["session_id"]),
            *said(call.asked, "user"),
        )
        first, before = latest.get(key, (one, call))
        if not _goes_on(before, call):
            kept.append(first := one)
        elif one.turn.reply:
            first.turn.reply, first.turn.end = one.turn.reply, one.turn.end
        first.outcome |= {name: value for name, value in one.outcome.items() if value is not None}
        latest[key] = first, call
    return kept


def _goes_on(before: Span, call: Span) -> bool:
    if before.trace == call.trace or _seconds(call.start) - _seconds(before.start) > _SAME_TURN:
        return False
    # A question that is asked again comes after its first asking, or with no history at all.
    resent = call.asked == before.asked and (before.failed or len(said(call.asked, "user")) > 1)
    last = call.asked[-1]
    return resent or (
        len(call.asked) > len(before.asked) and not (last.role == "user" and last.text)
    )


def _order(exchange: Exchange) -> tuple[float, str, int, str]:
    call = exchange.turn.question
    return _seconds(call.start), call.start or "", len(call.asked), call.trace


def _seconds(time: str | None) -> float:
    """Near enough to tell minutes apart, and 0 for any other spelling."""
    try:
        whole, _, fraction = (time or "").partition(".")
        if whole.isdecimal():
            return float(f"{whole[:10]}.{whole[10:]}{fraction}")
        moment = datetime.fromisoformat(time or "")
    except ValueError:
        return 0
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
