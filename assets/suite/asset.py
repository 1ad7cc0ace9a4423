"""The suite, checked and kept under its hash, so that any stored row can be traced to its turns."""

from typing import Any

import dagster as dg

from memcheckup.assets import metadata
from memcheckup.assets.execution import executing
from memcheckup.assets.names import Names
from memcheckup.assets.suite.tables import as_tables
from memcheckup.resources.store import storage


def assets(names: Names) -> list[dg.AssetsDefinition]:
    @dg.asset(**names.asset("suite", uses=["store"]))
    def suite(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """The dialogues and their gold facts."""
        with executing(context, names) as run:
            project = run.project
            tables, source = as_tables(project.suite, project.masks.hide), project.suite_source
            folder = project.store.root / "suites" / source.hash
            for name, table in tables.items():
                storage.write_table(folder / f"{name}.parquet", table)
        about: dict[str, Any] = {
            "name": source.name,
            "hash": source.hash,
            "users": len(project.suite.users),
        }
        return dg.MaterializeResult(
            metadata=metadata.of_tables(tables, folder) | about,
            data_version=dg.DataVersion(source.hash),
        )

    return [suite]
