"""python -m scripts.wiring: write wiring/ afresh. Needs WireViz and Graphviz."""

import hashlib
from pathlib import Path

from bjbox.hardware.parts import Parts
from scripts.wiring import diagrams, overlay, page

FOLDER = Path(__file__).parents[2] / "wiring"


def texts(parts: Parts) -> dict[str, str]:
    """Every file that comes out the same on any machine, by name."""
    sheets = {f"{stem}.yml": source for stem, source in diagrams.sources(parts).items()}
    return {"README.md": page.write(parts), **overlay.overlays(), **sheets}


def stamp(source: str) -> str:
    """Ties a picture to its source, since each version of Graphviz lays it out differently."""
    return f"<!-- drawn from sha256:{hashlib.sha256(source.encode()).hexdigest()} -->\n"


def render(source: str) -> str:
    from wireviz.wireviz import parse

    graph = parse(source, return_types="harness").graph
    # WireViz dashes a joint with no wire, which reads as "optional".
    graph.body = [
        line.replace('color="#000000" dir=none style=dashed', 'color="#777777" penwidth=2')
        for line in graph.body
    ]
    return str(graph.pipe(format="svg", encoding="utf-8")) + stamp(source)


def main() -> None:
    for name, text in texts(Parts()).items():
        path = FOLDER / name
        path.write_text(text, encoding="utf-8")
        if path.suffix == ".yml":
            path.with_suffix(".svg").write_text(render(text), encoding="utf-8")


if __name__ == "__main__":
    main()
