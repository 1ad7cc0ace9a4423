"""The long simulated timeline."""
