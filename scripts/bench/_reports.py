"""The reports' CPU time, as a share of release 0.2.0's on the same record.

That release writes the record, in which no round is a repeat. Today's code reads it as an upgrade
leaves it, and for one figure as it was written.
"""

from collections.abc import Iterator
from pathlib import Path

from scripts.bench._release import ROOT, bjbox, trees
from scripts.bench.figure import Figure

ROUNDS = 100_000
REPORTS = {
    "history --csv": 0.4,
    "mistakes --drill index": 0.1,  # The only matches are the oldest entries.
    "mistakes --drill flash": 0.1,  # Nothing matches.
    "mistakes --player P2": 0.1,
    "mistakes --player P1 --last 5000": 0.1,
    "mistakes --drill coach --json": 0.1,
    "mistakes --drill coach": None,  # The newest entries match, so it is all start-up.
}
FILL = f"""
import sys
from functools import cache, reduce
from pathlib import Path
from random import Random

from msgspec.structs import replace

from bjbox import config
from bjbox.blackjack.cards import full_shoe
from bjbox.game import commands as do
from bjbox.game.engine import Engine
from bjbox.game.play import coach
from bjbox.game.state.game import Game
from bjbox.record.entries import Guess
from bjbox.record.record import Records
from bjbox.store.saved import Saved
from bjbox.store.saver import Saver
from bjbox.strategy.answers import answer
from tests.game.playing import send_solving

early = [Guess("index", "true count", 1, 2, False, player=2)] * 30
game = Game("play", records=reduce(Records.after, early, Records()))
settings = config.from_table(dict(table=dict(credit=999_999, ceiling=999_999))).settings
engine, random, cached = Engine(game, settings, Random(0)), Random(0), cache(answer)
engine.entries += early

def solve(question):
    spot = replace(question.spot, ranks=tuple(sorted(question.spot.ranks)))
    return cached(replace(question, spot=spot, unseen=full_shoe(6)))

send_solving(engine, do.BuyIn(1, 500_000), solve)
with Saver(Path(sys.argv[1])) as saver:
    for played in range(1, {ROUNDS} + 1):
        send_solving(engine, do.Bet(1, random.choice((5, 10, 25))), solve)
        while engine.game.play.in_round:
            question = coach.question(engine.game, engine.context(), "basic")
            slip = random.random() < 0.2
            action = random.choice(question.spot.legal) if slip else solve(question).action
            send_solving(engine, do.Choose(action, 1), solve)
        if played % 1000 == 0:
            saver.save(Saved(engine.game), engine.entries)
            engine.entries.clear()
"""
"""A program for that release. P2 misses some counts; then P1 plays, one time in five at random."""


def figures() -> Iterator[Figure]:
    with trees() as both:
        state, upgraded = both.scratch / "state", both.scratch / "upgraded"
        both.run(both.release, ["-c", FILL, str(state)])
        both.run(ROOT, [*bjbox("restore", upgraded), str(state / "bjbox.db")])

        def compared(report: str, folder: Path) -> float:
            return both.in_turn(bjbox(report, state), bjbox(report, folder))[1]

        for report, budget in REPORTS.items():
            yield Figure(f"{report}, beside 0.2.0", compared(report, upgraded), "times", budget)
        share = compared("mistakes --drill index", state)
        yield Figure("mistakes --drill index, on a file not yet upgraded", share, "times", 0.1)
