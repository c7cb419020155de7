"""Estimates the chance of winning for each choice, and reviews a game."""
