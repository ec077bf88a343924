"""Quick game: no money, and playable with three buttons, five LEDs and four digits."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.blackjack import Action, Round, Table
from bjbox.blackjack.cards import total_of
from bjbox.blackjack.money import DOLLAR
from bjbox.blackjack.payouts import nets
from bjbox.errors import Refused
from bjbox.frame import Key, Led
from bjbox.ui import dealing
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.screen import Mode, Scene, Screen, Step, View
from bjbox.ui.widgets import BUTTON_KEYS, total_digits

KEYS = BUTTON_KEYS | {"A": Action.HIT, "B": Action.STAND}
# Staking the whole purse leaves nothing for insurance, a double or a split.
ALL_IN = {0: DOLLAR}
TURNS: tuple[Led, ...] = ("player", "dealer")
VERDICTS = {"win": "YOU WIN!", "lose": "YOU LOSE", "push": "PUSH"}


class Quick(Screen, frozen=True):
    mode: ClassVar[Mode] = "quick"

    table: Table | None = None

    def press(self, key: Key, ctx: Context) -> Step:
        table = self.table
        playing = table is not None and not table.over
        if key == "R" or (key == "A" and not playing):
            return self._deal(ctx)
        if table is None or not playing:
            raise Refused("Deal first")
        if key not in KEYS:
            raise Refused("Hit or stand?")
        return _step(ctx, table.choose(KEYS[key], ctx.shuffle))

    def draw(self, ctx: Context) -> View:
        deal = {"A": "Deal", "R": "Deal"}
        if self.table is None:
            return View(("Quick game", "A or Reset: deal"), deal, digits="----")
        round = self.table.round
        if not self.table.over:
            prompt = "A=hit  B=stand"
            dealer = dealing.dealer_row(ctx, round, None if ctx.tall else ctx.tip(*prompt.split()))
            keys = {key: action.title() for key, action in KEYS.items()} | {"R": "Deal"}
            rows = (dealing.hand_row(ctx, round, 0), dealer, "", prompt)[: ctx.rows]
            return View(rows, keys, ("player",), _one_total(round, 0, "player"), prompt)
        result = dealing.result_led(nets(round)[0])
        whose = ctx.cycle(TURNS, 1.0)
        cards = dealing.table_rows(ctx, round, 0)
        verdict = ctx.row((VERDICTS[result], "A=deal"))
        rows = (*cards, "", verdict) if ctx.tall else (verdict, cards[whose == "player"])
        return View(rows, deal, (result, whose), _one_total(round, 0, whose), "A or Reset: deal")

    def facts(self, ctx: Context) -> Facts:
        facts = dealing.table_facts(ctx, self.table)
        return replace(facts, hands=tuple(replace(hand, stake=None) for hand in facts.hands))

    def _deal(self, ctx: Context) -> Step:
        rules, cut_card = ctx.settings.rules, ctx.settings.table.cut_card
        step = _step(ctx, Table.deal(self.table, rules, cut_card, ALL_IN, ALL_IN, ctx.shuffle))
        if self.table is None or self.table.hole is None:
            return step
        # A hand given up still has its hole card turned, or the count would know an unseen card.
        round = self.table.round
        round = replace(round, dealer=(*round.dealer, self.table.hole), hole="none")
        digits = _one_total(round, 0, "dealer")
        view = View((dealing.dealer_row(ctx, round), "New deal"), {}, ("dealer",), digits)
        turned = Scene(view, ctx.settings.table.pace, "card", self.facts(ctx))
        return replace(step, scenes=(turned, *step.scenes))


def _step(ctx: Context, steps: list[Table]) -> Step:
    table = steps[-1]
    scenes = tuple(dealing.scenes(ctx, steps, lambda at: Quick(at).facts(ctx), _one_total))
    if not table.over:
        return Step(Quick(table), scenes, sound="card")
    sound = dealing.result_sound(table.round, nets(table.round)[0])
    return Step(Quick(table), scenes, sound=sound, guard=True)


def _one_total(round: Round, place: int, turn: Led) -> str:
    total = round.hands[place].total if turn == "player" else total_of(round.dealer)
    return "  " + total_digits(total)
