"""Steps 1 to 3: a suite is put to a system, its replies are recorded, and each case is scored."""
