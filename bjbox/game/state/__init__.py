"""What the game remembers: immutable values, with `Game` at the root."""
