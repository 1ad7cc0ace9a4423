"""Readers of public sets. `suite.source.PUBLIC` lists them."""
