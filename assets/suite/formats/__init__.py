"""Our own suite format, as YAML, JSON or a spreadsheet."""
