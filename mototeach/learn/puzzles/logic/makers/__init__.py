"""The makers of logic puzzles. A seed must always give the same puzzle, so change none."""
