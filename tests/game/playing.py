"""The game alone, with the solver in this process and no screen."""

from random import Random

import pytest

from bjbox.blackjack.cards import parse_cards
from bjbox.errors import Refused
from bjbox.game.context import Pending
from bjbox.game.engine import Engine
from bjbox.game.state.game import Game
from bjbox.overrides import Configured, changed
from bjbox.settings import Settings
from bjbox.strategy.answers import answer


def send_solving(engine, command, solve):
    while True:
        try:
            return engine.send(command)
        except Pending as pending:
            engine.answers.add(pending.question, solve(pending.question))


class Playing:
    def __init__(self, cards="", mode="play", seed=0, game=None, **settings):
        """Settings are given as table_seats=2."""
        values = {name.replace("_", ".", 1): value for name, value in settings.items()}
        game = game or Game(mode, on_top=tuple(parse_cards(cards)))
        self.engine = Engine(game, Configured(changed(Settings(), values)), Random(seed))

    def send(self, *commands):
        for command in commands:
            send_solving(self.engine, command, answer)
        return self

    def refusal(self, command):
        before = self.game
        with pytest.raises(Refused) as refused:
            self.send(command)
        assert self.game is before
        return str(refused.value)

    @property
    def logged(self):
        return self.engine.entries[-1]

    @property
    def game(self):
        return self.engine.game

    @property
    def status(self):
        return self.status_after(0)

    def status_after(self, seconds):
        while True:
            ctx = self.engine.context(seconds)
            status = self.engine.status(ctx)
            if not ctx.urgent:
                return status
            self.engine.answers.add(ctx.urgent[0], answer(ctx.urgent[0]))
