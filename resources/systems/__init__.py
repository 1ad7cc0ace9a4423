"""Loads and calls the memory system under test.

`spec` reads a version's settings, and `driver` makes every call. `adapters` connects other people's
systems, and `reference` holds the built-in ones.
"""
