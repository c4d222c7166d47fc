"""Races in Discord."""
