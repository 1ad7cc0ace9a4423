"""Pairs each user's turn with its reply, which several traces may have had a part in."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from memcheckup.assets.online.formats.messages import UNREADABLE
from memcheckup.assets.online.traces import templates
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


def drop_templates(exchanges: Sequence[Exchange]) -> None:
    """Find the user's own words in prompts that were made from a template.

    Spans with the same name are assumed to use the same template.
    """
    by_name = defaultdict(list)
    for one in exchanges:
        by_name[one.turn.question.name].append(one)
    for alike in by_name.values():
        found = templates.users_words({one.asked for one in alike})
        for one in (one for one in alike if one.asked in found):
            one.words = found[one.asked]
            one.fault = one.fault or (None if one.words else templates.UNCLEAR)


def drop_false_sessions(exchanges: Sequence[Exchange]) -> None:
    """Clear session ids that a gateway made up, one for every request, when it was given none.

    The sign is that a request's previous question was usually logged under another id.
    """
    requests = [one for one in exchanges if one.turn.question.unnamed]
    calls = [
        (as_text(one.who["user_id"]), as_text(one.who["session_id"]), *asked[-2:])
        for one in requests
        if (asked := said(one.turn.question.asked, "user"))
    ]
    anywhere = Counter((user, asked[-1]) for user, _, *asked in calls)
    in_session = Counter((user, session, asked[-1]) for user, session, *asked in calls)
    kept = Counter[bool]()
    for user, session, before, question in (call for call in calls if len(call) == 4):
        itself = before == question
        if anywhere[user, before] > itself:
            kept[in_session[user, session, before] > itself] += 1
    for one in requests if kept[False] > kept[True] else ():
        one.who["session_id"] = None


def without_repeats(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """Merge the calls that belong to one turn.

    Where each model call is its own trace, a retry or a tool's result sends the question again. The
    user asked it once, and saw the last reply.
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
    if before.trace == call.trace or seconds(call.start) - seconds(before.start) > SAME_TURN:
        return False
    # A question that is asked again comes after its first asking, or with no history at all.
    resent = call.asked == before.asked and (before.failed or len(said(call.asked, "user")) > 1)
    last = call.asked[-1]
    return resent or (
        len(call.asked) > len(before.asked) and not (last.role == "user" and last.text)
    )


def _order(exchange: Exchange) -> tuple[float, str, int, str]:
    call = exchange.turn.question
    return seconds(call.start), call.start or "", len(call.asked), call.trace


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
