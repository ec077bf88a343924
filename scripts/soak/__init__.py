"""Long runs of random use, looking for anything that breaks, leaks or traps a player."""
