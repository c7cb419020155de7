"""Saves things: records in files, and typed tables in SQLite."""
