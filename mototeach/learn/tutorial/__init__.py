"""The tutorial: chapters of steps, each a position and one thing to do in it."""
