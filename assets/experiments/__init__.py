"""Experiments: one setting is varied at a time, on the same cases."""
