"""The logic puzzles: their map, their board and their words."""
