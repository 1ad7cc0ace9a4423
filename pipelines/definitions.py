"""What `workspace.yaml` loads: the project that MEMCHECKUP_CONFIG names, or ./checkup.toml."""

import os
from pathlib import Path

import dagster as dg

from memcheckup.expectations.lines import load_lines
from memcheckup.pipelines.automation import automation
from memcheckup.pipelines.graph import asset_graph
from memcheckup.settings import Settings, load_settings

CONFIG_VARIABLE = "MEMCHECKUP_CONFIG"


def build_definitions(config: Path) -> dg.Definitions:
    """With no settings file the graph can still be looked at, and nothing is scheduled."""
    if not config.exists():
        return asset_graph(config.absolute(), load_lines(Settings()))
    settings = load_settings(config)
    return dg.Definitions.merge(
        asset_graph(settings.file, load_lines(settings)), automation(settings)
    )


@dg.definitions
def defs() -> dg.Definitions:
    return build_definitions(Path(os.environ.get(CONFIG_VARIABLE, "checkup.toml")))
