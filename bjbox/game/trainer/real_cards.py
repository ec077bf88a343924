"""The two drills that are done with real cards."""

from msgspec.structs import replace

from bjbox.blackjack.cards import full_shoe, parse_cards, without
from bjbox.errors import Refused
from bjbox.game.advisor import advisor
from bjbox.game.advisor.reading import Reading
from bjbox.game.bets import AskRamp
from bjbox.game.commands import Answer, Card, Command, NewShoe, Next, Quit, Undo
from bjbox.game.context import Context
from bjbox.game.state.drills import RealDeck, RealTable
from bjbox.game.status import ShownDrill, ShownMistake, Status, legal
from bjbox.game.trainer import numbers
from bjbox.record.entries import Guess, PlayerId

MOST_ASIDE = 10
SEVEN = 7
LONGEST_SECONDS = 300
"""The clock on show stops here, so that a box left alone is still."""


def apply_deck(
    drill: RealDeck, command: Command, student: PlayerId, ctx: Context
) -> tuple[RealDeck, Guess | None]:
    """One deck against the clock. The cards set aside tell what the rest must count to."""
    match drill.stage, command:
        case "ready", Next():
            return RealDeck("counting"), None
        case "counting", Next():
            return RealDeck("asking", round(ctx.elapsed, 1)), None
        case ("counting", Undo()) | ("marked", Next()):
            return RealDeck(), None
        case "asking", Answer(number):
            return replace(drill, stage="aside", given=number), None
        case "aside", Card(text):
            aside = (*drill.aside, *parse_cards(text))
            if len(aside) > MOST_ASIDE:
                raise Refused(f"{MOST_ASIDE} cards at most")
            if min(without(full_shoe(1), aside)) < 0:
                raise Refused("A deck has four")
            return replace(drill, aside=aside), None
        case "aside", Undo() if drill.aside:
            return replace(drill, aside=drill.aside[:-1]), None
        case "aside", Next() if drill.aside:
            guess = _deck_count(drill, ctx).marked("real deck", drill.given, student)
            guess = replace(guess, seconds=drill.seconds)
            return replace(drill, stage="marked", guess=guess), guess
    raise Refused("Key the cards" if drill.stage == "aside" else "Not now")


def show_deck(drill: RealDeck, ctx: Context, status: Status) -> Status:
    shown = ShownDrill("real deck", drill.stage, drill.aside, starts_at=0, seconds=drill.seconds)
    allowed = legal(Next)
    if drill.stage == "counting":
        seconds = ctx.beat(1) if ctx.elapsed < LONGEST_SECONDS else LONGEST_SECONDS
        shown, allowed = replace(shown, seconds=seconds), legal(Next, Undo)
    elif drill.stage == "asking":
        status, allowed = _deck_count(drill, ctx).show(status, None), legal(Answer)
    elif drill.stage == "aside":
        allowed = legal(Card, Next, Undo) if drill.aside else legal(Card)
    elif drill.guess and not drill.guess.correct:
        status = replace(status, correction=ShownMistake.of(drill.guess))
    return replace(status, drill=shown).allowing(*allowed, *legal(Quit))


def _deck_count(drill: RealDeck, ctx: Context) -> numbers.Number:
    """A deck is counted from 0, whatever the count starts a shoe at."""
    count = ctx.settings.count
    rest = count.imbalance - sum(map(count.tag, drill.aside))
    doubt = count.doubt(1, sevens=drill.aside.count("7"))
    return replace(numbers.running_count(count, full_shoe(1), doubt), accepted=(round(rest, 2),))


def apply_table(
    drill: RealTable, command: Command, student: PlayerId, ctx: Context
) -> tuple[RealTable, Guess | None]:
    """A friend keys the cards. No hand is followed: where a card went would give advice away."""
    if drill.asking:
        if isinstance(command, Quit):
            return RealTable(drill.shoe), None
        number = table_number(drill, ctx, ctx.wait_for)
        assert number
        guess = numbers.answer(drill, command, number, "real table", student)
        if guess and not guess.correct:
            return replace(drill, missed=guess), guess
        if drill.asking == "bet":
            return RealTable(drill.shoe), guess
        return RealTable(drill.shoe, "decks" if drill.asking == "count" else "bet"), guess
    match command:
        case Card(text):
            reading = Reading.of(drill.shoe, ctx)
            for card in advisor.ranks_in(text):
                reading = Reading(ctx, advisor.dealt(reading, card))
            if impossible := reading.shoe.left.impossible:
                raise Refused(impossible[1])
            return RealTable(reading.shoe), None
        case Undo():
            shoe = Reading.of(drill.shoe, ctx).shoe.undone()
            return RealTable(shoe if shoe.keys else None), None
        case NewShoe():
            return RealTable(), None
        case Next() if drill.shoe:
            return RealTable(drill.shoe, "count"), None
    raise Refused("Just key cards" if drill.shoe else "Key a card first")


def show_table(drill: RealTable, ctx: Context, status: Status) -> Status:
    reading = Reading.of(drill.shoe, ctx)
    rules, count = reading.shoe.rules, reading.method.count
    stage = "asking" if drill.asking else "keying"
    shown = ShownDrill("real table", stage, reading.shoe.recent, starts_at=count.start(rules.decks))
    status = replace(status, rules=rules, count=count.title, drill=shown)
    if drill.asking:
        return numbers.show(drill, table_number(drill, ctx, ctx.ask), status)
    return status.allowing(*legal(Card, NewShoe, Quit, *(Undo, Next) * bool(drill.shoe)))


def table_number(drill: RealTable, ctx: Context, ask: AskRamp) -> numbers.Number | None:
    reading = Reading.of(drill.shoe, ctx)
    rules, count, unseen = reading.shoe.rules, reading.method.count, reading.shoe.unseen
    doubt = count.doubt(rules.decks, sevens=4 * rules.decks - unseen[SEVEN - 1])
    if drill.asking == "count":
        return numbers.running_count(count, unseen, doubt)
    if drill.asking == "decks":
        return numbers.decks_left(rules.decks, unseen)
    return numbers.bet(ctx, ask, rules, count, unseen, by_eye=True, doubt=doubt)
