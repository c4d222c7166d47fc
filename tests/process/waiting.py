"""How long to wait where speed is not the point."""

PATIENT = 30
"""Seconds: long enough that a busy machine fails no test."""
