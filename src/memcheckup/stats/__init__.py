"""Intervals and tests. Nothing here knows what is being measured."""
