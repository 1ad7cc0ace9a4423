"""Ranking versions by a weighted score."""
