"""Which labels count toward a judge's trust.

Repeating an easy case proves nothing, and a sheet holds more unsure cases than a run does.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from memcheckup.resources.labels import trust
from memcheckup.resources.labels.stored import Item
from memcheckup.stats.agreement import agreement
from memcheckup.stats.records import Agreement
from memcheckup.text.normalize import squash

_SURE_PER_UNSURE = 9
_SENTENCE_BYTES = 30


class Checked(NamedTuple):
    item: Item
    label: bool
    verdict: bool | None
    unsure: bool
    declined: bool = False
    """The judge took the reply for a decline."""


class Counted(NamedTuple):
    figures: Agreement
    repeats: int
    """The labels that were left out for repeating another's text."""


def wording(item: Item, declined: bool) -> str:
    """Equal for texts that are one and the same test of a judge. All declines are."""
    if declined:
        return ""
    text = squash(item.actual)
    # A canned sentence may hold a ticket's number, which matters only if one is expected.
    if len(text.encode()) >= _SENTENCE_BYTES and not re.search(r"\d", item.expected):
        return re.sub(r"\d+", "0", text)
    return text or item.actual


def counted(cases: Sequence[Checked]) -> Counted:
    """`cases` are in an order that owes nothing to their verdicts."""
    whole = _counted(cases)
    if trust.state(whole.figures) == "trusted":
        return whole
    # No line rests on an unsure verdict, so these must not outweigh the others.
    sure = [case for case in cases if not case.unsure]
    unsure = [case for case in cases if case.unsure]
    return _counted(sure + unsure[: len(sure) // _SURE_PER_UNSURE])


def _counted(cases: Sequence[Checked]) -> Counted:
    """Repeats earn no trust, but can lose it: an error that recurs moves a figure each time."""
    if trust.state(every := _agreement(cases)) in ("failed", "uncalibrated"):
        return Counted(every, 0)
    once = _once(cases)
    return Counted(_agreement(once), len(cases) - len(once))


def _once(cases: Sequence[Checked]) -> list[Checked]:
    """A memory that states several facts counts as that many texts."""
    texts = [wording(case.item, case.declined and case.verdict == case.label) for case in cases]
    stated = {
        (text, squash(case.item.expected))
        for text, case in zip(texts, cases, strict=True)
        if case.item.kind == "fact" and case.label
    }
    worth, seen, kept = Counter(text for text, _ in stated), Counter[object](), []
    for text, case in zip(texts, cases, strict=True):
        seen[key := (text, case.label, case.verdict)] += 1
        if seen[key] <= max(1, worth[text]):
            kept.append(case)
    return kept


def _agreement(cases: Sequence[Checked]) -> Agreement:
    return agreement([case.verdict for case in cases], [case.label for case in cases])
