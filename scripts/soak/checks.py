"""What must hold after every key of a soak, and over its whole length."""

from collections import Counter
from typing import NamedTuple

import psutil

from bjbox.blackjack import Table
from bjbox.blackjack.cards import DECK
from bjbox.blackjack.money import DOLLAR
from bjbox.daemon.loop import Daemon
from bjbox.frame import Frame
from bjbox.game.actors import Activity, Actor
from bjbox.game.commands import BuyIn, Command, NewGame, UndoNewGame
from bjbox.game.engine import Engine
from bjbox.game.state.game import Game
from bjbox.hardware.parts import Lcd
from scripts.soak.monkey import check_screen

MEMORY_SLACK_MB = 10


def watch(daemon: Daemon, lcd: Lcd, screens: Counter[str]) -> None:
    """Check each command as it acts and each frame as it is shown, and count the screens met."""
    box, show = daemon.box, daemon.board.show

    def checked_show(frame: Frame) -> None:
        screens[type(box.face.top).__name__] += 1
        check_screen(frame, lcd)
        show(frame)

    vars(daemon.board)["show"] = checked_show
    check_each_command(daemon.engine)


def check_each_command(engine: Engine) -> None:
    send = engine.send

    def checked_send(actor: Actor, command: Command, activity: Activity | None = None) -> None:
        before = engine.game
        send(actor, command, activity)
        check_game(before, command, engine.game)

    vars(engine)["send"] = checked_send


def check_game(before: Game, command: Command, after: Game) -> None:
    if not isinstance(command, NewGame | UndoNewGame):
        _check_money(before, command, after)
        if bool(before.play.tournament) == bool(after.play.tournament):
            _check_cards(before.play.table, after.play.table)
    _check_cards(before.quick, after.quick)
    if after.advisor:
        assert min(after.advisor.unseen) >= 0


def _check_money(before: Game, command: Command, after: Game) -> None:
    """A bank moves only by what a recorded round paid that player, or when they buy in."""
    paid = 0
    for who in before.known | after.known:
        old, new = before.play.for_money.player(who), after.play.for_money.player(who)
        won = after.records.of(who).tally.net.total - before.records.of(who).tally.net.total
        paid += won
        assert new.net - old.net == won
        if isinstance(command, BuyIn) and command.player == who:
            assert new.bank in (DOLLAR * command.amount, (old.bank or 0) + DOLLAR * command.amount)
        else:
            assert (new.bank or 0) - (old.bank or 0) == won
    assert paid == after.records.totals.net.total - before.records.totals.net.total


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
    """Caches fill in the first half. Nothing may grow in the second.

    Peaks are compared, since one sample can be 10 MB from the next with nothing kept.
    """
    half = (len(samples) + 1) // 2
    first, whole = (Usage(*map(max, zip(*part, strict=True))) for part in (samples[:half], samples))
    report = f"the peak in the first half was {first}, and in all {whole}"
    assert whole.megabytes <= first.megabytes + MEMORY_SLACK_MB, report
    assert samples[-1].descriptors <= first.descriptors, report
    return report
