"""Reads records from CSV, JSON, Parquet and xlsx files, for logs, suites and label sheets.

This package knows file formats and their size limits. What the records mean is for its callers.
"""
