"""What the store keeps of people's work.

    labels/labels.json   the labels, each judge's measurement on them, and fitted thresholds
    labels/drawn.json    the cases that were put on sheets, and how they were drawn

Each file is replaced whole, under the store's "labels" lock.
"""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar, Literal, Self

from pydantic import ValidationError

from memcheckup.errors import CheckupError, InputError
from memcheckup.files import digest
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.trust import Kind
from memcheckup.stats.records import Agreement, Frozen

FORMAT = 1
LOCK = "labels"
OR = " | "
PERSON = "person"
"""A row's `judge` where a label decided."""

Subject = Literal["answer", "fact", "repeat", "correction", "merge", "support", "audit"]
Key = tuple[Subject, str, tuple[str, ...], str]
_GAPS = re.compile(r"[\s\x00-\x1f\x7f\ufeff\ufffe\uffff]+")


def tidy(text: str) -> str:
    """Without the differences that a trip through a spreadsheet makes."""
    return _GAPS.sub(" ", unicodedata.normalize("NFC", text)).strip()


def key_of(kind: Subject, question: str, expected: str, actual: str) -> Key:
    """Equal for rows that put the same case to a judge."""
    question, expected, actual = tidy(question), tidy(expected), tidy(actual)
    if kind == "repeat":
        first, second = sorted((expected or question, actual))
        return kind, "", (first,), second
    if kind == "correction":
        return kind, "", (expected or question,), actual
    if kind == "audit":
        return kind, question, (expected,), actual
    alternatives = tuple(sorted({*expected.split(OR)} - {""}))
    return kind, question if kind == "answer" else "", alternatives, actual


class Origin(Frozen):
    """What a run knew of a memory and a fact beyond their texts."""

    user: str
    fact: str


class Item(Frozen):
    """One case. With the fields after `actual` it can be judged just as it was in its run."""

    kind: Subject
    question: str = ""
    expected: str = ""
    actual: str = ""
    options: tuple[str, ...] = ()
    outdated: tuple[str, ...] = ()
    origin: Origin | None = None
    margin: float | None = None
    """For an audit's finding, the judge's log odds. The store that it judged is not kept."""

    @property
    def key(self) -> Key:
        return key_of(self.kind, self.question, self.expected, self.actual)

    def restored(self, restore: Callable[[str], str]) -> Self:
        """With the secrets that its masks stand for."""
        if not self.is_masked:
            return self
        texts = {name: restore(getattr(self, name)) for name in ("question", "expected", "actual")}
        lists = {name: tuple(map(restore, getattr(self, name))) for name in ("options", "outdated")}
        return self.model_copy(update=texts | lists)

    @property
    def is_masked(self) -> bool:
        return "[masked " in self.question + self.expected + self.actual

    @property
    def id(self) -> str:
        # With letters in front, no spreadsheet takes it for a number.
        return f"case-{digest(self.key)}"


class Label(Frozen):
    item: Item
    label: bool


class Measurement(Frozen):
    """One judge against the kept labels of its kind that count toward trust."""

    figures: Agreement
    repeats: int = 0
    cross_validated: bool = False
    judge: str
    """`Panel.identity` at the time."""
    models: dict[str, str] = {}
    stamp: str = ""
    """`Panel.stamp` at the time, which the rows that this judge scored carry too."""


class Fit(Frozen):
    judge: str
    """`Panel.identity` without a threshold. The fit holds for no other judge."""
    threshold: float
    held_out: dict[str, bool]
    """For each case that it was fitted on, the verdict of a fit that had not seen that case."""


class _File(Frozen):
    name: ClassVar[str]
    format: int = FORMAT

    @classmethod
    def read(cls, store: StorePath) -> Self:
        path = store / "labels" / cls.name
        if (text := storage.read(path)) is None:
            return cls()
        try:
            content = json.loads(text)
            if content["format"] > FORMAT:
                message = "a newer release wrote this. Upgrade memcheckup."
                raise InputError.at(str(path), None, message)
            return cls.model_validate(content)
        except (ValueError, KeyError, TypeError, ValidationError):
            raise CheckupError(
                f"{path}: this file is damaged. Restore it, or delete it and run "
                "`memcheckup calibrate` on your sheets again."
            ) from None

    def write(self, store: StorePath) -> None:
        content = json.loads(self.model_dump_json(exclude_defaults=True))
        storage.write(store / "labels" / self.name, json.dumps({"format": FORMAT} | content))


class StoredLabels(_File):
    name = "labels.json"
    labels: dict[str, Label] = {}
    """By their case's id."""
    measurements: dict[Kind, Measurement] = {}
    fits: dict[Kind, Fit] = {}

    def of(self, *kinds: Subject) -> dict[str, Label]:
        """In the order of their ids, which owes nothing to any file's."""
        return {id_: kept for id_, kept in sorted(self.labels.items()) if kept.item.kind in kinds}

    @cached_property
    def verdicts(self) -> dict[Key, bool]:
        return {kept.item.key: kept.label for kept in self.labels.values()}

    def unmasked(self, restore: Callable[[str], str]) -> dict[Key, bool]:
        """`verdicts`, with the masked cases under their real texts too."""
        real = {kept.item.restored(restore).key: kept.label for kept in self._masked}
        return self.verdicts | real if real else self.verdicts

    @cached_property
    def _masked(self) -> list[Label]:
        return [kept for kept in self.labels.values() if kept.item.is_masked]


class Draw(Frozen):
    """A version's cases of one verdict, in a random order that is fixed by the first sheet."""

    units: tuple[str, ...]
    drawn: tuple[str | None, ...] = ()
    """The case's id for each of the first units. None has nothing to label, and is a sure 0."""


class Sample(Frozen):
    effective: float
    """How many independent cases all the units are worth."""
    strata: tuple[Draw, ...]
    sheets: tuple[tuple[int, ...], ...] = ()
    """How far into each stratum each sheet reached."""


class Drawn(_File):
    name = "drawn.json"
    items: dict[str, Item] = {}
    samples: dict[str, Sample] = {}
    """By a hash of the rows that they were drawn from."""
