"""What must hold after every key of a soak, and over its whole length."""

from collections import Counter
from typing import NamedTuple

import psutil

from bjbox.blackjack import Table
from bjbox.blackjack.cards import DECK
from bjbox.daemon.loop import Daemon
from bjbox.frame import Frame, Key
from bjbox.hardware.parts import Lcd
from bjbox.ui.state import State
from scripts.soak.monkey import check_screen

MEMORY_SLACK_MB = 10


def watch(daemon: Daemon, lcd: Lcd, screens: Counter[str]) -> None:
    """Check each key as it acts and each frame as it is shown, and count the screens met."""
    box, press, show = daemon.box, daemon.box.press, daemon.board.show

    def checked_press(key: Key, at: float) -> None:
        before = box.state
        press(key, at)
        screens[type(before.screen).__name__] += 1
        _check_money(before, box.state)
        _check_cards(before.play.game.table, box.state.play.game.table)
        _check_cards(before.quick.table, box.state.quick.table)
        if shoe := box.state.advisor.shoe:
            assert min(shoe.unseen) >= 0

    def checked_show(frame: Frame) -> None:
        check_screen(frame, lcd)
        show(frame)

    vars(box)["press"], vars(daemon.board)["show"] = checked_press, checked_show


def _check_money(before: State, after: State) -> None:
    """Banks move only by what a recorded round paid, unless a new game empties them."""
    old, new = before.play.game.banks, after.play.game.banks
    moved = sum(new[: len(old)]) - sum(old) if new else 0
    assert moved == after.tally.net.total - before.tally.net.total


def _check_cards(before: Table | None, after: Table | None) -> None:
    if after is None or after is before:
        return
    left, out = Counter(after.shoe.cards), _on_table(after)
    assert left + out <= Counter(DECK * after.shoe.decks)
    if before and before.shoe.cards[-len(after.shoe.cards) - 1 :][1:] == after.shoe.cards:
        # The same shoe: just what left it has reached the table, in this round or a new one.
        drawn = Counter(before.shoe.cards) - left
        assert out in (drawn, drawn + _on_table(before)) or not after.shoe.cards


def _on_table(table: Table) -> Counter[str]:
    return Counter([*table.round.cards, *([table.hole] if table.hole else [])])


class Usage(NamedTuple):
    megabytes: float
    descriptors: int

    @classmethod
    def now(cls) -> "Usage":
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        memory = sum(process.memory_info().rss for process in processes)
        return cls(round(memory / 1e6, 1), sum(process.num_fds() for process in processes))


def flat(samples: list[Usage]) -> str:
    """Caches fill in the first half. Nothing may grow in the second."""
    middle, last = samples[len(samples) // 2], samples[-1]
    report = f"half way {middle}, at the end {last}"
    assert last.megabytes <= middle.megabytes + MEMORY_SLACK_MB, report
    assert last.descriptors <= middle.descriptors, report
    return report
