"""Plays many races at once, in NumPy."""
