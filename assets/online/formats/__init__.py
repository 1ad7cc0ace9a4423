"""Reads log files of every format into one table of messages.

`read.read_logs` is the way in. `detect` picks the file reader, `columns` maps records to our
columns, and `rows` types and checks them. The other modules handle particular shapes of log.
"""
