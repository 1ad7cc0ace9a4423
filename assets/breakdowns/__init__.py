"""Steps 1 to 3, cut into slices."""
