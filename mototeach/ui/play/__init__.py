"""Holds what the screens of every game share."""
