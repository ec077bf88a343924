"""What to play and what to bet. Pure."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bjbox.strategy.planner.planning import plan_bets
    from bjbox.strategy.values import action_values, round_value

__all__ = ["action_values", "plan_bets", "round_value"]


def __getattr__(name: str) -> object:
    # The solver brings NumPy, which the daemon must not pay for when it imports a count.
    if name in __all__:
        module = "planner.planning" if name == "plan_bets" else "values"
        return getattr(import_module(f"bjbox.strategy.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
