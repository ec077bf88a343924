"""The one loop that owns the game."""
