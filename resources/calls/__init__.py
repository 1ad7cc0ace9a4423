"""Time limits and retries for calls to systems, agents and LLM judges."""
