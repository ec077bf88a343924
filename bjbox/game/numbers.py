"""The numbers that the drills and the coach ask for, and how near an answer must be."""

import math
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import Counts
from bjbox.game.context import Change, Context, Moment
from bjbox.game.events import Graded
from bjbox.game.grades import ShownAnswer
from bjbox.game.grading import count_said
from bjbox.game.state.game import Game
from bjbox.game.status import ShownQuestion, Status
from bjbox.record.entries import Guess, PlayerId
from bjbox.strategy.bets import Ramp, Wager
from bjbox.strategy.counts import Count, decks_by_eye, mean_shoe_running, shoes_by_eye
from bjbox.strategy.questions import WhatRamp

RIGHT_SECONDS = 1.2
ROUND = {"down": "Round down", "toward-zero": "Round to zero", "nearest": "Nearest, half up"}


class Number(Struct, frozen=True):
    question: ShownQuestion
    accepted: tuple[float, ...]
    """The right answer, and then any others that will do."""
    slack: float = 0
    working: str = ""
    count: str = ""
    decks_left: float | None = None
    wagers: tuple[Wager, ...] = ()
    """For a bet, the accepted answers with their number of hands."""
    right_seconds: float = RIGHT_SECONDS

    def marked(self, source: str, given: float, player: PlayerId) -> Guess:
        correct = any(abs(given - each) <= self.slack + 1e-9 for each in self.accepted)
        asked, right = self.question.asked, self.accepted[0]
        guess = Guess(source, asked, given + 0.0, right, correct, player=player)
        return replace(guess, count=self.count, decks_left=self.decks_left)

    def change(self, guess: Guess, asking: Game, game: Game) -> Change:
        """A right answer is shown for a moment, over `asking`. A wrong one waits in `game`."""
        graded = Graded(ShownAnswer.of(guess, self.working))
        if guess.correct:
            return Change(game, [guess], [Moment(graded, self.right_seconds, asking)])
        return Change(game, [guess], event=graded)

    def show(self, status: Status, missed: Guess | None) -> Status:
        correction = missed and ShownAnswer.of(missed, self.working)
        return replace(status, question=self.question, correction=correction)


def running_count(count: Count, unseen: Counts, doubt: float = 0) -> Number:
    """`doubt` is how far the player's count may rightly be from the box's."""
    halves = any(tag % 1 for tag in count.tags)
    question = ShownQuestion("running count", f"By {count.title}", halves)
    # Custom tags can give a count that a keypad cannot type. The nearest half will do.
    return Number(question, (round(count.running(unseen), 2),), slack=0.25 + doubt)


def true_count(count: Count, unseen: Counts) -> Number:
    running, decks = round(count.running(unseen), 2) + 0, _decks_judged(count, unseen)
    how = ROUND[count.arithmetic.rounding]
    question = ShownQuestion("true count", how, running_count=running, decks_left=decks)
    gained = running - count.moved + 0  # since the shuffle, for one who does not start at 0
    working = f"{gained:+g}/{decks:g} = {round(count.quotient(unseen), 2) + 0:+g}"
    right, said = count.whole(unseen), f"RC{running:+g}"
    return Number(question, (right,), working=working, count=said, decks_left=decks)


def _decks_judged(count: Count, unseen: Counts) -> float:
    return count.arithmetic.cards_judged(sum(unseen)) / 52


def decks_left(decks: int, cards: float) -> Number:
    slack = 0.5 if decks > 2 else 0.25
    question = ShownQuestion("decks left", f"Within {slack}", halves=True)
    exact = cards / 52
    return Number(question, (round(exact, 2), exact), slack, f"{round(cards)} cards left")


def bet(
    ctx: Context,
    ask: Callable[[WhatRamp], Ramp | None],
    rules: Rules,
    count: Count,
    unseen: Counts,
    *,
    by_eye: bool,
    doubt: float = 0,
) -> Number | None:
    """None until the ramp is known.

    `by_eye` is for real or dealt cards: the count is not shown, and the bet for the half deck on
    either side will do. Nobody can work out the exact edge, so a Kelly bettor is asked the ramp.
    """
    settings, ramp = ctx.settings, ctx.settings.ramp(ask, rules, count)
    if ramp is None:
        return None
    shoes, running = [unseen], count.running(unseen)
    if by_eye:
        shoes += shoes_by_eye(count, rules.decks, unseen)
    if doubt:
        others = range(round(running - doubt), round(running + doubt) + 1)
        shoes += [mean_shoe_running(count, sum(unseen), other) for other in others]
    bets = tuple(settings.bet(count, rules.decks, shoe, ramp) for shoe in shoes)
    by_ramp = settings.advisor.bet != "factor"
    unit = None if by_ramp and ramp.money else settings.advisor.unit
    steps = tuple(f"{ramp.kind}{counts}: {units}" for counts, units in ramp.rows())
    how = _how_to_answer(ramp) if by_ramp else "By factor"
    question = ShownQuestion("bet", how, unit=unit)
    question = replace(question, ramp=steps if by_ramp else ())
    if by_ramp and ramp.kind == "TC":
        basis = f"TC{count.whole(unseen):+}"
        given = replace(question, true_count=count.whole(unseen))
    else:
        basis = f"RC{math.floor(running):+}"
        given = replace(question, running_count=round(running, 2), decks_left=sum(unseen) / 52)
    working, said = f"{basis}: {_bet_said(bets[0], unit)}", count_said(count, unseen)
    amounts = tuple(each.amount for each in bets)
    left = decks_by_eye(rules.decks, sum(unseen)) if count.by_running else None
    shown = question if by_eye else given
    return Number(shown, amounts, working=working, count=said, decks_left=left, wagers=bets)


def _how_to_answer(ramp: Ramp) -> str:
    sits_out = any(bet in ("0", "$0") for _, bet in ramp.rows())
    if ramp.most_hands > 1:
        return "Each hand, 0=out" if sits_out else "Bet on each hand"
    return "0 to sit out" if sits_out else "By ramp"


def _bet_said(bet: Wager, unit: int | None) -> str:
    """In units, unless the ramp is in money and has none."""
    if not bet.amount:
        return "sit out"
    if unit is None:
        return bet.written("$")
    units = f"{bet.amount / unit:.3g}"
    return f"{bet.hands}x{units} units" if bet.hands > 1 else f"{units} unit{'s' * (units != '1')}"
