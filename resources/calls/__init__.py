"""Time limits, retries and worker threads for calls to systems, agents and LLM judges."""
