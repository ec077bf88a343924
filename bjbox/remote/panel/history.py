"""The record, as a page shows it."""

from msgspec.structs import asdict

from bjbox.blackjack.money import in_dollars
from bjbox.game.state.drills import RealTable
from bjbox.game.state.game import Game
from bjbox.game.status import ShownMistake
from bjbox.record.entries import Decision, Guess, PlayerId
from bjbox.record.tally import Score, Tally
from bjbox.settings import Settings

WEAKEST = 8
FROM_PLAY = ("play", "coach", "bets")


def lines(tally: Tally) -> dict[str, object]:
    return {
        "net": [(rounds, in_dollars(cents)) for rounds, cents in tally.net.points],
        "right": tally.rights.points,
    }


def of_player(game: Game, player: PlayerId, settings: Settings) -> dict[str, object]:
    record = game.records.of(player)
    hidden: tuple[str, ...] = FROM_PLAY if settings.trainer.ask_count else ()
    hidden += ("real table",) if isinstance(game.drill, RealTable) else ()
    return lines(record.tally) | {
        "player": player,
        "cells": record.cells,
        "weakest": [_score(*each) for each in record.tally.costliest(WEAKEST)],
        "drills": [_score(*each) for each in record.tally.sources.items()],
        "mistakes": [_mistake(each, each.source in hidden) for each in reversed(record.recent)],
    }


def _score(name: str, score: Score) -> dict[str, object]:
    cost = {"cost_in_bets": score.cost, "cost": in_dollars(round(score.cents))}
    return {"name": name, "asked": score.asked, "right": score.right, **cost}


def _mistake(entry: Decision | Guess, count_is_hidden: bool) -> dict[str, object]:
    """A mistake may come from the very shoe whose count is about to be asked for."""
    shown = asdict(ShownMistake.of(entry))
    if not count_is_hidden:
        return shown
    return shown | {"count": ""} | ({"right": None} if isinstance(entry, Guess) else {})
