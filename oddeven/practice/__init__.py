"""The course and the puzzles: tables that are set up, where a game's are dealt."""
