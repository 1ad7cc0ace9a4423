"""The agents that answer a suite's tasks, with and without memory.

`base` defines the interface, and `build` creates the agent that the settings name.
"""
