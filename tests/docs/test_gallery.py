"""docs/dev/screens.md is drawn from the flows. To redraw it, run this test with REDRAW=1."""

import os
from contextlib import closing
from pathlib import Path

from bjbox.ui.face import all_screens
from tests.docs.flows import FLOWS
from tests.harness import TALL

PAGE = Path(__file__).parents[2] / "docs" / "dev" / "screens.md"
INTRODUCTION = """# The screens

Each screen on a 16x2 and a 20x4 LCD, as the tests read it back from the simulated chip. Where a row
has more to say than room to say it, the rest follows in turn.
"""


def framed(rows):
    edge = "─" * len(rows[0])
    return [f"┌{edge}┐", *(f"│{row}│" for row in rows), f"└{edge}┘"]


def test_the_gallery_shows_every_screen_as_it_is():
    lines, met = [INTRODUCTION], set()
    for (title, mode), flows in FLOWS.items():
        lines += [f"## {title}\n", "```"]
        for flow in flows:
            with closing(flow.play(mode)) as small, closing(flow.play(mode, TALL)) as tall:
                left = [flow.caption, "", *framed(small.rig.lcd)]
                met.add(type(small.box.face.top).__name__)
                lines += [f"{a:<22}{b}" for a, b in zip(left, framed(tall.rig.lcd), strict=True)]
        lines += ["```\n"]
    if os.environ.get("REDRAW"):
        PAGE.write_text("\n".join(lines), encoding="utf-8")
    assert PAGE.read_text(encoding="utf-8") == "\n".join(lines)
    assert {kind.__name__ for kind in all_screens()} - met == {"Phones", "ShutDown"}
