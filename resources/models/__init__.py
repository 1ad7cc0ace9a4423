"""The local models: finding, loading and running them."""
