"""Bundled files: suites, the suite schema and the starter project. See README.md here."""
