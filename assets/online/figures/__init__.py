"""A week's figures, as pure functions of its stored tables."""
