"""A box to play with in tests: the real daemon and drivers, over simulated chips and time."""

import tomllib
from contextlib import ExitStack
from random import Random

from bjbox import config as configuration
from bjbox.blackjack.cards import parse_cards
from bjbox.daemon.start import open_box
from bjbox.frame import parse_keys
from bjbox.sim.simulated import SimulatedBox
from bjbox.store.saver import Saver

TALL = 'lcd.size = "20x4"\n'


def config_from(toml="", **rules):
    table = tomllib.loads(toml)
    table.setdefault("rules", {}).update(rules)
    return configuration.from_table(table)


class Player:
    """Closes contacts, and reads the LCD, the LEDs and the digits back from the chips."""

    def __init__(self, cards="", *, mode=None, toml="", state=None, seed=0, **rules):
        self._start_with = (config_from(toml, **rules), state, Random(seed))
        self._start(mode, parse_cards(cards))

    def _start(self, mode, cards):
        config, state, random = self._start_with
        with ExitStack() as parts:
            self.saver = parts.enter_context(Saver(state)) if state else None
            saved = self.saver.saved if self.saver else None
            self.box = open_box(config, saved, mode, cards, random=random)
            self.sim = parts.enter_context(SimulatedBox(self.box, self.saver, config.parts))
            self.close = parts.pop_all().close
        self.rig, self.daemon = self.sim.rig, self.sim.daemon

    def restart(self):
        self.close()
        self._start(None, ())
        return self

    def press(self, script):
        """As a script does, and then pause for long enough that the last key can be meant again."""
        for key in parse_keys(script):
            self.sim.press(key)
        self.sim.run(self.daemon.ready(self.daemon.snapshot.ignored))
        return self

    def send(self, command):
        """As a browser or a script would, and then wait until the box is ready."""
        self.sim.run(self.daemon.send(command))
        self.sim.settle()
        return self

    def tap(self, key, seconds=0.05):
        """Press and let go without waiting for the box to be ready."""
        self.rig.press(key)
        self.sim.loop.run_for(seconds)
        self.rig.release(key)
        return self.wait(0.05)

    def wait(self, seconds):
        self.sim.loop.run_for(seconds)
        return self

    def watch(self, seconds):
        """Every different screen that stays on the LCD for a moment in this time, as text."""
        screens = []
        for _ in range(round(seconds / 0.1)):
            if self.wait(0.1).daemon.board.settled and screens[-1:] != [self.text]:
                screens.append(self.text)
        return screens

    @property
    def lcd(self):
        return [row.rstrip() for row in self.rig.lcd]

    @property
    def text(self):
        return "\n".join(self.lcd)

    def __getitem__(self, field):
        """A field of the status that scripts see: box["banks"]."""
        value = self.sim.status()[field]
        return list(value) if isinstance(value, tuple) else value
