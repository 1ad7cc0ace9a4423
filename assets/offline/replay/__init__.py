"""`system = "replay"`: scores a run that another harness recorded, with no calls to a system.

`entries` reads the file, `recording` matches its lines to the suite, and `calls` puts them into the
record that the offline steps judge.
"""
