"""A picture of the box in the terminal, with keys that can be clicked or typed."""
