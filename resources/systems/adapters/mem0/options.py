"""The `options` of `system = "mem0"`. They are checked before its library is imported."""

from typing import Any, Self

from pydantic import Field, StrictBool, model_validator

from memcheckup.validation import Strict

_SET_BY_THE_RUN = ("query", "top_k", "limit", "filters", "user_id", "reference_date", "fields")


class Options(Strict):
    config: dict[str, Any] = Field(default={}, repr=False)
    """As `Memory.from_config` takes it."""
    infer: StrictBool | None = None
    """On where there is an LLM: the service's, or one in `config`."""
    search: dict[str, Any] = {}
    """Further arguments for each search."""
    api_key: str | None = Field(default=None, min_length=1, repr=False)
    host: str | None = Field(default=None, pattern=r"^https?://\S+$")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.api_key and self.config:
            raise ValueError("`config` is for the class and `api_key` for the service. Remove one")
        if self.host and not self.api_key:
            raise ValueError("`host` is the hosted service's, which needs `api_key`. Add it")
        if self.infer and not (self.api_key or "llm" in self.config):
            raise ValueError("`infer` needs an LLM. Add `llm` to `config`")
        if key := next((key for key in _SET_BY_THE_RUN if key in self.search), None):
            raise ValueError(f"the run sets a search's '{key}'. Remove it from `search`")
        return self

    @property
    def infers(self) -> bool:
        return bool(self.api_key or "llm" in self.config) if self.infer is None else self.infer
