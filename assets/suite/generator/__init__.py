"""Generates long simulated dialogues from a seed, with no model.

Their gold is right by construction. `timeline.generate` is the way in.
"""
