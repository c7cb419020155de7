"""Lets a class make tracks, decks and questions of its own."""
