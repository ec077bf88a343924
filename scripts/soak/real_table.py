"""Enters seeded shoes into the advisor as a person would, with slips and their fixes.

After every round the cards left, the hands and their outcomes must be those of the true table, and
so must each piece of advice on the way. `python -m scripts.soak.real_table` reports the presses.
"""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from statistics import mean
from typing import cast

import click

from bjbox import config as configuration
from bjbox.blackjack import Action, Round
from bjbox.blackjack.payouts import nets, outcome
from bjbox.game.status import ShownAdvisor, Status
from bjbox.ui.keymap import MENU_KEY, assign
from scripts.soak.monkey import Monkey, check_screen
from scripts.soak.real_deal import BET, Advised, Press, Script, TrueTable

AT_ONCE = ("wrong card", "card twice", "stand missed", "stand twice", "my hand missed")
LATER = ("wrong card", "card twice", "card missed", "stand missed")
NOTICED_AFTER = 5
"""A slip is noticed this many cards later, unless the screen gives it away sooner."""


class Person:
    def __init__(self, settings: Mapping[str, object], seats: int, seed: int) -> None:
        self.config, self.seats = configuration.from_table(dict(settings)), seats
        self.random = Random(seed)
        self.monkey = Monkey(self.config, "advisor", seed=seed)
        self.presses = self.cards = self.rounds = self.advice_checked = 0
        self.fixes: dict[str, list[int]] = defaultdict(list)
        """The presses that each fix took, by the kind of slip."""

    @property
    def status(self) -> Status:
        return self.monkey.snapshot.status

    @property
    def shown(self) -> ShownAdvisor:
        assert self.status.advisor
        return self.status.advisor

    def enter_shoe(self, *, slips: bool) -> None:
        """Enter rounds up to the cut card. After the first shoe, begin by reporting the shuffle."""
        table, advisor = TrueTable(self.config.settings, self.random), self.config.settings.advisor
        shuffled = self.rounds > 0
        while not table.past_the_cut:
            sitting_out = slips and advisor.seats > 0 and not advisor.face_down
            round, script = table.deal_round(self.seats, sitting_out=sitting_out)
            if shuffled:
                script, shuffled = self._after_a_shuffle(script, forgotten=slips), False
            elif slips:
                script = self._with_a_slip(script)
            self._enter(script)
            self._check(table, round)
            self.rounds += 1
        self.cards += table.cards_dealt

    def press(self, role: str) -> None:
        key = self._key_for(role)
        assert key, (role, self.monkey.snapshot.frame.lcd)
        self.monkey.press(key, check_screen)
        assert not self.monkey.snapshot.refused, (role, self.monkey.snapshot.refused)
        self.presses += 1

    def _key_for(self, role: str) -> str | None:
        """Only a key that the screen offers."""
        box = self.monkey.box
        offers = box.face.top.offers(box.context(self.monkey.now))
        keys = assign(box.keymap, offers).items()
        offered = self.monkey.snapshot.keys
        return next((key for key, has in keys if has == role and key in offered), None)

    def _enter(self, script: Script) -> None:
        for each in script:
            if isinstance(each, Press):
                self.press(each.role)
            else:
                assert self._agrees(each), (each, self.status)
                self.advice_checked += 1

    def _agrees(self, advised: Advised, *, exactly: bool = True) -> bool:
        advice, status = advised.advice, self.status
        if Action.INSURE in advice.values:
            return status.insure == (advice.action is Action.INSURE)
        return status.advice is advice.action and (not exactly or status.values == advice.values)

    def _check(self, table: TrueTable, round: Round) -> None:
        status, mine = self.status, self.config.settings.advisor.mine
        assert status.unseen == table.unseen
        if not self.shown.seats:
            return
        assert status.dealer and status.dealer.cards == round.dealer
        hands = [(hand.seat, hand.cards, hand.outcome) for hand in status.hands]
        assert hands == [(hand.seat, hand.cards, outcome(round, hand)) for hand in round.hands]
        assert self.shown.net == sum(nets(round)[seat] for seat in mine) / BET
        assert bool(self.shown.shuffle) == table.past_the_cut

    def _after_a_shuffle(self, script: Script, *, forgotten: bool) -> Script:
        """Returns the rest of the script."""
        guess = self.shown.shuffle
        if guess is None:  # Free entry cannot always tell that a round is over.
            self.monkey.press(MENU_KEY)
            self.presses += 1
            self._fix("", "1", "ok")
            return script
        ahead = self.random.randint(1, 3) if forgotten and not guess.cards else 0
        ahead = next((at for at in range(ahead) if not _is_card(script[at])), ahead)
        self._enter(script[:ahead])
        self._fix("shuffle missed" if ahead else "", "shuffled_here" if guess.cards else "shuffled")
        return script[ahead:]

    def _with_a_slip(self, script: Script) -> Script:
        """Enters the start of the script with a slip, fixes it, and returns the rest."""
        later = self.random.random() < 0.6
        slip = self.random.choice(LATER if later else AT_ONCE)
        chances = [at for at in range(len(script)) if self._could_happen(slip, script, at)]
        if not chances:
            return script
        at = self.random.choice(chances)
        self._enter(script[:at])
        # A second stand is a slip only if the screen offers one. Otherwise it would be refused.
        if slip == "stand twice":
            self._enter(script[at : at + 1])
            if self._key_for("stand"):
                self.press("stand")
                self._fix(f"{slip}, at once", "back")
            return script[at + 1 :]
        return (self._notice_later if later else self._notice_at_once)(slip, script[at:])

    def _could_happen(self, slip: str, script: Script, at: int) -> bool:
        this, following = script[at], script[at + 1 : at + 2]
        if not isinstance(this, Press):
            return False
        if slip == "my hand missed":
            return this.role == "my_hand"
        if slip == "stand missed":
            return this.role == "stand" and self.shown.seats > 0 and all(map(_is_card, following))
        return (
            this.role == "stand" and self.shown.seats > 0
            if slip == "stand twice"
            else _is_card(this)
        )

    def _notice_at_once(self, slip: str, script: Script) -> Script:
        roles = [each.role for each in script if isinstance(each, Press)]
        entered, fix, done = {
            "wrong card": ([self._other_than(roles[0])], ["back", roles[0]], 1),
            "card twice": (roles[:1] * 2, ["back"], 1),
            "stand missed": (roles[1:2], ["back", *roles[:2]], 2),
            "my hand missed": (roles[1:4], ["upcard"], 4),
        }[slip]
        for role in entered:
            self.press(role)
        if slip == "my hand missed" and not self._key_for("upcard"):
            fix = ["back"] * 3 + roles[:4]
        self._fix(f"{slip}, at once", *fix)
        return script[done:]

    def _notice_later(self, slip: str, script: Script) -> Script:
        true, rest = cast(Press, script[0]), script[1:]
        if slip == "card twice":
            self.press(true.role)
        last = max((each.id for each in self.shown.keyed), default=0)
        if slip in ("wrong card", "card twice"):
            self.press(self._other_than(true.role) if slip == "wrong card" else true.role)
        since = 0
        while rest and since < NOTICED_AFTER and self._looks_right(rest[0]):
            if isinstance(each := rest.pop(0), Press):
                self.press(each.role)
                since += _is_card(each)
        entered = [each for each in self.shown.keyed if each.id > last]
        if "missed" in slip and not any(each.card for each in entered):
            self._fix("", *["back"] * len(entered))
            return script
        cards = [at for at, each in enumerate(entered) if each.card]
        moves = ["review", *["earlier"] * (len(cards) - 1), *["review"] * cards[0]]
        by_slip = {"wrong card": [true.role], "card twice": ["remove"]}
        fix = by_slip.get(slip, ["insert", true.role])
        when = f"{NOTICED_AFTER} cards later" if since == NOTICED_AFTER else "sooner"
        self._fix(f"{slip}, {when}", *moves, *fix)
        return rest

    def _looks_right(self, each: Press | Advised) -> bool:
        """A person goes on until the advice is odd, or the key that they want is not offered."""
        if isinstance(each, Advised):
            has_choice = bool(self.shown.seats or self.status.values)
            return has_choice and self._agrees(each, exactly=False)
        if self.shown.shuffle and not self.status.cell and each.role in ("hit", "split"):
            return False
        if each.role == "onward" and self.shown.stage != "play":
            return False
        return self._key_for(each.role) is not None

    def _fix(self, slip: str, *roles: str) -> None:
        for role in roles:
            self.press(role)
        if slip:
            self.fixes[slip].append(len(roles))

    def _other_than(self, digit: str) -> str:
        return self.random.choice("0123456789".replace(digit, ""))


