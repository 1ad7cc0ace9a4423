"""One setting varied at a time, on the same cases."""
