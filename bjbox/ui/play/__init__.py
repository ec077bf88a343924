"""Play: a casino game for one to four seats, with money."""
