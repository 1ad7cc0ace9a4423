"""The generator of long dialogues."""
