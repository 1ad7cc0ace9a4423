"""Steps 1 to 3: each puts the suite to a live system and returns one judged row per case."""
