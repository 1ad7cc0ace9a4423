"""The health card: its data model, and one module per output format."""
