"""Reading log files of every format into one table of messages."""
