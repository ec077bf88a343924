"""Looks for index plays that lose, over seeded random shoes."""
