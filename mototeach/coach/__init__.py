"""The chance of winning for each choice, and the review of a game."""
