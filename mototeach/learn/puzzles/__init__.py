"""Puzzles that are made from a seed and answered by the engine."""
