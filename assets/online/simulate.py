"""Simulated logs for the demo. Only the behaviour is planted: step 4 still has to detect it."""

import json
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from importlib.resources import files
from itertools import count
from typing import Any, NamedTuple

import polars as pl
import yaml

from memcheckup.canary import in_canary
from memcheckup.schema.events import RETRIEVED
from memcheckup.weeks import LOOK_BACK, bounds


@dataclass(frozen=True, kw_only=True)
class Behaviour:
    """The chances that are planted in one arm."""

    repeat: float
    """That a question repeats one of the last 7 days, where the user has asked any."""
    correction: float
    """That an answer is corrected."""
    another_turn: float
    """That the task takes one more turn, each time."""
    completion: float
    kept: float
    """That a session keeps to a preference from an earlier one."""
    hit: float | None = None
    """That a look-up finds something. None for an arm with no memory."""
    stale: float = 0
    """That a hit includes a retired memory."""
    conflict: float = 0
    """That a retired memory comes back beside the one that replaced it."""


ARMS = {
    "control": Behaviour(
        repeat=0.18, correction=0.20, another_turn=0.55, completion=0.70, kept=0.55
    ),
    "v1": Behaviour(
        repeat=0.14,
        correction=0.17,
        another_turn=0.50,
        completion=0.74,
        kept=0.72,
        hit=0.93,
        stale=0.16,
        conflict=0.55,
    ),
    "v2": Behaviour(
        repeat=0.09,
        correction=0.10,
        another_turn=0.40,
        completion=0.82,
        kept=0.90,
        hit=0.90,
        stale=0.03,
        conflict=0.40,
    ),
}

_COLUMNS = pl.Schema(
    {
        "user_id": pl.String,
        "session_id": pl.String,
        "timestamp": pl.Int64,
        "version": pl.String,
        "role": pl.String,
        "text": pl.String,
        "planted": pl.String,
        "task_completed": pl.Boolean,
        "retrieved": pl.String,
    }
)
_MOST_SESSIONS = 10
_MOST_FURTHER_TURNS = 8
_STATES_PREFERENCE = 0.5
_GREETS = 0.1
_THANKS = 0.2


class _Message(NamedTuple):
    role: str
    text: str
    planted: str | None = None
    task_completed: bool | None = None
    retrieved: str | None = None


@dataclass
class _User:
    texts: dict[str, Any]
    foreign: dict[str, Any]
    behaviour: Behaviour
    asked: dict[int, datetime] = field(default_factory=dict)
    preference: tuple[str, datetime] | None = None


def simulate(
    seed: int,
    last_week: date,
    *,
    weeks: int = 4,
    users: int = 4000,
    share: float = 0.05,
    zone: str = "UTC",
    arms: Mapping[str, Behaviour] = ARMS,
    truth: bool = False,
) -> pl.DataFrame:
    """Native log rows for the full weeks up to the one that begins on Monday `last_week`.

    The first of `arms` is the control, and each other one gets `share` of the users. With `truth`,
    a column `planted` names what was planted in each row.
    """
    texts = yaml.safe_load((files("memcheckup.data") / "demo/log_texts.yaml").read_text("utf-8"))
    spans = [bounds(last_week - timedelta(weeks=back), zone) for back in reversed(range(weeks))]
    control, *canaries = arms
    draw = random.Random(seed)
    rows = []
    for number in range(users):
        name = f"user-{number:05d}"
        reached = (arm for at, arm in enumerate(canaries, 1) if in_canary(name, share * at))
        version = next(reached, control)
        own, foreign = draw.sample(sorted(texts), 2)
        user = _User(texts[own], texts[foreign], arms[version])
        for session, began in enumerate(_starts(draw, spans)):
            seconds = count(int(began.timestamp()), draw.randint(5, 25))
            rows += [
                (name, f"{name}-{session}", next(seconds), version, *message)
                for message in _session(draw, user, began)
            ]
    frame = pl.DataFrame(rows, schema=_COLUMNS, orient="row").with_columns(
        timestamp=pl.from_epoch("timestamp").dt.replace_time_zone("UTC"),
        retrieved=pl.col("retrieved").str.json_decode(RETRIEVED),
        simulated=pl.lit(True),
    )
    return frame if truth else frame.drop("planted")


