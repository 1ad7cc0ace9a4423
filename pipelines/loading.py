"""What a team's own asset gets when it takes one of ours as an input."""

from contextlib import suppress

import dagster as dg
import polars as pl

from memcheckup.assets.case_rows import case_rows
from memcheckup.assets.health_card.publish import published
from memcheckup.assets.names import parse_partition
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.steps import ASSET_NAMES, STEPS


class Results(dg.IOManager):
    def __init__(self, project: Project) -> None:
        self._project = project

    def handle_output(self, context: dg.OutputContext, obj: object) -> None:
        """Assets write to the store themselves, so there is nothing to keep."""

    def load_input(self, context: dg.InputContext) -> object:
        """The published card's JSON, or a step's cases in those partitions that have a result."""
        name = context.asset_key.path[-1]
        if name == "health_card":
            if (card := published(self._project.store)) is None:
                raise InputError("There is no card yet. Materialize health_card first.")
            return card.model_dump(mode="json")
        step = next((step for step in STEPS if ASSET_NAMES[step] == name), None)
        if step is None:
            raise InputError(f"{name} cannot be loaded as an input. Name it in `deps`.")
        parts = []
        for version, week in map(parse_partition, context.asset_partition_keys):
            with suppress(InputError):
                rows = case_rows(self._project, version, step, week)
                parts.append(rows.with_columns(version=pl.lit(version)))
        if not parts:
            raise InputError(f"{name} has no finished result yet. Materialize it first.")
        return pl.concat(parts, how="diagonal_relaxed")
