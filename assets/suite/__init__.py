"""The suite: reading, checking, drafting and generating dialogues with their gold facts."""
