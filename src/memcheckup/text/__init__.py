"""Model-free handling of English and Chinese text."""
