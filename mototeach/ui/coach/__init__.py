"""The coach: a game's review, its three biggest choices, and its replay."""
