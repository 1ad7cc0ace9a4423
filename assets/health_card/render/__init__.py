"""The card in each output format."""
