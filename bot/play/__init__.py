"""Use cases for one player and their game."""
