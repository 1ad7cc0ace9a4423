"""Step 5: the card. It is built from the store, and never runs a system or loads a model."""
