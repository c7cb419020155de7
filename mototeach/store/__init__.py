"""What is saved: records in files, and typed tables in SQLite."""
