"""Runs that another harness made: their file format, and how they become a record."""
