"""Builds a memory system and calls it, in this process or in another Python.

The other Python loads these files by path, so they may use only Python 3.8's standard library.
"""
