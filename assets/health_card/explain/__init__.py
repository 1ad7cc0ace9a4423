"""One case's whole story."""
