"""The record, as a page shows it."""

from msgspec.structs import asdict

from bjbox.blackjack.money import in_dollars
from bjbox.game.play.coach import hides_count_of
from bjbox.game.state.game import Game
from bjbox.game.status import ShownMistake
from bjbox.game.trainer.flash import WEAKEST
from bjbox.record.entries import Decision, Guess, PlayerId
from bjbox.record.tally import Score, Tally
from bjbox.settings import Settings


def lines(tally: Tally) -> dict[str, object]:
    return {
        "net": [(rounds, in_dollars(cents)) for rounds, cents in tally.net.points],
        "right": tally.rights.points,
    }


def of_player(game: Game, player: PlayerId, settings: Settings) -> dict[str, object]:
    record = game.records.of(player)
    return lines(record.tally) | {
        "player": player,
        "cells": record.cells,
        "weakest": [_score(*each) for each in record.tally.costliest(WEAKEST)],
        "drills": [_score(*each) for each in record.tally.sources.items()],
        "mistakes": [_mistake(each, game, settings) for each in reversed(record.recent)],
    }


def _score(name: str, score: Score) -> dict[str, object]:
    cost = {"cost_in_bets": score.cost, "cost": in_dollars(round(score.cents))}
    return {"name": name, "asked": score.asked, "right": score.right, **cost}


def _mistake(entry: Decision | Guess, game: Game, settings: Settings) -> dict[str, object]:
    shown = asdict(ShownMistake.of(entry))
    if not hides_count_of(entry, game, settings):
        return shown
    return shown | {"count": ""} | ({"right": None} if isinstance(entry, Guess) else {})
