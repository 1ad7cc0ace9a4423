"""The suite, checked and kept under its hash, so that any stored row can be traced to its turns."""

import dagster as dg

from memcheckup.assets import metadata
from memcheckup.assets.suite.tables import as_tables
from memcheckup.assets.workbench import Workbench
from memcheckup.resources.store import storage


@dg.asset(group_name="memcheckup", kinds={"parquet"})
def suite(checkup: dg.ResourceParam[Workbench]) -> dg.MaterializeResult[None]:
    """The dialogues and their gold facts."""
    project = checkup.project
    tables, source = as_tables(project.suite), project.suite_source
    folder = project.store.root / "suites" / source.hash
    for name, table in tables.items():
        storage.write_table(folder / f"{name}.parquet", table)
    shown = metadata.of_tables(tables, folder)
    shown.update(name=source.name, hash=source.hash, users=len(project.suite.users))
    return dg.MaterializeResult(metadata=shown)
