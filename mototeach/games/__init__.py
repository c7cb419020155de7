"""Runs games of both kinds, and offers them as the public Param objects."""
