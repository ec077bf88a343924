"""A student who takes the test. It knows a printed chart, a printed list of indices and a ramp.

It sees only the status as JSON, counts the cards on show, and does its own arithmetic. None of
bjbox's counting, rounding or betting code is used, so it can tell whether the test is fair.
"""

import json
import math
import operator
import tempfile
import tomllib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from click.testing import CliRunner

from bjbox import config
from bjbox.cli import bjbox
from bjbox.game import commands
from bjbox.game.actors import KEYPAD
from bjbox.game.answers import Pending
from bjbox.game.engine import Engine
from bjbox.game.state.game import Game
from bjbox.strategy.answers import answer

Json = dict[str, Any]

TAGS = {
    "hi-lo": "-1 1 1 1 1 1 0 0 0 -1",
    "ko": "-1 1 1 1 1 1 1 0 0 -1",
    "zen": "-1 1 1 2 2 2 1 0 0 -2",
    "halves": "-1 1/2 1 1 3/2 1 1/2 0 -1/2 -1",
}
FACES = "A23456789T"
STEPS = {"card": 1, "quarter": 13, "half": 26, "whole": 52}
SIGNS: dict[str, Any] = {">=": operator.ge, ">": operator.gt, "<": operator.lt, "<=": operator.le}
LETTERS = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
ORDER = ("surrender", "split", "double", "stand")
COMMANDS = {kind.name(): kind for kind in commands.ALL}
UNIT = 10
# Don Schlesinger's Illustrious 18 and Fab 4 for Hi-Lo, and five more that many counters learn.
PUBLISHED = """insurance 3; 16 v T stand 0; 15 v T stand 4; T,T v 5 split 5; T,T v 6 split 4;
10 v T double 4; 12 v 3 stand 2; 12 v 2 stand 3; 11 v A double 1; 9 v 2 double 1; 10 v A double 4;
9 v 7 double 3; 16 v 9 stand 5; 13 v 2 stand -1; 12 v 4 stand 0; 12 v 5 stand -2; 12 v 6 stand -1;
13 v 3 stand -2; 14 v T surrender 3; 15 v T surrender 0; 15 v 9 surrender 2; 15 v A surrender 1;
8 v 6 double 2; 8 v 5 double 4; A,8 v 6 double 1; A,8 v 5 double 1; A,7 v 2 double 1"""


@dataclass(frozen=True)
class Strategy:
    count: str = "hi-lo"
    indices: str | int = "all"
    decks_to: str = "card"
    rounding: str = "down"
    ramp: tuple[tuple[int, int, int], ...] = ((1, 1, 1), (2, 1, 2), (3, 1, 4), (5, 1, 8))
    """From each count up, the hands and the units on each."""
    decks: int = 6
    surrender: bool = False

    def toml(self, shoes: int = 2) -> str:
        steps = " ".join(f"{at}:{hands}x{units}" for at, hands, units in self.ramp)
        own = "".join(f'"{play}" = {index}\n' for play, index in self.own)
        return f"""
            table.pace = 0
            trainer.test_shoes = {shoes}
            rules = {{ decks = {self.decks}, surrender = {json.dumps(self.surrender)} }}
            [advisor]
            count = "{self.count}"
            indices = {json.dumps(self.indices)}
            decks_to = "{self.decks_to}"
            rounding = "{self.rounding}"
            ramp = "{"RC" if self.count == "ko" else "TC"} {steps}"
            [indices.{self.count}]
            {own}"""

    @property
    def own(self) -> list[tuple[str, int]]:
        plays = (each.strip().rpartition(" ") for each in PUBLISHED.split(";"))
        return [(play, int(index)) for play, _, index in plays if self.indices == "own"]


