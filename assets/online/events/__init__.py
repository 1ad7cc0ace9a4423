"""The store of log messages, in which each is held once."""
