"""A line chart in the terminal, drawn in Braille dots."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise

from bjbox.terminal.drawing import BRAILLE, DOTS


def plot(
    points: Sequence[tuple[float, float]],
    label: Callable[[float], str],
    width: int,
    height: int,
    *,
    zero: bool = False,
) -> str:
    """Two or more points in order of x, with the highest and the lowest y labelled.

    With `zero`, a dotted line marks where y is 0.
    """
    low, high = min(y for _, y in points), max(y for _, y in points)
    first, last = points[0][0], points[-1][0]
    xs = (first + (last - first) * dot / (2 * width - 1) for dot in range(2 * width))
    rows = [round((high - _at(points, x)) / (high - low or 1) * (4 * height - 1)) for x in xs]
    cells = [[BRAILLE] * width for _ in range(height)]
    for column, (row, following) in enumerate(pairwise([*rows, rows[-1]])):
        for dot in range(min(row, following), max(row, following) + 1):
            cells[dot // 4][column // 2] |= DOTS[column % 2][dot % 4]
    labels = [label(high), *[""] * (height - 2), label(low)]
    if zero and low < 0 < high:
        dot = round(high / (high - low) * (4 * height - 1))
        cells[dot // 4] = [cell | DOTS[0][dot % 4] for cell in cells[dot // 4]]
        labels[dot // 4] = labels[dot // 4] or "0"
    margin = max(map(len, labels))
    lines = [
        f"{text:>{margin}} {'┤' if text else '│'}{''.join(map(chr, row))}"
        for text, row in zip(labels, cells, strict=True)
    ]
    left, right = f"{first:,.0f}", f"{last:,.0f}"
    return "\n".join([*lines, " " * (margin + 2) + left + right.rjust(width - len(left))])


def _at(points: Sequence[tuple[float, float]], x: float) -> float:
    after = min(max(bisect_left(points, (x, float("-inf"))), 1), len(points) - 1)
    (x0, y0), (x1, y1) = points[after - 1], points[after]
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
