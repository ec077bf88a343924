"""Draws wiring/ from the default configuration: python -m scripts.wiring."""
