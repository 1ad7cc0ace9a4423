"""Loads the templates and values of simulated dialogues from data/timeline."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel

from memcheckup.assets.suite.generator.plan import LANGUAGES
from memcheckup.assets.suite.generator.seeded import SeededRandom

PERSON = "person"
"""A kind of subject, and the pool of a fact whose value is one of them."""


@dataclass(frozen=True)
class Value:
    """A fact's value, with its translation as an alias."""

    text: str
    aliases: tuple[str, ...] = ()


class Attribute(BaseModel, frozen=True, extra="forbid"):
    """One thing that can be known of a subject. data/timeline/en.yaml explains the fields."""

    pool: str
    topic: str
    say: tuple[str, ...]
    ask: tuple[str, ...]
    statement: str | None = None
    role: str | None = None
    """Describes the person who is the value, without the name."""
    type: Literal["fact", "preference", "constraint", "event"] = "fact"
    life: Literal["changing", "fixed", "brief"] = "changing"


class SubjectKind(BaseModel, extra="forbid"):
    """A kind of subject, such as a person or a pet: its attributes, and how it is named."""

    facts: dict[str, Attribute]
    weight: int = 0
    name: str = ""
    first: tuple[str, ...] = ()
    last: tuple[str, ...] = ()
    strangers: tuple[str, ...] = ()
    """Used in place of `last`, to name subjects that no fact is about."""

    def names(self, rng: SeededRandom) -> Iterator[tuple[str, str]]:
        """Each name once, with its first part. No first part comes twice until all have come."""
        firsts, lasts = rng.shuffled(self.first), rng.shuffled(self.last)
        for lap in range(len(lasts)):
            for at, first in enumerate(firsts):
                yield self.name.format(first=first, last=lasts[(lap + at) % len(lasts)]), first

    def stranger(self, rng: SeededRandom, first: str | None = None) -> str:
        first = first or rng.pick(self.first)
        return self.name.format(first=first, last=rng.pick(self.strangers))


class Templates(BaseModel, extra="forbid"):
    """One language's templates."""

    user: str
    months: tuple[str, ...]
    day: str
    date: str
    money: str
    frames: dict[str, tuple[str, ...]]
    replies: dict[str, tuple[str, ...]]
    reasons: dict[str, str]
    kinds: dict[str, SubjectKind]


def dated(words: Templates, form: str, day: date) -> str:
    return form.format(day=day.day, month=words.months[day.month - 1], year=day.year)


@cache
def wording(language: str) -> Templates:
    return Templates(**_read(language))


@cache
def pools(language: str) -> dict[str, tuple[Value, ...]]:
    """The values that an attribute can take, by the name of its pool."""
    words, own = wording(language), LANGUAGES.index(language)
    found = {}
    for name, entries in _read("values").items():
        pairs = [entry.split("|") for entry in entries]
        found[name] = tuple(Value(p[own], (p[1 - own],)) if p[1:] else Value(p[0]) for p in pairs)
    year = (date(2026, 1, 1) + timedelta(days) for days in range(365))
    amounts = range(3000, 99_000, 500)
    return found | {
        "day": tuple(Value(dated(words, words.day, day)) for day in year),
        "money": tuple(Value(words.money.format(amount=amount)) for amount in amounts),
        # Of six digits, so that none is a year or an amount.
        "code": tuple(Value(str(code)) for code in range(103_579, 999_999, 1_237)),
    }


@cache
def small_talk(language: str) -> tuple[tuple[str, str], ...]:
    """Every exchange that states nothing, as the user's turn and the reply."""
    talk = _read(f"{language}-talk")
    return tuple(
        (capital(said.format(it=subject)), reply)
        for topic in talk["topics"].values()
        for subject in topic["subjects"]
        for said, reply in (line.split("|") for line in (*topic["exchanges"], *talk["any"]))
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def framed(frame: str, clause: str) -> str:
    """Put a clause into a sentence template, at its `{say}` or `{Say}`."""
    return frame.format(say=clause, Say=capital(clause))


def _read(name: str) -> Any:
    import yaml

    text = (files("memcheckup.data") / "timeline" / f"{name}.yaml").read_text("utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
