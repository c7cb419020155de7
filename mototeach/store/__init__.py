"""Saved records: in files and in SQLite."""
