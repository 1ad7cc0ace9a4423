"""Building the card from the store. It never runs a system or loads a model."""
