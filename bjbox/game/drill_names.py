"""What each drill is called, on every face."""

from msgspec import Struct

from bjbox.game.commands import DrillName


class DrillWords(Struct, frozen=True):
    title: str
    short: str
    """For a 16x2 LCD."""
    about: str


DRILLS: dict[DrillName, DrillWords] = {
    "flash": DrillWords("Flash cards", "Flash", "Basic strategy. The hands you miss come back."),
    "index": DrillWords("Index plays", "Index", "The plays that change with the count."),
    "counting": DrillWords("Counting", "Count", "Keep the running count as cards go by."),
    "true count": DrillWords("True count", "True count", "Work out a true count, and a bet."),
    "real deck": DrillWords("Real deck", "Deck", "Count a deck of your own against the clock."),
    "real table": DrillWords("Real table", "Real table", "A friend enters the cards. You count."),
    "tags": DrillWords("Tags", "Tags", "Learn what each card adds to the count."),
    "decks": DrillWords("Decks left", "Decks", "Judge the decks left from the discard tray."),
    "ramp": DrillWords("Bets", "Bets", "Give your ramp's bet for a count, from memory."),
    "test": DrillWords("The test", "Test", "Whole shoes with no help, and then a report."),
}
