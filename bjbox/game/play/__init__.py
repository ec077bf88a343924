"""Play: a casino game with money, for up to seven people and computers."""
