"""The `options` of `system = "graphiti"`. They are checked before its library is imported."""

from typing import Self

from pydantic import Field, StrictBool, model_validator

from memcheckup.resources.systems.adapters.libraries import Llm, Named
from memcheckup.validation import Strict


class GraphitiLlm(Llm):
    json_schema: StrictBool = True
    """Off for an endpoint that has only `json_object` replies."""
    embedding_model: str | None = Field(default=None, min_length=1)
    """An embedding model at the same endpoint, in place of the local one."""


class Options(Strict):
    llm: GraphitiLlm | None = None
    client: Named | None = None
    current_only: StrictBool = False
    """Searches leave out the facts that Graphiti has invalidated."""

    @model_validator(mode="after")
    def _one_graph(self) -> Self:
        if (self.llm is None) == (self.client is None):
            raise ValueError(
                "set either `llm`, with its base_url and model, or `client`, as module:callable"
            )
        return self
