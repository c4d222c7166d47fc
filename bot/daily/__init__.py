"""The daily competition: its calendar, its results and its leaderboards."""
