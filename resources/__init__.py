"""All that touches the outside: memory systems, the agent, models, the store and alerts."""
