"""The partitions. Both sets are dynamic: versions come from the settings, weeks from the logs."""

from collections.abc import Iterable
from datetime import date

import dagster as dg

from memcheckup.errors import InputError
from memcheckup.settings.model import VERSION_NAME_RULE, is_version_name

VERSIONS = dg.DynamicPartitionsDefinition(name="memcheckup_version")
WEEKS = dg.DynamicPartitionsDefinition(name="memcheckup_week")
VERSION_WEEKS = dg.MultiPartitionsDefinition({"version": VERSIONS, "week": WEEKS})


def register(instance: dg.DagsterInstance, versions: Iterable[str], weeks: Iterable[date]) -> None:
    for definition, keys in ((VERSIONS, list(versions)), (WEEKS, sorted(map(str, weeks)))):
        instance.add_dynamic_partitions(str(definition.name), keys)


def week_key(version: str, week: date) -> dg.MultiPartitionKey:
    return dg.MultiPartitionKey({"version": version, "week": str(week)})


def parse(key: str) -> tuple[str, date | None]:
    """The version and the week. Anyone can add a key in the UI, and it becomes a folder's name."""
    version, _, week = key.partition("|")
    if not is_version_name(version):
        raise InputError(f"'{version}' is not a version name, which is {VERSION_NAME_RULE}.")
    if not week:
        return version, None
    try:
        if (monday := date.fromisoformat(week)).weekday() == 0:
            return version, monday
    except ValueError:
        pass
    raise InputError(f"'{week}' is not a week. Name its Monday, as in 2026-11-02.")
