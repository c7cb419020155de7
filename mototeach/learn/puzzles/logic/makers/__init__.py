"""Each maker draws one puzzle, and gives None if it is not good enough.

A seed must always give the same puzzle, since links and stored answers name puzzles by it.
"""
