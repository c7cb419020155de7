"""The tutorial: its map, and its steps on the real screens of both games."""
