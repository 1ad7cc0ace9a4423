"""The checkup as Dagster definitions. `workspace.yaml` loads `defs`, for the project that
MEMCHECKUP_CONFIG names, or ./checkup.toml."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import dagster as dg

from memcheckup.assets import inputs
from memcheckup.assets.audit import asset as audit
from memcheckup.assets.breakdowns import asset as breakdowns
from memcheckup.assets.checks import line_checks
from memcheckup.assets.experiments import asset as experiments
from memcheckup.assets.health_card import asset as health_card
from memcheckup.assets.names import Names
from memcheckup.assets.offline import asset as offline
from memcheckup.assets.online import asset as online
from memcheckup.assets.soak import asset as soak
from memcheckup.assets.suite import asset as suite
from memcheckup.expectations.case_suites import load_case_suites
from memcheckup.expectations.lines import load_lines
from memcheckup.metrics import own
from memcheckup.pipelines.jobs import jobs
from memcheckup.pipelines.resources import opened
from memcheckup.pipelines.resources import resources as resources_of
from memcheckup.pipelines.schedules import schedules
from memcheckup.pipelines.sensors import sensors
from memcheckup.settings import Settings, load_settings
from memcheckup.steps import STEPS

CONFIG_VARIABLE = "MEMCHECKUP_CONFIG"
FEATURES = (suite, offline, online, audit, breakdowns, soak, experiments, health_card)


def build_definitions(
    config: Path | str = "checkup.toml",
    *,
    prefix: str = "",
    upstream: Iterable[Any] = (),
    resources: Mapping[str, object] | None = None,
) -> dg.Definitions:
    """See `memcheckup.build_definitions`. With no settings file the graph can still be looked at,
    and nothing is scheduled."""
    config, names = Path(config).absolute(), Names(prefix, bool(resources), tuple(upstream))
    settings = load_settings(config) if config.exists() else None
    lines, defined = load_lines(settings or Settings()), jobs(names)
    suites = load_case_suites(settings or Settings())
    added = own.declared(settings.metrics if settings else {})
    used = resources_of(names, config, resources or {})
    project = partial(opened, names, used)
    with warnings.catch_warnings():
        for preview in (dg.BetaWarning, dg.PreviewWarning):
            warnings.simplefilter("ignore", preview)
        return dg.Definitions(
            assets=[*inputs.specs(names), *(a for each in FEATURES for a in each.assets(names))],
            asset_checks=[line_checks(names, step, lines, suites, added) for step in STEPS],
            jobs=[*defined.values()],
            resources=used,
            schedules=schedules(names, settings, defined, project) if settings else [],
            sensors=sensors(names, defined, project) if settings else [],
        )


@dg.definitions
def defs() -> dg.Definitions:
    checkup = build_definitions(os.environ.get(CONFIG_VARIABLE, "checkup.toml"))
    # For runs that the UI launches outside any job.
    return dg.Definitions.merge(checkup, dg.Definitions(executor=dg.in_process_executor))
