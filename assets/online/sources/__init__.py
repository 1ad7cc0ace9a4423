"""Logs that live elsewhere: files behind a URL, and the rows of a SQL query.

Each is copied whole to a temporary file, and then read like any other log. So a dropped connection
stores nothing. `fetch.local_logs` is the way in for anything that takes names of logs.
"""
