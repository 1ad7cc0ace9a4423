"""The keys that `[agent]` and `[judge]` share, for an OpenAI-compatible endpoint."""

from typing import Any
from urllib.parse import urlsplit

from pydantic import Field, StrictInt, field_validator

from memcheckup.settings.secrets import masked
from memcheckup.validation import Strict

# Each of these would change the question, or the shape of the reply.
_RESERVED = ("model", "messages", "tools", "tool_choice", "response_format", "stream", "n")


class Endpoint(Strict):
    """`[agent]` and `[judge]` also take these keys, for an OpenAI-compatible endpoint."""

    base_url: str | None = None
    """The address before `/chat/completions`. It has no default, so that no data goes to a service
    that nobody named."""
    model: str | None = Field(default=None, min_length=1)
    """The model's name."""
    api_key: str | None = Field(default=None, repr=False)
    """Sent as a bearer token. `OPENAI_API_KEY` is read only if you name it."""
    headers: dict[str, str] = Field(default={}, repr=False)
    """Further headers of each request."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """Sent only where it is set, because some models refuse it."""
    max_tokens: StrictInt | None = Field(default=None, ge=1)
    """Sent only where it is set. GPT-5 and o-series models get it as `max_completion_tokens`."""
    options: dict[str, Any] = Field(default={}, repr=False)
    """Further parameters for the body of each request."""

    @field_validator("base_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        try:
            parts = urlsplit(url := url.strip())
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            sound = False
        if not sound or any(map(str.isspace, url)):
            raise ValueError("should be an address such as http://localhost:8000/v1")
        return url

    @field_validator("options")
    @classmethod
    def _not_reserved(cls, options: dict[str, Any]) -> dict[str, Any]:
        for key in _RESERVED:
            if key in options:
                raise ValueError(f"'{key}' cannot be set here. Remove it")
        return options

    @property
    def identity(self) -> dict[str, Any]:
        """All that can alter a reply, for a stamp. It holds no key, and needs none to be set."""
        kept = self.model_dump(include=set(Endpoint.model_fields) - {"api_key", "headers"})
        # Under any other name than `headers`, only those that name a credential are masked.
        return dict(masked(kept | {"sent": self.headers}))

    @property
    def secrets(self) -> dict[str, Any]:
        """The settings that may hold a secret, for `redactor`."""
        return self.model_dump(include={"base_url", "api_key", "headers", "options"})
