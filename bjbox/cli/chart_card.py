"""A chart as a card to print: its rows, colours and legend, and the SVG."""

from collections.abc import Iterator
from itertools import groupby

from bjbox.blackjack import Rules
from bjbox.cli.advising import UPCARD_NAMES
from bjbox.strategy.charts import LETTERS, Grid, Row

Sections = dict[str, dict[str, list[str]]]

COLOURS = {"H": "#ffffff", "S": "#f6d55c", "D": "#7fd1a0", "P": "#8fc1f0", "R": "#f29e9e"}

# In millimetres: it fits both A6 and 4 by 6 inches.
_WIDTH, _HEIGHT, _MARGIN = 100, 148, 6
_LABEL, _CELL = 13, 7.5
_GRID_TOP, _GRID_HEIGHT, _TALLEST_ROW = 22, 112, 4
_PLACARD_LETTERS = 84


def sections(cells: Grid) -> Sections:
    """By title. Hard totals that are played alike share a line, as "5-8" do."""
    parts: Sections = {}
    for (title, line, _), alike in groupby(cells, key=lambda row: _line_key(row, cells)):
        first, *rest = (row._replace(cards=2).name for row in alike)
        parts.setdefault(title, {})[f"{first}-{rest[-1]}" if rest else first] = line
    del parts["Soft"]["A,T"]
    return parts


def legend(cells: Grid) -> dict[str, str]:
    """What each code in this chart means."""
    plays = {letter: play for play, letter in LETTERS.items()}
    codes = {code for line in cells.values() for code in line}
    return {
        code: ", else ".join(plays[letter] for letter in code.upper())
        for code in sorted(codes, key=lambda code: (list(COLOURS).index(code[0]), code))
    }


def card_svg(cells: Grid, rules: Rules) -> str:
    """With Charlie, a second card lies beside the first."""
    front = sections(cells)
    back = {title: front.pop(title) for title in list(front) if title.endswith("cards")}
    sides = [_side("Basic strategy", rules.in_words(), front, cells)]
    if back:
        note = [f"{rules.charlie}-card Charlie", "these rows replace those of the first card"]
        sides.append(_side("By number of cards", note, back, cells))
    width = _WIDTH * len(sides)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{_HEIGHT}mm" '
            f'viewBox="0 0 {width} {_HEIGHT}" font-family="Helvetica, Arial, sans-serif" '
            'font-size="2.5" text-anchor="middle">',
            *(
                f'<g transform="translate({_WIDTH * place})">\n' + "\n".join(side) + "\n</g>"
                for place, side in enumerate(sides)
            ),
            "</svg>\n",
        ]
    )


def _line_key(row: Row, cells: Grid) -> tuple[str, list[str], object]:
    """Neighbouring rows with equal keys share one line of the chart."""
    kind = "Pairs" if row.pair else "Soft" if row.soft else "Hard"
    # Totals that follow one another are all the same distance from their place in the chart.
    run = row.points - list(cells).index(row) if kind == "Hard" else row
    return f"{row.cards} cards" if row.cards > 2 else kind, cells[row], run


def _side(title: str, placard: list[str], parts: Sections, cells: Grid) -> Iterator[str]:
    yield _box(0.1, 0.1, _WIDTH - 0.2, _HEIGHT - 0.2, "#ffffff")
    yield _text(_WIDTH / 2, 9, title, ' font-size="4.5" font-weight="bold"')
    lines = placard[:1]
    for phrase in placard[1:]:
        joined = f"{lines[-1]} · {phrase}"
        lines[-1:] = [joined] if len(joined) <= _PLACARD_LETTERS else [lines[-1], phrase]
    for place, line in enumerate(lines):
        yield _text(_WIDTH / 2, 12.6 + 2.7 * place, line, ' font-size="2.3"')
    yield from _grid(parts)
    yield from _key(cells)


def _grid(parts: Sections) -> Iterator[str]:
    height = min(_TALLEST_ROW, _GRID_HEIGHT / sum(len(rows) + 1.3 for rows in parts.values()))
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


def _key(cells: Grid) -> Iterator[str]:
    for place, (code, meaning) in enumerate(legend(cells).items()):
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
