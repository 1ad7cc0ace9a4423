"""A draft suite from a team's logs."""
