"""The `[logs]` table: where log files are and how to read them."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    PrivateAttr,
    StrictBool,
    field_validator,
    model_validator,
)

from memcheckup.settings.sql import SqlSettings
from memcheckup.validation import Strict

OWN_COLUMN = "own "
Name = Annotated[str, Field(min_length=1)]


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError('should name an encoding, such as "gb18030", "big5" or "cp1251"') from None
    return name


Encoding = Annotated[str, AfterValidator(_encoding)]


class LogColumns(Strict):
    """What the log calls each column. Dots reach into objects, lists and JSON text."""

    user_id: Name = "user_id"
    session_id: Name = "session_id"
    timestamp: Name = "timestamp"
    role: Name = "role"
    text: Name = "text"
    version: Name = "version"
    event_id: Name = "event_id"
    task_completed: Name = "task_completed"
    retrieved: Name = "retrieved"
    feedback: Name = "feedback"
    simulated: Name = "simulated"


class LogValues(Strict):
    """What the log's own words mean, whatever their letter case."""

    role: dict[str, Literal["user", "assistant", "skip"]] = Field(default_factory=dict)
    """Each word's meaning: `user`, `assistant` or `skip`."""
    version: dict[str, Name] = Field(default_factory=dict)
    """Each word's arm."""
    task_completed: dict[str, StrictBool] = Field(default_factory=dict)
    """Each word's meaning: true or false."""
    feedback: dict[str, Literal[-1, 0, 1]] = Field(default_factory=dict)
    """Each word's or number's meaning: 1, 0 or -1."""


class LogDefaults(Strict):
    """What rows get when they name no user or no arm. Without these they are quarantined."""

    user_id: Name | None = None
    """The user of rows that name none."""
    version: Name | None = None
    """The arm of rows that name none."""
    canary: Name | None = None
    """The version of the users whom `in_canary` picks, while the others are control. This is right
    only if your service assigned its users in the same way."""
    salt: str = ""
    """The salt for `in_canary`."""

    @model_validator(mode="after")
    def _one_source_of_arms(self) -> Self:
        if self.version and self.canary:
            raise ValueError("set version or canary, not both")
        return self


class LogSettings(Strict):
    paths: tuple[str, ...] = ()
    """Files, folders, globs or URLs that the log sensor and the schedule watch."""
    options: dict[str, dict[str, Any]] = {}
    """What fsspec needs for each kind of URL, as in `options.s3.endpoint_url`."""
    sql: SqlSettings | None = None
    messages: Name | None = None
    """Where a record holds its list of messages, if each record is a whole dialogue."""
    answer: Name | None = None
    """Where a record holds the reply, if it has both a question and its answer. Usual names, such
    as `question` and `answer`, need no setting."""
    encoding: Encoding | None = None
    """The logs' encoding, where it differs from that of the other files."""
    date_order: Literal["dmy", "mdy"] | None = None
    """Whether 01/02/2026 is in February or in January. A file that does not show this is refused
    until it is set."""
    time_format: Name | None = None
    """A strptime pattern, for times that are not recognized without one."""
    keep_ids: StrictBool = False
    """Keep your own user and session ids in the private store, for `cases` and `explain`. Without
    it, the next ingest deletes any that were kept."""
    columns: LogColumns = LogColumns()
    values: LogValues = LogValues()
    defaults: LogDefaults = LogDefaults()

    _own: tuple[str, ...] = PrivateAttr(default=())

    def with_own(self, paths: Iterable[str]) -> Self:
        """A copy that also has the columns of a team's own metrics read."""
        copy = self.model_copy()
        copy._own = tuple(paths)
        return copy

    @property
    def own(self) -> dict[str, str]:
        """Each of those columns' paths, under the name that it has while it is read."""
        return {f"{OWN_COLUMN}{at}": path for at, path in enumerate(self._own)}

    @field_validator("options", mode="before")
    @classmethod
    def _by_protocol(cls, options: Any) -> Any:
        if isinstance(options, dict) and not all(isinstance(it, dict) for it in options.values()):
            raise ValueError("should have a table for each kind of URL, such as [logs.options.s3]")
        return options

    @field_validator("time_format")
    @classmethod
    def _has_a_year(cls, pattern: str | None) -> str | None:
        if pattern and "%y" not in pattern.lower():
            raise ValueError('should be a pattern with a year, such as "%Y%m%d %H%M%S"')
        return pattern
