"""Production logs in the store."""
