"""Mille Bornes: its rules, odds and computer players, in Python only."""
