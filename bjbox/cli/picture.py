"""The box as a few lines of text."""

from collections.abc import Mapping
from typing import Any

import click

from bjbox.frame import LEDS


def picture(status: Mapping[str, Any]) -> str:
    """The LCD in a frame, then the LEDs, the digits and any faults."""
    rows, lines = status["lcd"], []
    if rows:
        edge = "─" * len(rows[0])
        title = f"─ {status['mode']} ".ljust(len(edge), "─")
        lines += [f"┌{title}┐", *(f"│{row}│" for row in rows), f"└{edge}┘"]
    lines.append("  ".join(f"{'●' if led in status['leds'] else '○'} {led}" for led in LEDS))
    lines.append(f"digits [{status['digits']}]")
    lines += [f"FAULT {part}: {fault}" for part, fault in status["faults"].items()]
    lines += [status["set_aside"]] if status.get("set_aside") else []
    return "\n".join(lines)


def name_refusal(status: Mapping[str, Any], place: int) -> None:
    """The LCD shows a refusal only until the next key, which in a script is at once."""
    if reason := status["refused"]:
        click.echo(f"bjbox: key {place}, {status['key']}, was refused: {reason.strip()}", err=True)
