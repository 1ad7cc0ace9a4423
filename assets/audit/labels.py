"""A finding as a case that a person can label, and what a label changes at the next audit."""

import math
from collections.abc import Mapping
from typing import Any

from memcheckup.resources.labels.stored import Item, StoredLabels, tidy

_OF_TWO_TEXTS = ("contradictory", "outdated", "duplicate")
_SURE = 99.0


def item(row: Mapping[str, Any]) -> Item:
    """`row` is one of `FINDINGS`. Its `case` ties the label to this user's memory alone."""
    return Item(
        kind="audit",
        question=_question(row["kind"], row["id"], row["case"]),
        expected=row["evidence_text"] or "",
        actual=row["text"],
        margin=max(-_SURE, min(_SURE, row["margin"])),
    )


def _question(kind: str, id_: str, case: str) -> str:
    return f"{kind}: {id_} ({case})"


class Overrides:
    def __init__(self, stored: StoredLabels) -> None:
        self._labels: dict[tuple[str, str], dict[str, bool]] = {}
        for kept in stored.of("audit").values():
            about = tidy(kept.item.question), tidy(kept.item.actual)
            self._labels.setdefault(about, {})[tidy(kept.item.expected)] = kept.label

    def margin(self, kind: str, id_: str, case: str, text: str, evidence: str) -> float | None:
        """A person's verdict as a judge's margin, or None where there is no label.

        A label lapses when the memory is edited. One on two texts also lapses with the other.
        """
        if not self._labels:
            return None
        given = self._labels.get((tidy(_question(kind, id_, case)), tidy(text)), {})
        label = given.get(tidy(evidence))
        if label is None and kind not in _OF_TWO_TEXTS and len({*given.values()}) == 1:
            label = next(iter(given.values()))
        return None if label is None else math.inf if label else -math.inf
