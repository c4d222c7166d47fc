"""The relay in Discord."""
