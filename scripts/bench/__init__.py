"""Measures every figure that the docs quote."""
