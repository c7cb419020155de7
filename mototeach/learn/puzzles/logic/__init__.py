"""Puzzles with no luck in them: the dice are given, and the child plans or deduces."""
