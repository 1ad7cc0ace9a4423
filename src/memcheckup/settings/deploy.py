"""The `[deploy]` table: what a checkup uses beyond one machine. All of it is optional."""

from typing import Any

from pydantic import Field

from memcheckup.validation import Strict


class DeploySettings(Strict):
    dask: str = ""
    """The address of a Dask scheduler. Empty to do all the work in this process."""
    postgres: str = ""
    """The URL of a database for Dagster's instance. Empty for SQLite."""
    options: dict[str, Any] = {}
    """What s3fs needs to reach the store, such as `endpoint_url`, `key` and `secret`. Without it,
    the usual AWS variables or role are used."""
    local: str = Field(default=".memcheckup-local", min_length=1)
    """The folder for this machine's own files, such as the cache, where `store` is a URL."""
