"""`builtin:graph`."""
