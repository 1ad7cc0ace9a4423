"""The adapter for Model Context Protocol servers."""
