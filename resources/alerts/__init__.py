"""Delivering alerts through Apprise. `assets.health_card.alerts` decides what is news."""
