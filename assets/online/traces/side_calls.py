"""Removes model calls that look like turns but that no user saw, such as memory extraction."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from memcheckup.assets.online.traces.exchanges import SAME_TURN, Exchange, seconds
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
        self.exchange, self.time = exchange, seconds(question.start)
        self.job, self.asked = first.text[:_OPENING], exchange.asked
        self.has_history = bool(said(question.asked, "assistant"))
        self.has_instructions = first.role == "skip" or len(first.text) > _OPENING
        self.reply = said(reply.answered, "assistant")[-1] if reply else ""
        bare = self.reply.removeprefix("```json").rstrip("`")
        self.gives_data = isinstance(parsed(bare), dict | list)

    def serves(self, turn: "_Call", conversations: Collection[str]) -> bool:
        """Whether this call works on `turn`: it returns data where that has words, or quotes it."""
        if self.job == turn.job or abs(self.time - turn.time) > SAME_TURN:
            return False
        if not self.has_instructions or not turn.reply or turn.gives_data:
            return False
        quotes = len(turn.asked.encode()) >= _SHORTEST_QUOTE and turn.asked in self.asked
        # Where neither has a history, only a quoted reply shows which is the conversation.
        is_known = turn.job in conversations or turn.reply in self.asked
        return self.gives_data or (quotes and is_known)


def without_side_calls(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """Drop each job that never has a history, and mostly works on another job's turns."""
    calls = [_Call(one) for one in exchanges]
    conversations = {call.job for call in calls if call.has_history}
    by_user = defaultdict(list)
    for call in sorted(calls, key=lambda call: (call.time, call.job)):
        by_user[as_text(call.exchange.who["user_id"])].append(call)
    votes = defaultdict(list)
    for own in by_user.values():
        for at, call in enumerate(own):
            near = own[max(at - _NEAR, 0) : at + _NEAR + 1]
            votes[call.job].append(any(call.serves(turn, conversations) for turn in near))
    side = {job for job, cast in votes.items() if 2 * sum(cast) > len(cast) > 1} - conversations
    return [call.exchange for call in calls if call.job not in side]
