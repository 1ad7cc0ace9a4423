"""Delivering alerts through Apprise. `assets.alerts` decides what is news."""
