"""Holds the boards, cards, charts and words that several activities share."""
