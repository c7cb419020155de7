"""Puzzles that are made from a seed and judged by the engine. `kinds.py` lists every kind."""
