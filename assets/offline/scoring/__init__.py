"""From a record to one judged row for each case. Nothing here calls the system."""
