"""The card's further sections. Each makes a panel of data that is public as JSON."""
