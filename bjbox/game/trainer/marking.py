"""Marks the test's answers, prices its errors, and writes its report."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from bjbox.blackjack.cards import full_shoe
from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.game.context import Context
from bjbox.game.dealt import count_at, shuffle_is_next
from bjbox.game.grading import count_said, index_said
from bjbox.game.play import coach
from bjbox.game.progress import ShownReport, ShownTest, Slip
from bjbox.game.state.drills import ExamDrill
from bjbox.record.course import TEST, Marks
from bjbox.record.entries import Decision, Guess, Tested, cell_of
from bjbox.settings import Settings
from bjbox.strategy.counts import half_shoe, mean_shoe, mean_shoe_running
from bjbox.strategy.planner.plans import WhatWin
from bjbox.strategy.questions import WhatByEye, WhatEdge

WIN_ERROR = 0.03
"""The standard error of the perfect win, in units for each 100 rounds."""


def marked(
    table: Context, drill: ExamDrill, answer: Decision | Guess
) -> tuple[Decision | Guess, ExamDrill]:
    """The coach's grade as the test logs it, and the test with that answer taken into account.

    `table` is the private table as it stood before the answer.
    """
    answer = replace(answer, source="test")
    if isinstance(answer, Decision):
        answer = _by_the_strategy(table, answer)
    timed, seconds = drill.timed + bool(answer.seconds), round(drill.seconds + answer.seconds, 1)
    errors = drill.errors if answer.correct else (*drill.errors, _slip(table, drill, answer))
    if isinstance(answer, Decision):
        answer = replace(answer, bet=0)  # The test's chips are not the player's money.
    return answer, replace(drill, timed=timed, seconds=seconds, errors=errors)


def _by_the_strategy(table: Context, decision: Decision) -> Decision:
    """The coach lets a play pass if it happens to lose nothing with these very cards. No student
    can know that, so here it is an error, though one that costs nothing."""
    asked, chosen = coach.question(table, "indices"), decision.chosen
    advice, count = table.wait_for(asked), asked.method.count
    assert advice
    if chosen is advice.action or chosen in (table.wait_for(WhatByEye(asked)) or ()):
        return decision
    learnt = advice
    if count.by_running:  # The report gives the play by the printed index, whatever the depth.
        half = mean_shoe_running(count, half_shoe(asked.rules), count.running(asked.unseen))
        learnt = table.wait_for(replace(asked, unseen=half)) or advice
    chart = table.wait_for(coach.question(table, "basic")) or learnt
    cost = max(0.0, advice.values[learnt.action] - advice.values[chosen])
    off_chart = chart.action is not learnt.action
    return replace(decision, right=learnt.action, cost=cost, off_chart=off_chart)


def _slip(table: Context, drill: ExamDrill, answer: Decision | Guess) -> Slip:
    settings, dealt = table.settings, table.play.table
    is_bet = isinstance(answer, Guess) and answer.asked == "bet"
    if is_bet and shuffle_is_next(dealt, settings):
        dealt = None
    count, unseen = (
        count_at(dealt, table),
        dealt.unseen if dealt else full_shoe(settings.rules.decks),
    )
    slip = partial(
        Slip,
        shoe=drill.shoe,
        round=drill.rounds,
        cards=dealt.round.cards if dealt else (),
        count=count_said(count, unseen),
        running_count=round(count.running(unseen), 2) + 0.0,
        decks_left=round(sum(unseen) / 52, 2),
    )
    if isinstance(answer, Decision):
        assert dealt
        advice = table.wait_for(coach.question(table, "indices"))
        # A running count's index is given as it is printed, which is for half a shoe.
        half = mean_shoe(count, half_shoe(settings.rules), 0)
        by_index = advice and advice.index and advice.index.action in (answer.chosen, answer.right)
        return slip(
            kind="play",
            asked=cell_of(answer.spot),
            cards=dealt.round.hand.cards,
            upcard=dealt.round.dealer[0],
            given=answer.chosen,
            right=answer.right,
            index=index_said(advice, count, half) if by_index else "",
            cost=in_dollars(round(answer.cents)),
        )
    if not is_bet:
        return slip(
            kind="count", asked=answer.asked, given=answer.given, right=answer.right, cost=0
        )
    # Too much on a good shoe adds risk and loses nothing on average, so its cost is 0.
    edge = table.wait_for(WhatEdge(settings.rules, unseen)) or 0
    lost = edge * (answer.right * answer.right_hands - answer.given * answer.given_hands)
    return slip(
        kind="bet",
        asked="bet",
        given=answer.given,
        right=answer.right,
        given_hands=answer.given_hands,
        right_hands=answer.right_hands,
        cost=round(max(0.0, lost), 2),
    )


def result(ctx: Context, drill: ExamDrill) -> Tested:
    marks = Marks(drill.asked, drill.right, round(drill.seconds / max(1, drill.timed), 1))
    cents = round(DOLLAR * sum(slip.cost for slip in drill.errors))
    passed = drill.finished and marks.meet(TEST)
    return Tested(ctx.student, ctx.time, passed, drill.finished, drill.rounds, *marks, cents)


def report(ctx: Context, drill: ExamDrill) -> ShownReport:
    win = perfect_win(ctx.ask, drill.settings)
    return ShownReport(
        **asdict(ShownTest.of(result(ctx, drill))), errors=drill.errors, win_per_100=win
    )


def perfect_win(ask: Callable[[Any], Any], settings: Settings) -> float | None:
    """What the student's own ramp and indices win at this table, in dollars for 100 rounds."""
    by_factor = settings.advisor.bet == "factor"
    ramp = "factor" if by_factor else settings.ramp(ask, settings.rules, settings.count)
    if ramp is None:
        return None
    plan = settings.what_plan(ramp=ramp, others=settings.trainer.test_computers, error=WIN_ERROR)
    win: float | None = ask(WhatWin(plan))
    return win
