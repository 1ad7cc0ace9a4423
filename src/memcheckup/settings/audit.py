"""`[audit]`: where a real store comes from, and how it is read."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictInt, model_validator

from memcheckup.settings.logs import Name
from memcheckup.settings.version_names import version_name
from memcheckup.validation import Strict


class AuditColumns(Strict):
    """What an export calls each column. Dots reach into objects, as in `[logs.columns]`."""

    id: Name = "id"
    user_id: Name = "user_id"
    text: Name = "text"
    created_at: Name = "created_at"
    retired: Name = "retired"


class AuditSource(Strict):
    """The store of a version, which the weekly schedule audits."""

    export: Name | None = None
    """A file with one memory a row. Without it, the version's `memories()` is called."""
    users: Name | None = None
    """A file of the user ids to call it for, one a line. By default, those in `logs`."""
    logs: tuple[Name, ...] = ()
    """The log files, folders or globs that the store came from. By default, the ingested logs."""

    @model_validator(mode="after")
    def _one_store(self) -> Self:
        if self.export and self.users:
            raise ValueError("set export or users, not both")
        if not (self.export or self.users or self.logs):
            raise ValueError("set export, users or logs")
        return self


class AuditSettings(Strict):
    most_memories: StrictInt = Field(default=10_000, ge=1)
    """Of a larger store, whole users are sampled until they have this many memories."""
    default_user: Name | None = None
    """The user of an export's rows that name none."""
    card_text: bool = False
    """The stored card quotes the worst findings, and so real memories and log turns."""
    columns: AuditColumns = AuditColumns()
    sources: dict[Annotated[str, AfterValidator(version_name)], AuditSource] = {}
