"""The `options` of `system = "langgraph"`. They are checked before its library is imported."""

from typing import Any, Self

from pydantic import Field, StrictBool, StrictInt, field_validator, model_validator

from memcheckup.resources.systems.adapters.libraries import Llm, Named
from memcheckup.validation import Strict

USER = "{user}"


class LangMem(Llm):
    """LangMem's model, and the arguments for `create_memory_store_manager`."""

    instructions: str | None = None
    schemas: tuple[Named, ...] = ()
    enable_deletes: StrictBool | None = None
    # Below 4, LangMem looks for no earlier memory at all.
    query_limit: StrictInt | None = Field(default=None, ge=4)

    @property
    def arguments(self) -> dict[str, Any]:
        names = {"instructions", "enable_deletes", "query_limit"}
        return self.model_dump(include=names, exclude_none=True)


class Options(Strict):
    store: Named | None = None
    namespace: tuple[str, ...] = ("memories", USER)
    field: str = Field(default="text", pattern=r"^[\w-]+$")
    """The key of an item's value that holds a turn."""
    langmem: LangMem | None = None

    @field_validator("namespace")
    @classmethod
    def _one_for_each_user(cls, labels: tuple[str, ...]) -> tuple[str, ...]:
        labels = tuple(label.replace("{langgraph_user_id}", USER) for label in labels)
        if not any(USER in label for label in labels):
            raise ValueError(f'needs {USER}, as in ["memories", "{USER}"], to keep users apart')
        if any("{" in label.replace(USER, "") for label in labels):
            raise ValueError(f"only {USER} is filled in. Write a value for the others")
        if labels[0] == "langgraph" or any(not label or "." in label for label in labels):
            raise ValueError("LangGraph allows no empty label, no dot and no 'langgraph' first")
        return labels

    @model_validator(mode="after")
    def _field_is_for_turns(self) -> Self:
        if self.langmem and "field" in self.model_fields_set:
            raise ValueError("LangMem shapes its own items. Remove `field`")
        return self
