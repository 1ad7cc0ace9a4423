"""Loading and calling the memory system under test."""
