"""What to bet, what that wins and what it risks. docs/dev/planner.md gives the method.

Importing this package does not load NumPy; `planning` does.
"""

from bjbox.strategy.planner.plans import CountRow, Plan, Planning, Progress, WhatPlan

__all__ = ["CountRow", "Plan", "Planning", "Progress", "WhatPlan"]