@cache
def printed(strategy: Strategy, command: str) -> Any:
    """What the command prints for this strategy, which is all that the student learns from."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "box.toml").write_text(strategy.toml())
        flags = ["--json", "--config", str(file), "--state", folder]
        return json.loads(CliRunner().invoke(bjbox, [command, *flags]).stdout)


@cache
def indices_of(strategy: Strategy) -> dict[tuple[str, str, str], list[tuple[str, float]]]:
    """By hand, upcard and play, the conditions that must all hold."""
    known: dict[tuple[str, str, str], list[tuple[str, float]]] = {}
    for play, index in strategy.own:
        hand, _, upcard, action = play.replace("insurance", "insurance v A insure").split()
        known[hand, upcard, action] = [(">=", index)]
    for each in printed(strategy, "indices") if strategy.indices != "own" else ():
        place = each["hand"], each["dealer"], each["action"]
        known.setdefault(place, []).append((each.get("when", ">="), each["index"]))
    return known


@dataclass
class Student:
    strategy: Strategy
    slips: float = 0
    """The share of its answers that it gets wrong on purpose."""
    random: Random = field(default_factory=lambda: Random(0))
    planted: list[Json] = field(default_factory=list)
    """Each of those, as the report should list it."""
    rounds: int = 0
    departures: int = 0
    """How often an index took it away from the chart."""
    _gone: list[str] = field(default_factory=list)

    def reply(self, status: Json) -> Json:
        """The next command."""
        shown = [*status["hands"], *filter(None, [status["dealer"]])]
        seen = self._gone + [card for hand in shown for card in hand["cards"]]
        if status["question"]:
            right = float(self._running(seen))
            return {"do": "answer", "number": self._maybe("count", seen, right, [right + 1])}
        if legal := [each["action"] for each in status["legal"] if each["do"] == "choose"]:
            hand = next(each for each in status["hands"] if each["turn"])
            upcard = _face(status["dealer"]["cards"][0])
            plays = [self._play(hand, upcard, legal, at) for at in self._counts(seen)]
            self.departures += plays[0] != self._play(hand, upcard, legal, None)
            wrong = [play for play in legal if play not in plays]
            return {"do": "choose", "action": self._maybe("play", seen, plays[0], wrong)}
        self._gone = [] if status["shuffle_next"] else seen
        self.rounds += 1
        bets = [self._bet(at) for at in self._counts(self._gone)]
        hands, amount = bets[0]
        wrong_amounts = [each for each in (7, 95) if each not in (bet for _, bet in bets)]
        amount = self._maybe("bet", self._gone, amount, wrong_amounts)
        return {"do": "bet", "player": status["student"], "amount": amount, "hands": hands}

    def _maybe(self, kind: str, seen: list[str], right: Any, wrong: list[Any]) -> Any:
        if not wrong or self.random.random() >= self.slips:
            return right
        given, running = self.random.choice(wrong), float(self._running(seen))
        at = self._counts(seen)[0]
        count = f"RC{running + 0:+g}" if self.strategy.count == "ko" else f"TC{at:+}"
        slip = {"kind": kind, "round": self.rounds, "given": given, "right": right}
        self.planted.append(slip | {"count": count, "running_count": running})
        return given

    def _running(self, seen: list[str]) -> Fraction:
        tags = dict(zip(FACES, map(Fraction, TAGS[self.strategy.count].split()), strict=True))
        start = 4 - 4 * self.strategy.decks if self.strategy.count == "ko" else 0
        faces = [_face(card) for card in seen]
        return sum((tag * faces.count(face) for face, tag in tags.items()), Fraction(start))

    def _counts(self, seen: list[str]) -> list[int]:
        """The count to act on, and then those that a rough look at the tray might have given. An
        error is planted only where none of these would excuse it."""
        running, left = self._running(seen), 52 * self.strategy.decks - len(seen)
        if self.strategy.count == "ko":
            return [int(running) + off for off in (0, *(range(-12, 13) if self.slips else ()))]
        sizes = [left, *(range(max(13, left - 26), left + 27) if self.slips else ())]
        return list(dict.fromkeys(self._true(running, size) for size in sizes))

    def _true(self, running: Fraction, left: int) -> int:
        step = STEPS[self.strategy.decks_to]
        quotient = running * 52 / (step * max(1, (2 * left + step) // (2 * step)))
        if self.strategy.rounding == "toward-zero":
            return math.trunc(quotient)
        return math.floor(quotient + Fraction(self.strategy.rounding == "nearest", 2))

    def _bet(self, count: int) -> tuple[int, int]:
        ramp = self.strategy.ramp
        _, hands, units = max((step for step in ramp if step[0] <= count), default=ramp[0])
        return hands, UNIT * units

    def _play(self, hand: Json, upcard: str, legal: list[str], count: int | None) -> str:
        """With no count, by the chart."""
        known = indices_of(self.strategy) if count is not None else {}

        def index_says(row: str, play: str) -> bool | None:
            conditions = known.get((row, upcard, play))
            return all(SIGNS[sign](count, at) for sign, at in conditions) if conditions else None

        if "insure" in legal:
            return "insure" if index_says("insurance", "insure") else "decline"
        chart, column = printed(self.strategy, "chart"), "23456789TA".index(upcard)
        total, first = hand["total"], _face(hand["cards"][0])
        rows = [f"A,{total - 11}" if hand["soft"] else str(total)]
        part = chart["soft" if hand["soft"] else "hard"]
        by_total = part[str(total)][column] if str(total) in part else "H"
        cell = by_total
        if "split" in legal:
            rows, cell = [f"{first},{first}", *rows], chart["pairs"][first][column]
        charted = [LETTERS[letter] for letter in (cell + by_total).upper()]
        if "hit" not in legal:
            return "split" if "split" in legal and "split" in charted else "stand"
        for play in (play for play in ORDER if play in legal):
            # A pair that the chart splits does not surrender by its total's index.
            by_pair_alone = cell == "P" and play == "surrender"
            said = [index_says(row, play) for row in rows[: 1 if by_pair_alone else 2]]
            passed_over = ORDER[: ORDER.index(play)]
            left = [each for each in charted if each in legal and each not in passed_over]
            by_chart = left[0] == play if left else play == "stand" and total >= 17
            if next((each for each in said if each is not None), by_chart):
                return play
        return "hit"


def _face(card: str) -> str:
    return card[0] if card[0] in FACES else "T"


class Box:
    """The game and its solver in this process, spoken to in JSON."""

    def __init__(self, toml: str, seed: int) -> None:
        configured = config.from_table(tomllib.loads(toml)).configured
        self.engine = Engine(Game("trainer"), configured, Random(seed))

    def send(self, fields: Json) -> None:
        command = msgspec.convert(fields, COMMANDS[fields["do"]])
        while True:
            try:
                self.engine.send(KEYPAD, command)
                break
            except Pending as pending:
                assert pending.question
                self.engine.add_answer(pending.question, answer(pending.question))
        self.engine.start_clocks(self.engine.view.now)
        self.engine.start_clocks(self.engine.view.clock(None).settled + 1)

    def status(self) -> Json:
        while urgent := self.engine.view.look(KEYPAD, None).waits.urgent:
            self.engine.add_answer(urgent[0], answer(urgent[0]))
        status: Json = json.loads(msgspec.json.encode(self.engine.view.status()))
        return status

    def statuses(self, student: Student) -> Iterator[Json]:
        """Each that the student is shown in the test under way. The last has the report."""
        while not (status := self.status())["drill"]["report"]:
            yield status
            self.send(student.reply(status))
        yield status


def take_the_test(student: Student, shoes: int, seed: int = 0) -> Json:
    """Returns the report."""
    box = Box(student.strategy.toml(shoes), seed)
    box.send({"do": "start", "drill": "test"})
    report: Json = deque(box.statuses(student), maxlen=1)[0]["drill"]["report"]
    return report


def as_planted(report: Json) -> list[Json]:
    """The report's errors, with the fields that a student notes of its own."""
    fields = ("kind", "round", "given", "right", "count", "running_count")
    return [{name: error[name] for name in fields} for error in report["errors"]]


STRATEGIES = {
    "Hi-Lo, 27 own, half decks, down": Strategy("hi-lo", "own", "half", surrender=True),
    "Hi-Lo, top 18, whole decks, toward 0": Strategy("hi-lo", 18, "whole", "toward-zero"),
    "Hi-Lo, all, two hands and sitting out": Strategy(
        ramp=((-2, 1, 0), (-1, 1, 1), (2, 2, 2), (4, 2, 6))
    ),
    "Zen, top 25, 2 decks, quarters, nearest": Strategy("zen", 25, "quarter", "nearest", decks=2),
    "Halves, no indices, half decks, nearest": Strategy("halves", 0, "half", "nearest"),
    "KO, top 10": Strategy("ko", 10, ramp=((-5, 1, 1), (-4, 1, 2), (0, 1, 5), (3, 1, 8))),
}
