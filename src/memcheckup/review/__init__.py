"""People's labels: drawing cases for them, reading them back, and measuring the judges."""
