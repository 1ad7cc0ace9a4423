"""Confidence intervals and statistical tests. Nothing here knows what is being measured."""
