"""Judges: exact and normalized matching first, and a model for the rest."""
