"""The breakdowns asset."""

import dagster as dg

from memcheckup.assets import partitions


@dg.asset(partitions_def=partitions.VERSIONS, group_name="memcheckup", kinds={"parquet"})
def breakdowns() -> None:
    return None
