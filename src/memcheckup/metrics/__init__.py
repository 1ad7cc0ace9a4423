"""Metrics, as pure functions of stored rows. `catalog` lists them all."""
