"""The adapter for HTTP services."""
