"""The soak: how a memory ages over a long simulated timeline."""
