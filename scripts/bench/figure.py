"""One measurement, and the budget that it is held to."""

from collections.abc import Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most


def percentile(samples: Sequence[float], percent: float) -> float:
    """The nearest-rank percentile, which is always one of the samples."""
    return sorted(samples)[max(0, -int(-len(samples) * percent // 100) - 1)]
