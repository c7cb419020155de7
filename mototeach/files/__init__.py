"""Reads users' files as text, JSON and tables, within limits."""
