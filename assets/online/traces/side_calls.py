"""Removes model calls that look like turns but that no user saw, such as memory extraction."""

from collections import deque
from collections.abc import Container, Iterable, Iterator
from itertools import chain

from memcheckup.assets.online.traces.exchanges import SAME_TURN, Exchange, seconds
from memcheckup.assets.online.traces.scratch import Counts, Scratch, Sorted
from memcheckup.assets.online.traces.turns import said
from memcheckup.readers.records import as_text, parsed

# Calls whose prompts open with so many equal characters are taken to do one job.
_OPENING = 40
# How many calls before and after one are searched for the turn that it serves.
_NEAR = 4
_SHORTEST_QUOTE = 8


class _Call:
    def __init__(self, exchange: Exchange) -> None:
        question, reply = exchange.turn.question, exchange.turn.reply
        first = question.asked[0]
        self.time, self.job, self.asked = seconds(question.start), _job(exchange), exchange.asked
        user = as_text(exchange.who["user_id"])
        self.order = user, self.time, self.job, exchange.arrival, exchange.number
        self.has_history = bool(said(question.asked, "assistant"))
        self.has_instructions = first.role == "skip" or len(first.text) > _OPENING
        self.reply = said(reply.answered, "assistant")[-1] if reply else ""
        bare = self.reply.removeprefix("```json").rstrip("`")
        self.gives_data = isinstance(parsed(bare), dict | list)

    def serves(self, turn: "_Call", conversations: Container[str]) -> bool:
        """Whether this call works on `turn`: it returns data where that has words, or quotes it."""
        if self.job == turn.job or abs(self.time - turn.time) > SAME_TURN:
            return False
        if not self.has_instructions or not turn.reply or turn.gives_data:
            return False
        quotes = len(turn.asked.encode()) >= _SHORTEST_QUOTE and turn.asked in self.asked
        # Where neither has a history, only a quoted reply shows which is the conversation.
        return self.gives_data or (
            quotes and (turn.job in conversations or turn.reply in self.asked)
        )


class SideCalls:
    """Finds each job that never has a history, and mostly works on another job's turns.

    Pass every exchange to `see`, and then `learn`.
    """

    def __init__(self, scratch: Scratch) -> None:
        self._calls = Sorted[_Call](scratch, lambda call: call.order)
        self._conversations, self._jobs, self._serving = (Counts(scratch) for _ in range(3))

    def see(self, exchange: Exchange) -> None:
        self._calls.add(call := _Call(exchange))
        self._jobs.add(call.job)
        if call.has_history:
            self._conversations.add(call.job)

    def learn(self) -> None:
        for own in self._calls.groups():
            for call, near in _with_neighbours(own):
                if any(call.serves(turn, self._conversations) for turn in near):
                    self._serving.add(call.job)
        self._calls.clear()

    def has(self, exchange: Exchange) -> bool:
        job = _job(exchange)
        return 2 * self._serving[job] > self._jobs[job] > 1 and job not in self._conversations


def _job(exchange: Exchange) -> str:
    return exchange.turn.question.asked[0].text[:_OPENING]


def _with_neighbours(calls: Iterable[_Call]) -> Iterator[tuple[_Call, Iterator[_Call]]]:
    near = deque[_Call | None]([None] * 2 * _NEAR, maxlen=2 * _NEAR + 1)
    for latest in chain(calls, [None] * _NEAR):
        near.append(latest)
        if call := near[_NEAR]:
            yield call, filter(None, near)
