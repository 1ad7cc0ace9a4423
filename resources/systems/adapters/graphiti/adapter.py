"""`system = "graphiti"`: on embedded Kuzu, or a `Graphiti` that the team builds."""

import os
from pathlib import Path

from memcheckup.contract import MemorySystem
from memcheckup.resources.systems.adapters.graphiti.options import Options
from memcheckup.resources.systems.adapters.libraries import AdapterScope, silence


def build(options: Options, folder: Path, timeout: float) -> MemorySystem:
    """Open Graphiti on a private Kuzu database if `llm` is set, and else the team's `client`."""
    os.environ["GRAPHITI_TELEMETRY_ENABLED"] = "false"
    silence("graphiti_core")
    from graphiti_core import Graphiti

    from memcheckup.resources.systems.adapters.graphiti.graph import GraphitiSystem
    from memcheckup.resources.systems.adapters.graphiti.watch import count_tokens

    with AdapterScope().building() as scope:
        if options.llm:
            from memcheckup.resources.systems.adapters.graphiti.kuzu import embedded

            graphiti = embedded(options.llm, scope, timeout)
        else:
            graphiti = scope.open(str(options.client), Graphiti)
            scope.callback(lambda: scope.wait(graphiti.close()))
            count_tokens(graphiti, scope)
        return GraphitiSystem(graphiti, scope, options.current_only)
