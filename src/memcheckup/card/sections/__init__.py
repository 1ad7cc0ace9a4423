"""The card's further sections. Each has its data, which is public as JSON, and its panel."""
