"""The embedded agent: a stand-in for a team's LLM agent, on local models."""