def _starts(draw: random.Random, spans: list[tuple[datetime, datetime]]) -> Iterator[datetime]:
    """A few users come daily and most seldom. Sessions start on the hour, so none overlap."""
    appetite = draw.lognormvariate(0.7, 0.6)
    for start, end in spans:
        sessions = min(int(appetite + draw.random()), _MOST_SESSIONS)
        for hour in sorted(draw.sample(range((end - start) // timedelta(hours=1)), sessions)):
            yield start + timedelta(hours=hour)


def _session(draw: random.Random, user: _User, began: datetime) -> list[_Message]:
    texts, chance = user.texts, user.behaviour
    messages = []
    if draw.random() < _GREETS:
        messages += [
            _Message("user", draw.choice(texts["greetings"])),
            _Message("assistant", texts["welcome"]),
        ]
    topic, question = _question(draw, user, began)
    answer, planted = _answer(draw, user, topic, began)
    messages += [question, _Message("assistant", answer, planted, None, _lookup(draw, user))]

    further = []
    if draw.random() < chance.correction:
        further.append(_Message("user", _after(topic, texts["corrections"], draw), "correction"))
    if planted is None and draw.random() < _STATES_PREFERENCE:
        kind = draw.choice(sorted(texts["preferences"]))
        user.preference = kind, began
        further.append(_Message("user", texts["preferences"][kind]))
    while draw.random() < chance.another_turn and len(further) < _MOST_FURTHER_TURNS:
        further.append(_Message("user", _after(topic, texts["details"], draw)))
    for turn in further:
        messages += [turn, _Message("assistant", draw.choice(texts["replies"]))]

    completed = draw.random() < chance.completion
    messages[-1] = messages[-1]._replace(task_completed=completed)
    if completed and draw.random() < _THANKS:
        messages.append(_Message("user", _after(topic, texts["thanks"], draw)))
    return messages


def _after(topic: int, turns: list[str], draw: random.Random) -> str:
    """Each topic has its own few, since a model reads every distinct pair of a reply and a turn."""
    return turns[(topic + draw.randrange(len(turns)) % 2) % len(turns)]


def _question(draw: random.Random, user: _User, now: datetime) -> tuple[int, _Message]:
    topics = user.texts["topics"]
    recent = [topic for topic, time in user.asked.items() if now - time < LOOK_BACK]
    repeats = bool(recent) and draw.random() < user.behaviour.repeat
    # A topic from exactly 7 days ago is neither: the seconds would decide it.
    new = [
        at for at in range(len(topics)) if at not in user.asked or now - user.asked[at] > LOOK_BACK
    ]
    topic = draw.choice(recent if repeats else new)
    user.asked[topic] = now
    return topic, _Message("user", draw.choice(topics[topic][:2]), "repeat" if repeats else None)


def _answer(draw: random.Random, user: _User, topic: int, now: datetime) -> tuple[str, str | None]:
    """The reply, and "kept" or "broken" where a preference stands."""
    answer = user.texts["topics"][topic][2]
    if not user.preference or now - user.preference[1] > LOOK_BACK:
        return answer, None
    if draw.random() < user.behaviour.kept:
        return answer, "kept"
    broken = {
        "emoji": f"{answer} 😊",
        "language": user.foreign["topics"][topic][2],
        "name": user.texts["unwanted_name"] + answer,
    }
    return broken[user.preference[0]], "broken"


def _lookup(draw: random.Random, user: _User) -> str | None:
    """As JSON, from which Polars builds nested columns far faster than from objects."""
    chance = user.behaviour
    if chance.hit is None:
        return None
    found = []
    if draw.random() < chance.hit:
        (current, outdated), (other, _) = draw.sample(user.texts["memories"], 2)
        found = [(current, False), (other, False)]
        if draw.random() < chance.stale:
            found = [(outdated, True), *found[0 if draw.random() < chance.conflict else 1 :]]
    return json.dumps([{"text": text, "retired": retired} for text, retired in found])
