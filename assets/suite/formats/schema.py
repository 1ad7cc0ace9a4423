"""The native suite format. `data/suite.schema.json` is generated from these classes."""

import json
import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    WithJsonSchema,
    model_validator,
)

from memcheckup.validation import Strict


def parse_time(value: Any) -> datetime:
    """Parse a date or time that begins with its year, into UTC."""
    found = re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?)(:.*))?", str(value).strip())
    try:
        if found is None:
            raise ValueError
        year, month, day, hour, rest = found.groups()
        time = datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{hour or 0:0>2}{rest or ''}")
        if not 1 < time.year < 9999:
            raise ValueError
    except ValueError:
        raise ValueError("should be a date, as in 2026-03-14 or 2026-03-14 09:30") from None
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1),
    WithJsonSchema({"type": ["string", "number"], "minLength": 1}),
]
Time = Annotated[
    datetime,
    BeforeValidator(parse_time),
    WithJsonSchema({"type": "string", "pattern": r"^\d{4}[-/]\d\d?[-/]\d\d?"}),
]


class BaseEntry(Strict):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A key with nothing after it is one that was left out."""
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}


class FactEntry(BaseEntry):
    """One claim that a memory system should keep."""

    id: Text
    statement: Text
    """The claim in one short sentence, such as "The user lives in Leeds."."""
    value: Text
    """The part that sets it apart, such as "Leeds"."""
    aliases: tuple[Text, ...] = ()
    """The value's other spellings and translations."""
    type: Literal["fact", "preference", "constraint", "event"] = "fact"
    replaces: Text | None = None
    """The id of the earlier fact that this one changes."""
    expires: Time | None = None
    """The moment from which it no longer holds. A date alone means the start of that day."""


class TurnEntry(BaseEntry):
    """One message, under the key `user` or `assistant`."""

    model_config = ConfigDict(
        json_schema_extra={"oneOf": [{"required": ["user"]}, {"required": ["assistant"]}]}
    )

    user: Text | None = None
    assistant: Text | None = None
    id: Text | None = None
    """Defaults to the session's id and the turn's number, as in s1:3."""
    speaker: Text | None = None
    states: tuple[Text, ...] = ()
    """Every fact that this turn states."""
    withdraws: tuple[Text, ...] = ()
    """Facts that end here with no successor."""

    @model_validator(mode="after")
    def _one_role(self) -> Self:
        if (self.user is None) == (self.assistant is None):
            raise ValueError("a turn has either 'user' or 'assistant'. Start each turn with '- '")
        return self


class SessionEntry(BaseEntry):
    """One conversation."""

    id: Text
    time: Time
    """UTC, unless it has an offset."""
    turns: tuple[TurnEntry, ...] = Field(min_length=1)


class QueryEntry(BaseEntry):
    """A search, put to the system after the last session."""

    id: Text
    text: Text
    needs: dict[str, Annotated[int, Field(ge=1, le=2)]]
    """Fact ids with their grades: 2 is essential and 1 helpful. {} where nothing is right."""
    reason: Annotated[str, StringConstraints(strip_whitespace=True)] = ""
    """Why this query needs memory."""
    avoid: tuple[Text, ...] = ()
    """Withdrawn or expired facts that it is about. Replaced facts follow from `needs`."""
    worded_like_old: bool = False
    """Worded closer to the replaced fact than to the new one."""
    tags: tuple[Text, ...] = ()
    must_pass: bool = False
    """Its failure fails the run and the gate."""


class TaskEntry(BaseEntry):
    """A job for the agent, with a checkable answer."""

    id: Text
    prompt: Text
    """What the agent is asked. It is also the search query."""
    needs: tuple[Text, ...]
    """The facts that decide it. [] for a task that needs no memory."""
    answer: Text | None = None
    aliases: tuple[Text, ...] = ()
    """Other accepted answers."""
    options: tuple[Text, ...] = ()
    """Makes the task a choice. The answer is one of them."""
    unanswerable: bool = False
    """The agent succeeds by declining."""
    avoid: tuple[Text, ...] = ()
    """Withdrawn or expired facts that would lead to a wrong answer."""
    reason: Annotated[str, StringConstraints(strip_whitespace=True)] = ""
    """Why this task needs memory, for whoever reviews the suite."""
    tags: tuple[Text, ...] = ()
    must_pass: bool = False
    """Its failure fails the run and the gate."""


class UserEntry(BaseEntry):
    """One person, with their conversations and the gold labels about them."""

    id: Text
    name: Text | None = None
    language: Text | None = None
    """Such as en or zh. Detected if left out."""
    asked_at: Time | None = None
    """The time of the queries and tasks. Defaults to a day after the last session."""
    facts: tuple[FactEntry, ...] = ()
    sessions: tuple[SessionEntry, ...] = Field(min_length=1)
    queries: tuple[QueryEntry, ...] = ()
    tasks: tuple[TaskEntry, ...] = ()


class SuiteFile(BaseEntry):
    """A memcheckup suite, or one file of a suite that is a folder."""

    model_config = ConfigDict(title="memcheckup suite")

    schema_url: str | None = Field(default=None, alias="$schema")
    format: Annotated[int, Field(ge=1, le=1)] = 1
    description: str | None = None
    """Shown on the card. Say who or what wrote and labelled the suite."""
    complete_gold: bool = False
    """The facts list all that is worth keeping. Store precision needs this."""
    draft: bool = False
    """A machine proposed the labels and nobody has reviewed them. Every card says so."""
    users: tuple[UserEntry, ...] = ()


def json_schema() -> str:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | SuiteFile.model_json_schema(), indent=2) + "\n"
