"""Dagster definitions: partitions, jobs, the schedule, sensors, and how the CLI launches them."""
