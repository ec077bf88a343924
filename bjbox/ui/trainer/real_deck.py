"""A real deck against the clock. The cards set aside tell the box what the rest must count to."""

from msgspec.structs import replace

from bjbox.blackjack.cards import Card, count_ranks, full_shoe, without
from bjbox.errors import Refused
from bjbox.frame import Key, Led, Sound
from bjbox.record.entries import Guess
from bjbox.ui.context import Context
from bjbox.ui.screen import Step, View
from bjbox.ui.trainer import asks
from bjbox.ui.trainer.drill import NEXT_KEYS, Drill, starts_at
from bjbox.ui.trainer.quiz import Prompt, Typing, verdict
from bjbox.ui.widgets import DIGITS, card_of

MOST_ASIDE = 10
LONGEST_SECONDS = 300
"""The clock on show stops here, so that a box left alone is still."""


class RealDeck(Drill, frozen=True):
    def press(self, key: Key, ctx: Context) -> Step:
        if key == "C":
            return self.leave(ctx)
        if key != "A":
            raise Refused("A starts it")
        return Step(DeckClock(), guard=True)

    def draw(self, ctx: Context) -> View:
        start, keys = starts_at(ctx, ctx.settings.count, 1), "A=start  C=quit"
        if ctx.tall:
            how = ctx.tip("count the rest.", "count the rest.", start)
            rows: tuple[str, ...] = ("From one deck, put a", "few aside unseen and", how, keys)
        else:
            steps = ("Take a real deck", "Put a few aside,", "face down, then", "count the rest.")
            rows = (ctx.tip(*steps, start), keys)
        return View(rows, {"A": "Start", "C": "Quit"}, prompt=keys)


class DeckClock(Drill, frozen=True):
    def press(self, key: Key, ctx: Context) -> Step:
        if key == "C":
            return Step(RealDeck())
        if key != "A":
            raise Refused("A when done")
        return Step(DeckCount(seconds=round(ctx.elapsed, 1)), guard=True)

    def draw(self, ctx: Context) -> View:
        running = ctx.elapsed < LONGEST_SECONDS
        seconds = ctx.beat(1) if running else LONGEST_SECONDS
        top, keys = ctx.row(("Count now", f"{seconds}s{'+' * (not running)}")), "A=done  C=cancel"
        rows = (top, starts_at(ctx, ctx.settings.count, 1), "", keys) if ctx.tall else (top, keys)
        return View(rows, {"A": "Done", "C": "Cancel"}, digits=f"{seconds:4}", prompt=keys)


class DeckCount(Typing, frozen=True):
    seconds: float = 0

    def prompt(self, ctx: Context) -> Prompt:
        return asks.running_prompt(ctx.settings.count)

    def entered(self, number: float, ctx: Context) -> Step:
        return Step(DeckAside(self.seconds, number))


class DeckAside(Drill, frozen=True):
    """The count is given before these cards are turned over, and cannot then be changed."""

    seconds: float
    given: float
    cards: tuple[Card, ...] = ()

    def press(self, key: Key, ctx: Context) -> Step:
        if key == "C":
            return Step(replace(self, cards=self.cards[:-1])) if self.cards else self.leave(ctx)
        if key in DIGITS:
            cards = (*self.cards, card_of(key))
            if len(cards) > MOST_ASIDE:
                raise Refused(f"{MOST_ASIDE} cards at most")
            if min(without(full_shoe(1), cards)) < 0:
                raise Refused("A deck has four")
            return Step(replace(self, cards=cards))
        if key != "A" or not self.cards:
            raise Refused("Key the cards")
        ask = asks.running_count(ctx.settings.count, count_ranks(self.cards))
        correct = ask.accepts(self.given)
        guess = Guess("real deck", ask.prompt.name, self.given, ask.right, correct, self.seconds)
        sound: Sound = "win" if correct else "lose"
        return Step(DeckResult(guess), entries=(guess,), sound=sound, guard=True)

    def draw(self, ctx: Context) -> View:
        keys = dict.fromkeys(DIGITS, "") | {"1": "Ace", "0": "Ten"}
        keys |= {"A": "Check", "C": "Undo"} if self.cards else {"C": "Quit"}
        ranks, done = "1=ace 0=10 J Q K", "A=check  C=undo" if self.cards else "C=quit"
        cards = ctx.row(f"Aside: {' '.join(self.cards)}_", f"Aside:{''.join(self.cards)}")
        if ctx.tall:
            return View(("Key the cards aside", cards, ranks, done), keys)
        if self.cards:
            return View((cards, ctx.tip(done, ranks)), keys, prompt=done)
        return View(("Key cards aside", ctx.tip(ranks, done)), keys, prompt=ranks)


class DeckResult(Drill, frozen=True):
    guess: Guess

    def press(self, key: Key, ctx: Context) -> Step:
        if key == "C":
            return self.leave(ctx)
        if key not in NEXT_KEYS:
            raise Refused("A to go again")
        return Step(RealDeck(), guard=True)

    def draw(self, ctx: Context) -> View:
        guess, prompt = self.guess, asks.running_prompt(ctx.settings.count)
        top, took, keys = verdict(ctx, guess), f"{guess.seconds:.1f}s", "A=again  C=quit"
        if ctx.tall:
            rows: tuple[str, ...] = (top, f"It took {took}", prompt.standard, keys)
        else:
            brief = ctx.row((f"In {took}", "A=again"), (took, "A"))
            rows = (top, ctx.tip(brief, brief, keys))
        led: Led = "win" if guess.correct else "lose"
        digits = f"{min(guess.seconds, 999.9):5.1f}"
        return View(rows, {"A": "Again", "C": "Quit"}, (led,), digits, keys)
