"""The names of one checkup in Dagster. A prefix lets several stand beside a team's own assets."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

import dagster as dg

from memcheckup.errors import InputError
from memcheckup.settings.version_names import VERSION_NAME_RULE, is_version_name

Resource = Literal["store", "models", "judges", "system", "agent", "notifier"]
STAMPED: tuple[Resource, ...] = ("store", "models", "judges", "system", "agent")
"""What it takes to measure a version, or to tell whether a stored result is current."""


@dataclass(frozen=True)
class Names:
    prefix: str = ""
    overridden: bool = False
    """A team has put resources of its own behind some of these names."""
    upstream: tuple[Any, ...] = ()
    """The team's own assets that make the log files."""

    def __post_init__(self) -> None:
        if self.prefix and not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", self.prefix):
            rule = "Begin with a letter, and use only letters, digits and _."
            raise InputError(f"'{self.prefix}' cannot be a prefix. {rule}")

    def __call__(self, name: str) -> str:
        """The name of an op, job, schedule, sensor or resource."""
        return f"{self.prefix}_{name}" if self.prefix else name

    def key(self, name: str) -> dg.AssetKey:
        return dg.AssetKey([self.prefix, name] if self.prefix else [name])

    @property
    def group(self) -> str:
        return self.prefix or "memcheckup"

    # Both sets are dynamic, so a new version or a log from years ago needs no reload.
    @property
    def versions(self) -> dg.DynamicPartitionsDefinition:
        return dg.DynamicPartitionsDefinition(name=self("memcheckup_version"))

    @property
    def weeks(self) -> dg.DynamicPartitionsDefinition:
        return dg.DynamicPartitionsDefinition(name=self("memcheckup_week"))

    @property
    def version_weeks(self) -> dg.MultiPartitionsDefinition:
        return dg.MultiPartitionsDefinition({"version": self.versions, "week": self.weeks})

    def register(
        self, instance: dg.DagsterInstance, versions: Iterable[str], weeks: Iterable[date]
    ) -> None:
        """Add partitions."""
        for definition, keys in (
            (self.versions, [*versions]),
            (self.weeks, sorted(map(str, weeks))),
        ):
            if keys:
                instance.add_dynamic_partitions(str(definition.name), keys)

    def resources(self, *used: Resource) -> set[str]:
        return {self(name) for name in ("settings", "run", *used)}

    def asset(
        self, name: str, *, uses: Iterable[Resource], deps: Iterable[Any] = ()
    ) -> dict[str, Any]:
        """The arguments of `dg.asset` that every asset of a checkup has."""
        return {
            "key": self.key(name),
            "deps": [self.key(dep) if isinstance(dep, str) else dep for dep in deps],
            "required_resource_keys": self.resources(*uses),
            "io_manager_key": self("results"),
            "group_name": self.group,
            "kinds": {"parquet"},
            "pool": self.group,
        }


def partition_key(version: str, week: date | None = None) -> str:
    return dg.MultiPartitionKey({"version": version, "week": str(week)}) if week else version


def parse_partition(key: str) -> tuple[str, date | None]:
    """The version and the week. Anyone can add a key in the UI, and it becomes a folder's name."""
    version, _, week = key.partition("|")
    if not is_version_name(version):
        raise InputError(f"'{version}' is not a version name, which is {VERSION_NAME_RULE}.")
    return version, parse_week(week) if week else None


def parse_week(week: str) -> date:
    try:
        if (monday := date.fromisoformat(week)).weekday() == 0:
            return monday
    except ValueError:
        pass
    raise InputError(f"'{week}' is not a week. Name its Monday, as in 2026-11-02.")
