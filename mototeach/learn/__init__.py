"""What is taught with the games: the tutorial, the puzzles, and what a child has done."""
