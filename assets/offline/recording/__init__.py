"""The calls to a system and an agent, and the record of their replies."""
