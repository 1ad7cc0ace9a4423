"""People's labels as the store keeps them, and what follows from them with no model."""
