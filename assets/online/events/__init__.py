"""The event store: every message from the production logs, held once, by day.

`store.LogStore` is the way in. `intake` adds files, `identity` decides which rows are the same
message, and `manifest` defines the layout on disk.
"""
