"""Shows a game's review: the verdict, the three biggest choices, and a replay."""
