"""The way round a game of Play: banks and bets, the turns, the result, and back."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Table
from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.blackjack.payouts import nets
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.record.entries import Decision, Played
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.questions import Spot, Standard, WhatToPlay
from bjbox.ui import dealing
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.play import coach, views
from bjbox.ui.play.game import Game
from bjbox.ui.screen import Mode, Scene, Screen, Step, View
from bjbox.ui.trainer import asks
from bjbox.ui.trainer.quiz import Ask, Quiz
from bjbox.ui.widgets import (
    BUTTON_KEYS,
    DIGITS,
    INSURANCE_KEYS,
    PLAY_KEYS,
    agrees,
    question,
    typed_after,
)

LAST_RESULT_SECONDS = 2.5


class PlayScreen(Screen, frozen=True):
    mode: ClassVar[Mode] = "play"

    game: Game = Game()

    @property
    def table(self) -> Table:
        assert self.game.table, "no round has been dealt"
        return self.game.table

    def facts(self, ctx: Context) -> Facts:
        return _facts(ctx, self.game)


class Betting(PlayScreen, frozen=True):
    """Asks each new seat for its bank, then asks for bets."""

    asking: tuple[int, ...] = ()
    """Seats to ask although their last bet would do."""
    typed: str | None = None
    """None until a key is pressed, when the seat's last bet stands."""

    def press(self, key: Key, ctx: Context) -> Step:
        if key == "R" or (key == "A" and self._shut_out(ctx)):
            return Step(NewGame(), guard=key == "A")
        if self._shut_out(ctx):
            raise Refused("No seat can bet")
        if key in DIGITS:
            return Step(replace(self, typed=typed_after(self.typed or "", key)))
        if key == "C":
            return Step(replace(self, typed=""))
        if key != "A":
            raise Refused("Type, then A")
        return self._take_bank(ctx) if self._needs_bank(ctx) else self._take_bet(ctx)

    def draw(self, ctx: Context) -> View:
        if self._shut_out(ctx):
            return views.shut_out(ctx)
        if self._needs_bank(ctx):
            return views.bank_entry(ctx, self.game, self.typed or "")
        seat, *others = self._seats_to_ask(ctx)
        return views.bet_entry(ctx, self.game, seat, self._bet(seat), deals=not others)

    def _needs_bank(self, ctx: Context) -> bool:
        return len(self.game.banks) < ctx.settings.table.seats

    def _shut_out(self, ctx: Context) -> bool:
        """New limits can leave no seat able to bet. The banks stay, as the limits may go back."""
        return not self._needs_bank(ctx) and not self.game.seats_in(ctx.settings.table)

    def _seats_to_ask(self, ctx: Context) -> list[int]:
        limits = ctx.settings.table
        seats, wanted = self.game.seats_in(limits), {*self.asking, *self.game.without_a_bet(limits)}
        return [seat for seat in seats if seat in wanted] or seats[-1:]

    def _bet(self, seat: int) -> str:
        if self.typed is None and seat in self.game.bets:
            return str(self.game.bets[seat] // DOLLAR)
        return self.typed or ""

    def _take_bank(self, ctx: Context) -> Step:
        limits = ctx.settings.table
        if not self.typed:
            raise Refused("Type your bank")
        if int(self.typed) > limits.ceiling:
            raise Refused(f"Max bank ${limits.ceiling}")
        if int(self.typed) + limits.credit < limits.min_bet:
            raise Refused(f"Min bank ${limits.min_bet - limits.credit}")
        game = replace(self.game, banks=(*self.game.banks, int(self.typed) * DOLLAR))
        return Step(Betting(game, self.asking))

    def _take_bet(self, ctx: Context) -> Step:
        seat, *others = self._seats_to_ask(ctx)
        bet = int(self._bet(seat) or 0) * DOLLAR
        if objection := self.game.objection(seat, bet, ctx.settings.table):
            raise Refused(objection)
        game = replace(self.game, bets=self.game.bets | {seat: bet})
        return Step(Betting(game, tuple(others))) if others else deal(ctx, game)


class Turn(PlayScreen, frozen=True):
    """A seat has a choice to make: insurance, or how to play a hand."""

    hint: bool = False
    surrendering: bool = False

    def press(self, key: Key, ctx: Context) -> Step:
        round = self.table.round
        if key == "R":
            return Step(NewGame())
        if self.surrendering:
            return self._choose(Action.SURRENDER, ctx) if agrees(key) else Step(Turn(self.game))
        if key == "#":
            return Step(Turn(self.game, hint=True))
        if round.need is Need.INSURANCE:
            agrees(key)
            return self._choose(INSURANCE_KEYS[key], ctx)
        if key == "0":
            round.choose(Action.SURRENDER)  # refuses before asking, if it is not allowed
            return Step(Turn(self.game, surrendering=True))
        if key == "C" and self.hint:
            return Step(Turn(self.game))
        if action := (PLAY_KEYS | BUTTON_KEYS).get(key):
            return self._choose(action, ctx)
        raise Refused("Hit or stand?")

    def draw(self, ctx: Context) -> View:
        round = self.table.round
        hint = ctx.need(self._question(ctx, ctx.settings.advisor.play)) if self.hint else None
        # Asked for now, so that the key that will need it does not have to wait.
        ctx.need(self._question(ctx, ctx.settings.trainer.grade_by))
        if self.surrendering:
            return views.surrender(ctx, round)
        if round.need is Need.INSURANCE:
            return views.insurance(ctx, round, hint)
        return views.turn(ctx, self.game, round, hint)

    def facts(self, ctx: Context) -> Facts:
        hint = ctx.need(self._question(ctx, ctx.settings.advisor.play)) if self.hint else None
        return coach.hiding(ctx, _facts(ctx, self.game).with_advice(hint))

    def _question(self, ctx: Context, standard: Standard) -> WhatToPlay:
        round = self.table.round
        method = ctx.settings.method(standard)
        return WhatToPlay(round.rules, Spot.of(round), self.table.unseen, method)

    def _choose(self, action: Action, ctx: Context) -> Step:
        round = self.table.round
        round.choose(action)  # a refusal need not wait for the solver
        standard = ctx.settings.trainer.grade_by
        asked = self._question(ctx, standard)
        decision = Decision.graded(
            "play", standard, asked.spot, ctx.must(asked), action, bet=round.hand.bet
        )
        game = self.game
        if not decision.correct:
            game = replace(game, mistakes=(*game.mistakes, decision))
            if ctx.settings.trainer.coach:
                return Step(Corrected(game), entries=(decision,), sound="refused", guard=True)
        step = _advance(ctx, game, self.table.choose(action, ctx.shuffle))
        return replace(step, entries=(decision, *step.entries))


class Corrected(PlayScreen, frozen=True):
    """The coach holds up a wrong play before its card comes, so that luck cannot excuse it."""

    def press(self, key: Key, ctx: Context) -> Step:
        if key == "R":
            return Step(NewGame())
        if key not in ("A", "C", "#"):
            raise Refused("Your play stays")
        steps = self.table.choose(self.game.mistakes[-1].chosen, ctx.shuffle)
        # Guarded, as a second A would hit.
        return replace(_advance(ctx, self.game, steps), guard=True)

    def draw(self, ctx: Context) -> View:
        return coach.correction(ctx, self.table.round, self.game.mistakes[-1])


class Result(PlayScreen, frozen=True):
    review: int = 0
    """0 is the result itself; # steps through the hands as they ended."""

    def press(self, key: Key, ctx: Context) -> Step:
        game, limits = self.game, ctx.settings.table
        if key == "R":
            return Step(NewGame())
        if key == "#":
            return Step(Result(game, (self.review + 1) % (len(self.table.round.hands) + 1)))
        if key == "C" and self.review:
            return Step(Result(game))
        if coach.wants_count(ctx, self.table):
            if key != "A":
                raise Refused("Count comes 1st")
            return Step(CountCheck(game=game), guard=True)
        if key in DIGITS:
            return Step(Betting(game, tuple(game.seats_in(limits)), key))
        if key != "A":
            raise Refused("Round is over")
        seated = len(game.banks) >= limits.seats and game.seats_in(limits)
        if seated and not game.without_a_bet(limits):
            return deal(ctx, game)
        return Step(Betting(game, typed=""))

    def draw(self, ctx: Context) -> View:
        quiz = coach.wants_count(ctx, self.table)
        onward = (coach.ASK_FIRST,) if quiz else views.ONWARD
        if self.review:
            view = views.review(ctx, self.table.round, self.review - 1, onward[0])
        else:
            view = views.result(ctx, self.game, self.table.round, onward)
        return coach.before_count(view) if quiz else view


class CountCheck(Quiz, frozen=True):
    """The coach's question comes before the bets, which depend on its answer."""

    mode: ClassVar[Mode] = "play"
    source: ClassVar[str] = "coach"
    leaving: ClassVar[str] = "skip"

    game: Game = Game()

    def press(self, key: Key, ctx: Context) -> Step:
        return Step(NewGame()) if key == "R" else super().press(key, ctx)

    def ask(self, ctx: Context) -> Ask:
        assert self.game.table
        return asks.running_count(ctx.settings.count, self.game.table.unseen)

    def onward(self, ctx: Context) -> Step:
        return Step(Betting(self.game, tuple(self.game.seats_in(ctx.settings.table))), guard=True)

    def leave(self, ctx: Context) -> Step:
        return self.onward(ctx)

    def facts(self, ctx: Context) -> Facts:
        return _facts(ctx, self.game)


class GameOver(PlayScreen, frozen=True):
    def press(self, key: Key, ctx: Context) -> Step:
        if key not in ("R", "A"):
            raise Refused("Game Over")
        return Step(Betting())

    def draw(self, ctx: Context) -> View:
        return views.game_over(ctx, self.game)


class NewGame(Screen, frozen=True):
    def press(self, key: Key, ctx: Context) -> Step:
        return Step(Betting() if agrees(key) else ctx.state.play)

    def draw(self, ctx: Context) -> View:
        return question(ctx, "New game?", "Banks are wiped")


def deal(ctx: Context, game: Game) -> Step:
    rules, limits = ctx.settings.rules, ctx.settings.table
    bets = {seat: game.bets[seat] for seat in game.seats_in(limits)}
    purses = {seat: game.purse(seat, limits) for seat in bets}
    steps = Table.deal(game.table, rules, limits.cut_card, bets, purses, ctx.shuffle)
    game = replace(game, true_count=HI_LO.true(steps[0].unseen), mistakes=())
    return _advance(ctx, game, steps)


def _advance(ctx: Context, before: Game, steps: list[Table]) -> Step:
    """Show these steps, and stop at the next choice or the result."""

    def facts(table: Table) -> Facts:
        return _facts(ctx, replace(before, table=table))

    scenes = tuple(dealing.scenes(ctx, steps, facts, dealing.both_totals))
    game, round = before.at(steps[-1]), steps[-1].round
    if round.need is not Need.NOTHING:
        return Step(Turn(game), scenes, sound="card", guard=round.need is Need.INSURANCE)
    won, limits = nets(round), ctx.settings.table
    banks = {seat: game.banks[seat] for seat in won}
    played = Played(
        ctx.state.tally.net.steps + 1, round, won, banks, game.true_count, game.mistakes
    )
    sound = dealing.result_sound(round, sum(won.values()))
    seats_in = game.seats_in(limits)
    if not seats_in:
        result = views.result(ctx, game, round, onward=[""])
        last = Scene(result, LAST_RESULT_SECONDS, sound, _facts(ctx, game))
        return Step(GameOver(game), (*scenes, last), (played,), guard=True)
    out = [seat for seat in before.seats_in(limits) if seat not in seats_in]
    scenes += tuple(Scene(views.seat_out(ctx, game, seat), LAST_RESULT_SECONDS) for seat in out)
    return Step(Result(game), scenes, (played,), sound=sound, guard=True)


def _facts(ctx: Context, game: Game) -> Facts:
    banks = tuple(map(in_dollars, game.banks))
    return coach.hiding(ctx, replace(dealing.table_facts(ctx, game.table), banks=banks))
