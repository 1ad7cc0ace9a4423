"""`system = "graphiti"`: on embedded Kuzu, or a `Graphiti` that the team builds."""

import os
from pathlib import Path
from typing import Self

from pydantic import Field, StrictBool, model_validator

from memcheckup.contract import MemorySystem
from memcheckup.resources.adapters.libraries import Llm, Named, Scope, silence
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


def build(options: Options, folder: Path, timeout: float) -> MemorySystem:
    os.environ["GRAPHITI_TELEMETRY_ENABLED"] = "false"
    silence("graphiti_core")
    from graphiti_core import Graphiti

    from memcheckup.resources.adapters.graphiti_graph import Graph

    with Scope().building() as scope:
        if options.llm:
            from memcheckup.resources.adapters.graphiti_kuzu import embedded

            graphiti = embedded(options.llm, scope, timeout)
        else:
            graphiti = scope.open(str(options.client), Graphiti)
            scope.callback(lambda: scope.wait(graphiti.close()))
        return Graph(graphiti, scope, options.current_only)
