"""Picks out the spans of one trace that are the conversation.

The other spans repeat it, or are the agent's internal work.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from memcheckup.assets.online.formats.messages import ChatMessage
from memcheckup.assets.online.traces.spans import Span


@dataclass
class TraceTurn:
    """The span with a user's message, the span with its reply, and the memories looked up."""

    question: Span
    reply: Span | None = None
    end: str | None = None
    retrieved: list[Any] | None = None


def said(messages: list[ChatMessage], role: str) -> list[str]:
    """The non-empty texts of the messages with this role."""
    return [message.text for message in messages if message.role == role and message.text]


def turns_of(spans: Sequence[Span]) -> list[TraceTurn]:
    """The turns of one trace.

    Every input repeats the history, so a turn is the last user message of an outermost span. The
    spans inside that one see prompts that the agent built, and can only supply a missing reply.
    """
    by_id = {span.id: span for span in spans}
    lineage = {span.id: _ancestors(span, by_id) for span in spans}
    # What a tool or a retriever does inside, such as asking a model, is not the conversation.
    visible = sorted(
        (span for span in spans if all(_is_see_through(one, span) for one in lineage[span.id])),
        key=lambda span: (span.start or "", len(lineage[span.id]), span.id),
    )
    turns: list[TraceTurn] = []
    outputs: set[str] = set()
    waiting: list[Span] = []
    for span in visible:
        above = lineage[span.id]
        asks = bool(said(span.asked, "user"))
        outermost = not any(said(one.asked, "user") for one in above)
        if asks and outermost and _is_new_turn(span, turns, outputs):
            turns.append(TraceTurn(span))
        outputs.update(said(span.answered, "assistant"))
        # A look-up comes before the prompt that it feeds.
        if not turns or (outermost and span.found):
            waiting.append(span)
            continue
        for one in (*waiting, span):
            if one is span or one.found:
                _join(turns[-1], one, lineage[one.id])
        waiting = []
    for one in waiting if turns else ():
        _join(turns[-1], one, lineage[one.id])
    if turns:
        # A span that wraps the whole conversation may record what the user was finally shown.
        last = turns[-1]
        wrappers = [one for one in lineage[last.question.id] if said(one.answered, "assistant")]
        if wrappers:
            last.reply, last.end = wrappers[-1], wrappers[-1].end or last.end
    return turns


def _is_see_through(outer: Span, inner: Span) -> bool:
    """Whether a span inside `outer` is read. A look-up always is, unless `outer` has results."""
    return outer.kind == "step" or (inner.kind == "lookup" and not outer.found)


def _join(turn: TraceTurn, span: Span, above: list[Span]) -> None:
    """Add a span to a turn. The reply is the last output, unless an enclosing span has one."""
    if span.found:
        turn.retrieved = [*(turn.retrieved or ()), *span.found.results]
    if not said(span.answered, "assistant"):
        return
    if turn.reply is not None and any(one is turn.reply for one in above):
        turn.end = turn.reply.end or max(turn.end or "", span.end or "") or None
        return
    question, prompts = said(turn.question.asked, "user")[-1], said(span.asked, "user")
    # After a reply, a call that does not end on the question is another job, such as a summary.
    if turn.reply is None or not prompts or prompts[-1] == question or turn.question in above:
        turn.reply, turn.end = span, span.end


def _ancestors(span: Span, by_id: dict[str, Span]) -> list[Span]:
    """From the parent outwards. A loop of parents ends where it closes."""
    found = {span.id: span}
    while span.parent is not None and (span := by_id.get(span.parent, span)).id not in found:
        found[span.id] = span
    return list(found.values())[1:]


def _is_new_turn(span: Span, turns: list[TraceTurn], outputs: set[str]) -> bool:
    if not turns:
        return True
    earlier = turns[-1].question
    history, before = said(span.asked, "user"), said(earlier.asked, "user")
    if history == before:
        return False
    # It goes on from a reply that was given in this trace.
    if not outputs.isdisjoint(said(span.asked, "assistant")[-1:]):
        return True
    # With no history, only a second call of the same thing under the same instructions is one.
    same_instructions = said(span.asked, "skip")[:1] == said(earlier.asked, "skip")[:1]
    return span.name == earlier.name and same_instructions and history[-1] != before[-1]
