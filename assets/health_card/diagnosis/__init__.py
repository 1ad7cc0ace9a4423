"""Which layer to fix first, and why."""
