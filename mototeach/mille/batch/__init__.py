"""Plays many rounds at once, in NumPy."""
