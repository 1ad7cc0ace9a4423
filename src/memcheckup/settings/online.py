"""The `[online]` table: how the canary is judged."""

from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from memcheckup.validation import Strict


class OnlineSettings(Strict):
    control: str = Field(default="control", min_length=1)
    """The value of the log's `version` column that marks control."""
    canary_share: float = Field(default=0.05, gt=0, lt=1)
    """Each canary's share of all users."""
    control_sample: float = Field(default=1, gt=0, le=1)
    """The share of control's users whose cases are judged."""
    timezone: str = "UTC"
    """Weeks run from Monday to Monday on this clock."""

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError('should be an IANA time zone, such as "Asia/Shanghai"') from None
        return name
