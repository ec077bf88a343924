"""A chart as a card to print: its rows, colours and legend, and the SVG."""

from collections.abc import Iterator
from itertools import groupby

from bjbox.blackjack import Rules
from bjbox.cli.advising import UPCARD_NAMES
from bjbox.strategy.charts import LETTERS, Row
from bjbox.strategy.questions import Chart

COLOURS = {"H": "#ffffff", "S": "#f6d55c", "D": "#7fd1a0", "P": "#8fc1f0", "R": "#f29e9e"}

# In millimetres: it fits both A6 and 4 by 6 inches.
_WIDTH, _HEIGHT, _MARGIN = 100, 148, 6
_LABEL, _CELL = 13, 7.5
_GRID_TOP, _GRID_HEIGHT = 22, 112


def sections(chart: Chart) -> dict[str, dict[str, list[str]]]:
    return {
        "Hard": _merged(chart.hard),
        "Soft": {Row(int(n), soft=True).name: row for n, row in chart.soft.items() if n != "21"},
        "Pairs": {f"{rank},{rank}": row for rank, row in chart.pairs.items()},
    }


def legend(chart: Chart) -> dict[str, str]:
    """What each code in this chart means."""
    plays = {letter: play for play, letter in LETTERS.items()}
    rows = (*chart.hard.values(), *chart.soft.values(), *chart.pairs.values())
    codes = {code for row in rows for code in row}
    return {
        code: ", else ".join(plays[letter] for letter in code.upper())
        for code in sorted(codes, key=lambda code: (list(COLOURS).index(code[0]), code))
    }


def card_svg(chart: Chart, rules: Rules) -> str:
    placard = rules.in_words()
    lines = [" · ".join(placard[:4]), " · ".join(placard[4:7]), " · ".join(placard[7:])]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}mm" height="{_HEIGHT}mm" '
            f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="Helvetica, Arial, sans-serif" '
            'font-size="2.5" text-anchor="middle">',
            _box(0.1, 0.1, _WIDTH - 0.2, _HEIGHT - 0.2, "#ffffff"),
            _text(_WIDTH / 2, 9, "Basic strategy", ' font-size="4.5" font-weight="bold"'),
            *(
                _text(_WIDTH / 2, 13 + 3 * n, line, ' font-size="2.3"')
                for n, line in enumerate(lines)
            ),
            *_grid(chart),
            *_key(chart),
            "</svg>\n",
        ]
    )


def _merged(rows: dict[str, list[str]]) -> dict[str, list[str]]:
    """Totals that are played alike share a line, as "5-8" do."""
    merged = {}
    for cells, alike in groupby(rows, key=rows.__getitem__):
        first, *rest = alike
        merged[f"{first}-{rest[-1]}" if rest else first] = cells
    return merged


def _grid(chart: Chart) -> Iterator[str]:
    parts = sections(chart)
    height = _GRID_HEIGHT / sum(len(rows) + 1.3 for rows in parts.values())
    y: float = _GRID_TOP
    for title, rows in parts.items():
        yield from _line(y, height, title, UPCARD_NAMES, heading=True)
        for name, cells in rows.items():
            y += height
            yield from _line(y, height, name, cells)
        y += 1.3 * height


def _line(
    y: float, height: float, name: str, cells: list[str], *, heading: bool = False
) -> Iterator[str]:
    x: float = _MARGIN
    for place, text in enumerate([name, *cells]):
        width, label = _CELL if place else _LABEL, heading or not place
        yield _box(x, y, width, height, "#e4e4e4" if label else COLOURS[text[0]])
        yield _text(x + width / 2, y + height / 2 + 0.9, text, ' font-weight="bold"' * label)
        x += width


def _key(chart: Chart) -> Iterator[str]:
    for place, (code, meaning) in enumerate(legend(chart).items()):
        line, column = divmod(place, 3)
        x, y = _MARGIN + 29.5 * column, _GRID_TOP + _GRID_HEIGHT + 0.5 + 3.6 * line
        yield _box(x, y, 5, 3, COLOURS[code[0]])
        yield _text(x + 2.5, y + 2.4, code)
        yield _text(x + 6, y + 2.3, meaning, ' font-size="2.2" text-anchor="start"')


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    place = f'x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}"'
    return f'<rect {place} fill="{fill}" stroke="#777" stroke-width="0.12"/>'


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.2f}" y="{y:.2f}"{style}>{text}</text>'
