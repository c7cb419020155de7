"""The workshop, where a class makes tracks and decks of its own."""
