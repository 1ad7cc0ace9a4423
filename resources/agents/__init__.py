"""The agents that do the tasks."""
