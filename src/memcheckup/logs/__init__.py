"""Production logs: their formats, and the one table that all of them are read into."""
