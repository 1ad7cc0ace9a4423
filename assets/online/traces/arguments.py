"""Decides which argument of a traced function is the user's message. The first is often an id."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from memcheckup.assets.online.formats.messages import ARGUMENT, ID_LIKE, ChatMessage
from memcheckup.assets.online.traces.spans import Span
from memcheckup.assets.online.traces.turns import said
from memcheckup.readers.records import as_text

UNCLEAR = (
    "it is unclear which argument of the traced function is the user's message. Pass that one as "
    "a keyword called message, or set it as the trace's input."
)
_WORD = re.compile(r"[\w.-]+", re.ASCII)
# So many calls show a function's habit.
_ENOUGH = 3

_Function = tuple[str, int]
"""Its name, and how many texts it takes."""


class Arguments:
    """Learns, from all calls of each function, which argument is the message.

    It is at the same position in every call, though a single call may mislead.
    """

    def __init__(self) -> None:
        self._habits: dict[_Function, _Habit] = defaultdict(_Habit)

    def see(self, spans: Sequence[Span]) -> None:
        """Learn from one trace. Every trace comes here before any goes to `settled`."""
        for span, likely, _ in _calls(spans):
            given = said(span.asked, ARGUMENT)
            self._habits[span.name, len(given)].see(given, likely)

    def settled(self, spans: Sequence[Span]) -> tuple[list[Span], set[str]]:
        """One trace's spans with their messages chosen, and the ids of those that stay unclear."""
        changed, unclear = {}, set()
        for span, texts, has_prompt in _calls(spans):
            given = said(span.asked, ARGUMENT)
            if (place := self._habits[span.name, len(given)].place) is not None:
                texts = [given[place]]
            unclear |= {span.id} if len(texts) > 1 else set()
            history = [message for message in span.asked if message.role != ARGUMENT]
            # Where it names no message, a model's prompt stands for it.
            stands = len(texts) == 1 or (texts and not has_prompt)
            asked = [*history, ChatMessage("user", texts[0])] if stands else []
            changed[span.id] = replace(span, asked=asked)
        return [changed.get(span.id, span) for span in spans], unclear


def _calls(spans: Sequence[Span]) -> Iterator[tuple[Span, list[str], bool]]:
    """Each traced call, its likeliest arguments, and whether its trace shows a model's prompt."""
    calls = {span.id: span for span in spans if said(span.asked, ARGUMENT)}
    if not calls:
        return
    ids = {as_text(value) for span in spans for value in span.log_values.values()}
    prompts = [text for s in spans if s.id not in calls for text in said(s.asked, "user")[-1:]]
    for span in calls.values():
        given = dict.fromkeys(text for text in said(span.asked, ARGUMENT) if text not in ids)
        yield span, _likeliest(list(given), prompts), bool(prompts)


class _Habit:
    """What all the calls of one function show."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._varied = set[int]()
        """What never changes is an instruction or a setting."""
        self._likely = Counter[frozenset[int]]()
        """How many calls had their likeliest arguments at these positions."""

    def see(self, given: list[str], likely: list[str]) -> None:
        self._first = self._first or given
        self._varied.update(at for at, text in enumerate(given) if text != self._first[at])
        self._likely[frozenset(at for at, text in enumerate(given) if text in likely)] += 1

    @cached_property
    def place(self) -> int | None:
        """The message's position, by a vote of the calls. None if they are too few or disagree."""
        if (calls := self._likely.total()) < _ENOUGH:
            return None
        votes = Counter[int]()
        for likely, count in self._likely.items():
            if len(places := likely & self._varied) == 1:
                votes[min(places)] += count
        least = max(calls, votes.total() + 1) / 2
        return next((at for at, count in votes.items() if count >= least), None)


def _likeliest(texts: list[str], prompts: list[str]) -> list[str]:
    """The texts most likely to be the message. A test that would leave none is skipped."""
    if prompts:
        # An id that no model was shown is no message, even if it is the only argument.
        texts = [t for t in texts if not _WORD.fullmatch(t) or any(t in one for one in prompts)]
    for fits in (
        lambda text: text in prompts,
        lambda text: not ID_LIKE.fullmatch(text),
        lambda text: any(text in prompt for prompt in prompts),
        lambda text: not _WORD.fullmatch(text),
    ):
        texts = list(filter(fits, texts)) or texts
    return texts
