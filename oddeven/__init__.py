"""Odd and Even, a two-deck solitaire: its rules, its notation and how to play it well.

Standard library only, with no I/O and no clock. Every value is immutable: a move returns a new
position.
"""
