"""Exact values for the cards that are left. docs/dev/solver.md walks through it."""

import os

# Read once, when NumPy loads. These matrices are small, and spare threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
