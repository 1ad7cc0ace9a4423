"""What a step talks to: the store, models, judges, memory systems, agents and alerts."""
