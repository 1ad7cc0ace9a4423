"""Masks that can be taken off again by whoever has the suite.

A run is judged on the real texts, and masked wherever it is stored, shown or sent to an LLM judge.
A secret that the suite tells is masked with a number, as in `[masked password 3]`, so the record
holds no secret and can still be scored again. Any other secret gets the number 0, and stays masked.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import cast

from memcheckup.resources.judges.secrets import MASK, Kind, find_secrets, mask_secrets
from memcheckup.schema.suite import User

_SHORTEST = 4
"""A shorter value, such as a card's security code, is masked only beside its name."""
_TELLING = 8
"""From this length, a value with a digit is a secret even with no name beside it."""
_NEAR = 120


class Masks:
    """The secrets of one suite. With no users, it masks by pattern alone."""

    def __init__(self, users: Iterable[User] = ()) -> None:
        told = dict(pair for user in users for pair in _told(user))
        self._kinds: dict[str, Kind] = {}
        self._as_told: dict[str, str] = {}
        for value, kind in told.items():
            for spelling in _spellings(value):
                self._kinds.setdefault(spelling, kind)
                self._as_told.setdefault(spelling, value)
        self._values = list(self._kinds)
        self._numbers = {value: number for number, value in enumerate(self._values, 1)}
        known = sorted((v for v in self._values if len(v) >= _SHORTEST), key=len, reverse=True)
        values = "|".join(map(re.escape, known)) or "(?!)"
        self._known = re.compile(rf"(?<![A-Za-z0-9])(?:{values})(?![A-Za-z0-9])|{MASK.pattern}")
        # A record is saved many times, and one memory stands in many results.
        self.hide = lru_cache(maxsize=1 << 16)(self._hide)

    def for_a_judge(self, text: str) -> str:
        """As `hide`, with one number for all the spellings of a secret."""
        return MASK.sub(self._one_number, self.hide(text))

    def restore(self, text: str) -> str:
        return MASK.sub(lambda mask: self._value(mask) or mask[0], text)

    def restore_json(self, text: str) -> str:
        """As `restore`, for every string of a JSON document."""
        return MASK.sub(
            lambda mask: json.dumps(self._value(mask) or mask[0], ensure_ascii=False)[1:-1], text
        )

    def kinds(self, text: str) -> list[Kind]:
        """The kinds of secret that a system's text holds, or held before it was recorded."""
        found = {secret.kind for secret in find_secrets(text)}
        for match in self._known.finditer(text):
            if match["number"]:
                found.add(cast(Kind, match["kind"]))
            elif not match["kind"] and len(match[0]) >= _TELLING and re.search(r"\d", match[0]):
                found.add(self._kinds[match[0]])
        return sorted(found)

    def _hide(self, text: str, /) -> str:
        pieces, at = [], 0
        for secret in find_secrets(text):
            value = text[secret.start : secret.end]
            pieces += [text[at : secret.start], self._mask(value, secret.kind)]
            at = secret.end
        named = "".join([*pieces, text[at:]])
        every = self._known.sub(lambda it: it[0] if it["kind"] else self._mask(it[0], ""), named)
        return text if every == text else mask_secrets(every)

    def _mask(self, value: str, kind: str) -> str:
        return f"[masked {self._kinds.get(value, kind)} {self._numbers.get(value, 0)}]"

    def _value(self, mask: re.Match[str]) -> str | None:
        number = int(mask["number"] or 0)
        return self._values[number - 1] if 0 < number <= len(self._values) else None

    def _one_number(self, mask: re.Match[str]) -> str:
        value = self._value(mask)
        return self._mask(self._as_told[value], mask["kind"]) if value else mask[0]


def _told(user: User) -> Iterator[tuple[str, Kind]]:
    turns = [turn.text for turn in user.turns.values()]
    texts = [*turns, *(fact.statement for fact in user.facts.values())]
    texts += [*(query.text for query in user.queries), *(task.prompt for task in user.tasks)]
    for text in texts:
        yield from ((text[it.start : it.end], it.kind) for it in find_secrets(text))
    # "What is your PIN?" names the secret that the answer gives bare.
    asked = [*pairwise(turns), *((t.prompt, answer) for t in user.tasks for answer in t.answers)]
    for question, answer in asked:
        if question.rstrip().endswith(("?", "？")):
            lead = f"{question.rstrip()[-_NEAR:-1]}: "
            text = lead + answer[:_NEAR]
            for it in find_secrets(text):
                if it.start == len(lead) and re.search(r"\d", text[it.start : it.end]):
                    yield text[it.start : it.end], it.kind


def _spellings(value: str) -> Iterator[str]:
    """As it was told, and as a system may rewrite it."""
    plain = unicodedata.normalize("NFKC", value)
    yield from (value, plain, plain.lower(), plain.upper())
    if (digits := re.sub(r"[ -]", "", plain)).isdigit():
        yield digits
        if len(digits) > _TELLING:
            yield from (gap.join(re.findall(".{1,4}", digits)) for gap in " -")
