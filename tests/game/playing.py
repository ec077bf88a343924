"""The game alone, with the solver in this process and no screen."""

from random import Random

import pytest

from bjbox.blackjack.cards import parse_cards
from bjbox.errors import Refused
from bjbox.game.actors import KEYPAD, PLAY
from bjbox.game.answers import Pending
from bjbox.game.engine import Engine
from bjbox.game.state.game import Game
from bjbox.overrides import Configured, changed
from bjbox.settings import Settings
from bjbox.strategy.answers import answer


def send_solving(engine, command, solve, actor=KEYPAD, activity=None):
    """Waits for the solver and for any pause, and leaves the activity at its next choice."""
    while True:
        try:
            engine.send(actor, command, activity)
            return skip_pause(engine, activity)
        except Pending as pending:
            if pending.question:
                engine.add_answer(pending.question, solve(pending.question))
            else:
                skip_pause(engine, PLAY)


def skip_pause(engine, activity):
    """No computer plays meanwhile: a test that has any moves them itself."""
    engine.start_clocks(engine.view.now)
    engine.start_clocks(max(engine.view.now, engine.view.clock(activity).settled))


def status_solving(engine, solve, actor=KEYPAD, activity=None):
    while urgent := engine.view.look(actor, activity).waits.urgent:
        engine.add_answer(urgent[0], solve(urgent[0]))
    return engine.view.status(actor, activity)


class Playing:
    def __init__(self, cards="", mode="play", seed=0, game=None, **settings):
        """Settings are given as table_seats=2."""
        values = {name.replace("_", ".", 1): value for name, value in settings.items()}
        game = game or Game(mode, on_top=tuple(parse_cards(cards)))
        self.engine = Engine(game, Configured(changed(Settings(), values)), Random(seed))

    def send(self, *commands):
        for command in commands:
            status_solving(self.engine, answer)  # A person sees a question before answering it.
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
        return status_solving(self.engine, answer)

    def at(self, seconds):
        """So long after the present choice or question came on show."""
        self.engine.start_clocks(self.engine.view.now)
        self.engine.start_clocks(self.engine.view.clock(None).settled + seconds)
        return self
