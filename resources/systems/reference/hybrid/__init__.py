"""`builtin:hybrid`."""
