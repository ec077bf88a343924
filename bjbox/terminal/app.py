"""The picture's layout, and its mouse and keyboard."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Center, Grid, Horizontal, Vertical
from textual.widgets import Static

from bjbox.errors import Refused
from bjbox.frame import BUTTONS, HOLD, Key
from bjbox.terminal import drawing
from bjbox.terminal.links import BoxLink, Readout

HELP = "Type or click · Enter={} · Backspace={} · Space+key holds (…) · M menu · Q quit"
ROOM_FOR_OLED = (109, 33)
"""The columns and lines that a terminal needs to show an OLED dot for dot."""
FLASH_SECONDS = 0.12
MAX_QUEUED = 200


class Keycap(Static):
    ALLOW_SELECT = False

    def __init__(self, key: Key, name: str) -> None:
        super().__init__(classes="letter" if key in "ABCD*#" else "")
        self.key = key
        self._legend = name
        self._released = asyncio.Event()

    def relabel(self, readout: Readout) -> None:
        tap, hold = readout.labels.get(self.key), readout.labels.get(HOLD + self.key)
        self.set_class(tap is None and hold is None, "idle")
        lines = [Text(self._legend, "bold")]
        lines += [Text(tap)] if tap else []
        lines += [Text(f"…{hold}", "italic")] if hold else []
        self.update(Text("\n").join(lines))

    def flash(self) -> None:
        self.add_class("down")
        self.set_timer(FLASH_SECONDS, partial(self.remove_class, "down"))

    def on_mouse_down(self) -> None:
        assert isinstance(self.app, BoxPicture)
        self.capture_mouse()
        self.add_class("down")
        released = self._released = asyncio.Event()
        link = self.app.link
        self.app.queue(lambda: link.hold_until(self.key, released.wait()))

    def on_mouse_up(self) -> None:
        self.release_mouse()
        self.remove_class("down")
        self._released.set()


class BoxPicture(App[Refused]):
    """Ends with no result when the user quits, or with the reason that the link was lost."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, link: BoxLink) -> None:
        super().__init__()
        self.link = link
        self._presses: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._holding = False
        self._readout: Readout | None = None
        keypad = link.keypad
        self._aliases = {"enter": keypad.enter, "backspace": keypad.backspace, "m": HOLD + "#"}
        self._help = HELP.format(keypad.name(keypad.enter), keypad.name(keypad.backspace))

    def compose(self) -> ComposeResult:
        with Vertical(id="case"), Horizontal(id="halves"):
            with Vertical(id="front"):
                for part in ("lcd", "digits", "leds"):
                    yield Center(Static(id=part, markup=False))
                buttons = (Keycap(key, f"{key} button") for key in BUTTONS.values())
                yield Center(Horizontal(*buttons, id="buttons"))
            keypad = self.link.keypad
            keys = "".join(keypad.rows)
            caps = (Static() if key == " " else Keycap(key, keypad.name(key)) for key in keys)
            shape = f"keys-{len(keypad.rows[0])}x{len(keypad.rows)}"
            yield Grid(*caps, id="keypad", classes=shape)
        yield Static(self._help, id="help")
        yield Static(id="news", markup=False)

    def on_mount(self) -> None:
        self.run_worker(self._guarded(self._draw))
        self.run_worker(self._guarded(self._press))

    def on_resize(self) -> None:
        self._readout = None  # Draw again, since the OLED may now fit.

    def on_key(self, event: events.Key) -> None:
        if event.key in ("q", "Q", "ctrl+c"):
            self.exit()
        else:
            self._type(self._aliases.get(event.key.lower()) or event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        for character in "".join(event.text.split()):
            self._type(character)

    def queue(self, press: Callable[[], Awaitable[None]]) -> None:
        if self._presses.qsize() < MAX_QUEUED:
            self._presses.put_nowait(press)

    def _type(self, typed: str) -> None:
        printed = {name: key for key, name in self.link.keypad.printed.items()}
        name = printed.get(typed[-1:], typed[-1:].upper())
        if cap := next((cap for cap in self.query(Keycap) if cap.key == name), None):
            held = self._holding or typed.startswith(HOLD)
            cap.flash()
            self.queue(partial(self.link.type, HOLD * held + name))
        self._holding = typed in (" ", HOLD) and not self._holding
        self.query_one("#help", Static).update("Hold which key?" if self._holding else self._help)

    async def _guarded(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Refused as lost:
            self.exit(lost)

    async def _press(self) -> None:
        while True:
            await (await self._presses.get())()

    async def _draw(self) -> None:
        async for readout in self.link.readouts():
            if readout != self._readout:
                self._readout = readout
                self._show(readout)

    def _show(self, readout: Readout) -> None:
        case = self.query_one("#case")
        case.border_title = f"bjbox · {readout.mode}"
        case.border_subtitle = "♪" if readout.sounding else ""
        digits = self.query_one("#digits", Static)
        digits.set_class(len(readout.segments) == 1, "one")
        digits.update(drawing.digits(readout.segments))
        self.query_one("#leds", Static).update(drawing.leds(readout.leds))
        self.query_one("#news", Static).update(readout.news)
        self._show_display(readout)
        for keycap in self.query(Keycap):
            keycap.relabel(readout)

    def _show_display(self, readout: Readout) -> None:
        fits = all(has >= needs for has, needs in zip(self.size, ROOM_FOR_OLED, strict=True))
        in_dots = bool(readout.pixels) and fits
        self.screen.set_class(in_dots, "wide")
        lcd = self.query_one("#lcd", Static)
        lcd.set_class(bool(readout.pixels), "oled")
        lcd.set_class(readout.dark, "dark")
        lcd.styles.padding = (0, 1) if in_dots else (0 if len(readout.lcd) > 2 else 1, 3)
        lcd.update(drawing.oled(readout.pixels) if in_dots else "\n".join(readout.lcd) or "no LCD")
        if readout.pixels and not fits and not readout.news:
            hint = "Make this window {}x{} to see the OLED's pixels".format(*ROOM_FOR_OLED)
            self.query_one("#news", Static).update(hint)
