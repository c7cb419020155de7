"""Plays Moto Masters: its rules, odds and computer players need only Python and NumPy."""
