"""The courses and the puzzles, whose tables are set up rather than dealt."""
