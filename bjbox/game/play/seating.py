"""Who sits where, and who can bet what."""

from itertools import count, islice

from bjbox.blackjack.money import DOLLAR, Cents, need_more
from bjbox.game.commands import MAX_SEATS
from bjbox.game.state.game import Game
from bjbox.game.state.play import COMPUTER
from bjbox.game.status import SeatState
from bjbox.record.entries import PlayerId
from bjbox.settings import TableSettings


def seating(game: Game, table: TableSettings) -> list[PlayerId]:
    """Who sits in each seat for the next round.

    The settings say how many people and computers there are, and can change at any time. People
    who are missing are the lowest numbers that have no seat, and sit last. Computers that are
    missing sit first, so that one person alone sees their cards before acting.
    """
    people: int = table.seats
    computers = min(table.computers, MAX_SEATS - people)
    seated = []
    for who in game.play.order:
        if who == COMPUTER and computers:
            seated.append(who)
            computers -= 1
        elif who != COMPUTER and people:
            seated.append(who)
            people -= 1
    others = (who for who in count(1) if who not in seated)
    return [*[COMPUTER] * computers, *seated, *islice(others, people)]


def people(game: Game, table: TableSettings) -> list[PlayerId]:
    return [who for who in seating(game, table) if who != COMPUTER]


def state_of(game: Game, who: PlayerId, table: TableSettings) -> SeatState:
    player = game.player(who)
    if game.play.in_round and who in game.play.dealt_to.values():
        return "playing"
    if player.sitting_out:
        return "sitting out"
    if player.bank is None:
        return "no bank"
    if player.bank > table.ceiling * DOLLAR:
        return "ceiling"
    if purse(game, who, table) < table.min_bet * DOLLAR:
        return "broke"
    # A bet is checked again, since the limits may have changed after it was placed.
    return "ready" if who in game.play.ready and can_repeat(game, who, table) else "betting"


def those(game: Game, table: TableSettings, *states: SeatState) -> list[PlayerId]:
    """The people at the table who are in one of these states, in the order of their seats."""
    return [who for who in people(game, table) if state_of(game, who, table) in states]


def purse(game: Game, who: PlayerId, table: TableSettings) -> Cents:
    return (game.player(who).bank or 0) + table.credit * DOLLAR


def objection(game: Game, who: PlayerId, bet: Cents, table: TableSettings) -> str | None:
    """Why this player may not make this bet."""
    if bet < table.min_bet * DOLLAR:
        return f"Min bet is ${table.min_bet}"
    if bet > table.max_bet * DOLLAR:
        return f"Max bet is ${table.max_bet}"
    short = bet - purse(game, who, table)
    return need_more(short) if short > 0 else None


def can_repeat(game: Game, who: PlayerId, table: TableSettings) -> bool:
    return not objection(game, who, game.player(who).bet or 0, table)


def name_at(game: Game, seat: int) -> str:
    """Of whoever was dealt in at this seat. A computer is named for its seat: C1, C2."""
    who = game.play.dealt_to.get(seat)
    return game.name(who) if who else f"C{seat + 1}"
