"""Reading records from CSV, JSON, Parquet and xlsx files, for logs, suites and sheets alike."""
