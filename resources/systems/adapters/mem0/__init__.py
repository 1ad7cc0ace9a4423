"""The adapter for mem0, open-source or hosted."""