def _is_card(each: Press | Advised) -> bool:
    return isinstance(each, Press) and each.role.isdigit()


def random_table(seed: int, seats: int) -> dict[str, object]:
    """Any rules, either way of entering, and any display and keypad."""
    random = Random(seed)
    names = [name for name in configuration.SETTINGS if name.startswith("rules.")]
    table = {name: random.choice(configuration.SETTINGS[name].options) for name in names}
    way = random.choice(("seats", "seats", "face down", "free"))
    mine = random.sample(
        range(1, seats + 1), 1 if way == "free" else random.randint(1, min(seats, 2))
    )
    return table | {
        "rules.decks": random.choice((4, 6) if seats > 3 else (2, 4, 6)),
        "advisor.seats": 0 if way == "free" else seats,
        "advisor.mine": sorted(mine),
        "advisor.face_down": way == "face down",
        "advisor.ramp": [1, 2, 4],
        "lcd.size": random.choice(("16x2", "20x4")),
        "keypad.columns": random.choice(([12, 16, 20], [12, 16, 20, 21])),
    }


@click.command()
@click.option("--tables", default=42, help="Each has its own rules, and is dealt two shoes.")
def main(tables: int) -> None:
    for way, seats in (("following three seats", 3), ("free entry", 0)):
        person = Person({"advisor.seats": seats, "advisor.mine": [2]}, seats=3, seed=0)
        for _ in range(10):
            person.enter_shoe(slips=False)
        each = f"{person.cards / 10:.0f} cards in {person.presses / 10:.0f} presses"
        click.echo(f"A three-seat shoe, {way}: {each}, the mean of 10")
    fixes: dict[str, list[int]] = defaultdict(list)
    rounds = advice = 0
    for seed in range(tables):
        person = Person(random_table(seed, seats := 1 + seed % 7), seats, seed)
        for _ in range(2):
            person.enter_shoe(slips=True)
        rounds, advice = rounds + person.rounds, advice + person.advice_checked
        for slip, presses in person.fixes.items():
            fixes[slip] += presses
    click.echo(f"{rounds:,} rounds and {advice:,} pieces of advice agree with the true table")
    for slip, presses in sorted(fixes.items()):
        figures = f"{mean(presses):4.1f} presses, {max(presses):2} at most"
        click.echo(f"{slip:<28}{len(presses):5} times {figures}")


if __name__ == "__main__":
    main()
