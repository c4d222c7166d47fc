"""The course and the puzzles. They never touch the player's one game."""
