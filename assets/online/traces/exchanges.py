"""Pairs each user's turn with its reply, which several traces may have had a part in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from memcheckup.assets.online.formats.messages import UNREADABLE
from memcheckup.assets.online.traces.scratch import Counts, Scratch, Sorted, short_key
from memcheckup.assets.online.traces.spans import Span
from memcheckup.assets.online.traces.turns import TraceTurn, said
from memcheckup.files import digest
from memcheckup.readers.records import Fields, as_text

CUT = "the span has an object that was cut short or cannot be read. Record it whole, as JSON."
SAME_TURN = 600
"""The most seconds between two calls for one turn."""


@dataclass
class Exchange:
    """One turn and its reply, ready to become log rows.

    `who` holds the user, session and arm, and `outcome` the feedback, completion and retrieved
    memories. `fault` says why it cannot be used.
    """

    turn: TraceTurn
    arrival: int
    """How many spans were read before the first of its trace."""
    number: int
    """Its place in its trace."""
    who: Fields
    outcome: Fields
    fault: str | None
    words: str | None = None
    """What the user wrote, where the question is a prompt that holds more."""

    @property
    def asked(self) -> str:
        return self.words or said(self.turn.question.asked, "user")[-1]

    @property
    def order(self) -> tuple[float, str, int, str, int]:
        call = self.turn.question
        return seconds(call.start), call.start or "", len(call.asked), call.trace, self.number

    def rows(self) -> Iterator[tuple[Span, Fields | str]]:
        """Its messages, each with the span that shows it."""
        question, reply, start = self.turn.question, self.turn.reply, self.turn.question.start
        shared = self.who | {
            "session_id": self.who["session_id"] or self._conversation(),
            "event_id": None if question.unnamed else f"{question.trace} {self.number}",
        }
        row = {"role": "user", "text": self.asked, "timestamp": start}
        yield question, self.fault or shared | row | ({} if reply else self.outcome)
        if reply:
            times = filter(None, (self.turn.end, reply.start, start))
            time = max(times, key=lambda text: (seconds(text), text), default=None)
            row = {"role": "assistant", "text": said(reply.answered, "assistant")[-1]}
            yield reply, self.fault or shared | row | {"timestamp": time} | self.outcome
        elif UNREADABLE in question.answered:
            yield question, CUT

    def _conversation(self) -> str:
        """A session id for a log that has none.

        Each trace is a session of its own, and requests share one if they begin with the same turn.
        """
        question, reply = self.turn.question, self.turn.reply
        if not question.unnamed:
            return question.trace
        spoken = [one for one in (*question.asked, *(reply.answered if reply else ())) if one.text]
        turns = [at for at, one in enumerate(spoken) if one.role == "user"]
        opening = spoken[turns[0] : turns[1] if len(turns) > 1 else None]
        return digest(opening[0].text, said(opening, "assistant")[-1:])


class FalseSessions:
    """Finds session ids that a gateway made up, one for every request, when it was given none.

    The sign is that a request's previous question was usually logged under another id.
    """

    def __init__(self, scratch: Scratch) -> None:
        self._anywhere, self._in_session = Counts(scratch), Counts(scratch)
        self._follow_ups = Sorted[tuple[str | None, str | None, bytes, bool]](
            scratch, lambda _: (0,)
        )

    def see(self, exchange: Exchange) -> None:
        call = exchange.turn.question
        if not call.unnamed:
            return
        user, session = as_text(exchange.who["user_id"]), as_text(exchange.who["session_id"])
        *earlier, question = map(short_key, said(call.asked, "user")[-2:])
        self._anywhere.add((user, question))
        self._in_session.add((user, session, question))
        for before in earlier:
            self._follow_ups.add((user, session, before, before == question))

    def found(self) -> bool:
        """Whether the requests that were seen have such ids."""
        kept = Counter[bool]()
        for user, session, before, itself in self._follow_ups:
            if self._anywhere[user, before] > itself:
                kept[self._in_session[user, session, before] > itself] += 1
        return kept[False] > kept[True]


def without_repeats(exchanges: Iterable[Exchange], scratch: Scratch) -> Iterator[Exchange]:
    """Merge the calls that belong to one turn.

    Where each model call is its own trace, a retry or a tool's result sends the question again. The
    user asked it once, and saw the last reply.
    """
    by_question = Sorted[Exchange](scratch, lambda one: (_question(one), *one.order))
    for one in exchanges:
        by_question.add(one)
    for alike in by_question.groups():
        first = before = next(alike)
        for one in alike:
            if not _goes_on(before.turn.question, one.turn.question):
                yield first
                first = one
            elif one.turn.reply:
                first.turn.reply, first.turn.end = one.turn.reply, one.turn.end
            first.outcome |= {name: it for name, it in one.outcome.items() if it is not None}
            before = one
        yield first
    by_question.clear()


def _question(exchange: Exchange) -> bytes:
    who = as_text(exchange.who["user_id"]), as_text(exchange.who["session_id"])
    return short_key(*who, *said(exchange.turn.question.asked, "user"))


def _goes_on(before: Span, call: Span) -> bool:
    if before.trace == call.trace or seconds(call.start) - seconds(before.start) > SAME_TURN:
        return False
    # A question that is asked again comes after its first asking, or with no history at all.
    resent = call.asked == before.asked and (before.failed or len(said(call.asked, "user")) > 1)
    last = call.asked[-1]
    return resent or (
        len(call.asked) > len(before.asked) and not (last.role == "user" and last.text)
    )


def seconds(time: str | None) -> float:
    """A time as approximate Unix seconds, or 0 if it is neither a number nor ISO 8601."""
    try:
        whole, _, fraction = (time or "").partition(".")
        if whole.isdecimal():
            return float(f"{whole[:10]}.{whole[10:]}{fraction}")
        moment = datetime.fromisoformat(time or "")
    except ValueError:
        return 0
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
