"""The audit: what is wrong in a real store, found with no suite and no gold."""
