"""A real game, whose cards a friend enters while the student counts.

No hand is followed, since saying where a card went would give advice away.
"""

from msgspec.structs import replace

from bjbox.game import numbers
from bjbox.game.advisor import showing
from bjbox.game.advisor.real_table import RealTable, ranks_in
from bjbox.game.commands import Card, NewShoe, Next, Quit, Undo
from bjbox.game.context import Change, Commands, Context, anyone
from bjbox.game.events import Shuffle
from bjbox.game.state.drills import TableDrill, TableQuestion
from bjbox.game.status import ShownDrill, Status
from bjbox.game.trainer.steps import asking, becomes, step
from bjbox.reasons import Why

SEVEN = 7
NEXT_QUESTION: dict[TableQuestion, TableQuestion] = {
    None: "count",
    "count": "decks",
    "decks": "bet",
    "bet": None,
}


def start(ctx: Context, _: object = None) -> TableDrill:
    return TableDrill()


def commands(ctx: Context, drill: TableDrill) -> Commands:
    return _ASKING if drill.asking else _ENTERING


def show(ctx: Context, drill: TableDrill, status: Status) -> Status:
    table = RealTable.holding(ctx, drill.shoe)
    rules, count = table.shoe.rules, table.method.count
    stage = "asking" if drill.asking else "keying"
    shown = ShownDrill("real table", stage, table.shoe.recent, starts_at=count.start(rules.decks))
    status = replace(status, rules=rules, count=count.title, drill=shown)
    if not drill.asking:
        return replace(status, undo=showing.what_undo_takes(table.shoe))
    number = _number(ctx, drill)
    return number.show(status, drill.missed) if number else status


def _number(ctx: Context, drill: TableDrill) -> numbers.Number | None:
    table = RealTable.holding(ctx, drill.shoe)
    rules, count, unseen = table.shoe.rules, table.method.count, table.shoe.unseen
    doubt = count.doubt(rules.decks, sevens=4 * rules.decks - unseen[SEVEN - 1])
    if drill.asking == "count":
        return numbers.running_count(count, unseen, doubt)
    if drill.asking == "decks":
        return numbers.decks_left(rules.decks, sum(unseen))
    return numbers.bet(ctx, ctx.ask, rules, count, unseen, by_eye=True, doubt=doubt)


def _next_question(ctx: Context, drill: TableDrill, *_: object) -> TableDrill:
    return TableDrill(drill.shoe, NEXT_QUESTION[drill.asking])


def _enter(ctx: Context, drill: TableDrill, command: Card) -> TableDrill:
    table = RealTable.holding(ctx, drill.shoe)
    for card in ranks_in(command.card):
        table = RealTable(ctx, table.dealt(card))
    if impossible := table.shoe.left.impossible:
        raise Why.NONE_LEFT(impossible.kind)
    return TableDrill(table.shoe)


def _undo(ctx: Context, drill: TableDrill, _: Undo) -> TableDrill:
    shoe = RealTable.holding(ctx, drill.shoe).shoe.undone()
    return TableDrill(shoe if shoe.inputs else None)


def skip(ctx: Context, drill: TableDrill, *_: object) -> TableDrill:
    """Go back to the cards, and leave the questions."""
    return TableDrill(drill.shoe)


def _new_shoe(ctx: Context, *_: object) -> Change:
    return becomes(ctx, TableDrill())._replace(event=Shuffle())


_ENTERING: Commands = {
    # The friend who enters the cards may do so from a phone of their own.
    Card: step(_enter)._replace(who=anyone),
    Undo: step(_undo, lambda drill: drill.shoe, Why.NOTHING_TO_UNDO)._replace(who=anyone),
    NewShoe: step(_new_shoe),
    Next: step(_next_question, lambda drill: drill.shoe, Why.NO_CARDS),
}
_ASKING: Commands = {
    **asking(_number, _next_question),
    Quit: step(skip),
}
