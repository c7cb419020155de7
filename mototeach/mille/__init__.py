"""Mille Bornes: its rules, odds and computer players, in Python and NumPy only."""
