"""The puzzles: their menu, and one puzzle at a time."""
