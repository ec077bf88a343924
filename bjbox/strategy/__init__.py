"""What to play and what to bet. Pure."""
