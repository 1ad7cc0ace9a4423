"""Reads what a trace's memory look-ups returned.

A look-up that found nothing can look the same as one whose results were not recorded.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from memcheckup.assets.online.formats.values import BLANKS, MEMORY_LISTS, memories
from memcheckup.assets.online.traces.spans import LookUpResult, Span
from memcheckup.readers.records import parsed, unquoted

REDACTED = "__REDACTED__"
_WORDLESS = {"text": "", "retired": None}
_MOST_COUNTED = 100


def found_in(output: Any) -> LookUpResult:
    """The results in a look-up's output, in whichever shape it has."""
    value = parsed(unquoted(output))
    if isinstance(value, list):
        # Some stores give a list for each query, and some pair each result with its score.
        pairs = (item if isinstance(item, list) else [item] for item in value)
        items = [item for pair in pairs for item in pair[: 1 if _is_scored(pair) else None]]
        return LookUpResult([_result(item) for item in items if item is not None])
    if isinstance(value, dict):
        return _inside(value)
    if isinstance(value, int):
        return counted(value)
    text = str(value).strip()
    if text in (*BLANKS, REDACTED):
        return LookUpResult([], sure=False)
    # A list that was cut for its length had results.
    return (
        LookUpResult([_WORDLESS])
        if text.startswith("[")
        else LookUpResult([_result(text)], sure=False)
    )


def counted(count: int) -> LookUpResult:
    """The results of a look-up that recorded only how many there were."""
    return LookUpResult([_WORDLESS] * min(count, _MOST_COUNTED))


def _is_scored(pair: list[Any]) -> bool:
    return len(pair) == 2 and isinstance(pair[1], int | float)


def _result(item: Any) -> dict[str, Any]:
    """A result that shows only its id is still a result."""
    found = memories([item])
    return found[0] if found and found[0]["text"] != REDACTED else _WORDLESS


def _inside(fields: dict[str, Any]) -> LookUpResult:
    if key := next((key for key in MEMORY_LISTS if key in fields), None):
        return found_in(fields[key] or [])
    if memories([fields]):
        return LookUpResult([_result(fields)])
    lists = [value for value in fields.values() if isinstance(value, list)]
    if len(lists) == 1 or len(fields) <= 1:
        return found_in(next(iter(lists or fields.values()), []))
    return LookUpResult([_WORDLESS], sure=False)


class LookUpStyle:
    """Learns, from all the traces, how each named look-up records a hit and a miss."""

    def __init__(self) -> None:
        self._seen: dict[str, set[tuple[bool, bool]]] = defaultdict(set)

    def see(self, spans: Iterable[Span]) -> None:
        for span in spans:
            if span.found:
                self._seen[span.name].add((bool(span.found.results), span.found.sure))

    def settled(self, span: Span) -> Span:
        """Resolve an unclear result. If that is impossible, the span counts as no look-up."""
        if not span.found or span.found.sure:
            return span
        seen = self._seen[span.name]
        if (True, True) in seen:
            # It lists what it finds, so silence or a sentence means that it found nothing.
            return replace(span, found=LookUpResult([]))
        return span if len({hit for hit, _ in seen}) == 2 else replace(span, found=None)
