"""Long simulated dialogues, whose gold is right by construction. Seeded, and with no model."""
