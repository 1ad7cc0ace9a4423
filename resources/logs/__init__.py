"""Production logs in the store, and the weeks that are measured from them."""
