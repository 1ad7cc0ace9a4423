"""Step 4: the watched log files, and the weeks that are measured from the stored logs."""
