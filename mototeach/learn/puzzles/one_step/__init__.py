"""Puzzles that ask one question about a position, some dice or some cards."""
