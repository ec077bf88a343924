"""Learn to play: a few set hands that teach the game, under the rules in force."""
