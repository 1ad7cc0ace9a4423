"""Alerts: `messages` decides what is news, and `outbox` delivers it through Apprise."""
