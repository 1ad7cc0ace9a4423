"""The CI gate: a version against an older one, case by case."""
