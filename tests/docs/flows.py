"""A way to each screen of the box: its caption, its keys, and how the box is set up."""

from typing import NamedTuple

from tests.harness import Player


class Flow(NamedTuple):
    caption: str
    keys: str
    cards: str = ""
    toml: str = ""
    tap: str = ""
    """A last key, after which the screen is caught in passing."""
    wait: float = 0.2

    def play(self, mode, toml="", **how):
        player = Player(self.cards, mode=mode, toml=toml + self.toml, **how).press(self.keys)
        if self.tap:
            return player.tap(self.tap).wait(self.wait)
        player.sim.settle(background=True)
        return player


DEAL = "100A 10A "
SIXTEEN = "KS TD 6H 6C 9H"
EIGHTS = "8S 6D 8H TC 3D KC TH 9S"
SIDES = 'table.side_bets = ["21+3"]'
COACH = "trainer = { coach = true, ask_count = 1 }"

# Ann, Bob, Cy and Dee join, buy in and bet, at a table with two computers.
NAMES = ("2 66 B 66", "22 666 22", "222 999", "3 B 33 B 33")
JOIN = "".join(
    f"~# 7 {seated + 1} 1 {name} A " for seated, name in zip((1, 1, 2, 3), NAMES, strict=True)
)
BANKS = JOIN + "100A 50A 200A 75A "
BETS = BANKS + "10A 50A 15A 5A "
ROUND = BETS + "B B B "
COMPANY = "TS 9H KD TH AC 9S 9D 6C 9C QS 7D KH TD TC 4H", "table.computers = 2"
THREE = "advisor.seats = 3\nadvisor.mine = [2]"
# A test that is over in one round.
EXAM = (
    "TS 9H KD TC 9S 9D 6C 7D",
    'trainer.test_shoes = 1\ntable.cut_card = 2\nadvisor = { indices = 0, ramp = "1 2 4" }',
)
REAL_DEAL = "0 9 5 7 7 0 6 "

TOURNAMENT, LUCKY = "~# 7 4 1A A ", "TS TD AS 9H 8C 7H KS TC"

FLOWS = {
    ("Play", "play"): [
        Flow("A new game", "100"),
        Flow("The bet", "100A 10"),
        Flow("Two hands", "100A 10 #"),
        Flow("A side bet", "100A 10 ~D 5", toml=SIDES),
        Flow("With a side bet", "100A 10 ~D 5A", toml=SIDES),
        Flow("Side bets on or off", "~# 6 9 2"),
        Flow("A shuffle", "100A 10", tap="A"),
        Flow("Your turn", DEAL, SIXTEEN),
        Flow("A hint", DEAL + "#", SIXTEEN),
        Flow("The choices explained", DEAL + "7", SIXTEEN),
        Flow("A refused key", DEAL + "*", SIXTEEN),
        Flow("Surrender", DEAL + "0", SIXTEEN, "rules.surrender = true"),
        Flow("A hit on a made hand", DEAL + "A", "KS 6D QH 9C"),
        Flow("Insurance", DEAL, "KS AD 9H 6C"),
        Flow("Even money", DEAL, "KS AD AH 6C"),
        Flow("A split hand", DEAL + "*", EIGHTS),
        Flow("The dealer's turn", DEAL, SIXTEEN, tap="B"),
        Flow("The result", DEAL + "B", SIXTEEN),
        Flow("The cards again", DEAL + "B #", SIXTEEN),
        Flow("Reset", DEAL + "R", SIXTEEN),
        Flow("The end", "10A 10A A", SIXTEEN),
        Flow("The coach", DEAL + "D", SIXTEEN, COACH),
        Flow("The coach's question", DEAL + "A A", SIXTEEN, COACH),
    ],
    ("Learn to play", "lesson"): [
        Flow("The first hand", ""),
        Flow("Its first words", "A"),
        Flow("The key to press", "A" * 20 + "C A"),
        Flow("Leaving", "C"),
    ],
    ("A tournament of one person and two computers", "play"): [
        Flow("The rounds", "~# 7 4"),
        Flow("The chips", "~# 7 4 2A"),
        Flow("A bet", TOURNAMENT, LUCKY),
        Flow("The scores", TOURNAMENT + "D", LUCKY),
        Flow("Ending it early", TOURNAMENT + "R", LUCKY),
        Flow("Knocked out", TOURNAMENT + "50A", "TS TD 9S 9H KC KH 7S TC", tap="B", wait=2.4),
        Flow("The winner", TOURNAMENT + "50A", LUCKY),
    ],
    ("A tournament that someone leaves", "play"): [
        Flow("All bets are in", "~# 7 6 A A 5A 5A B 3 4", toml="table.seats = 3"),
    ],
    ("An evening of four people and two computers", "play"): [
        Flow("The players", JOIN + "~# 7", *COMPANY),
        Flow("Joining", "~# 7 2", *COMPANY),
        Flow("Typing a name", "~# 7 2 1 2 66", *COMPANY),
        Flow("A bank each", JOIN + "100A 50", *COMPANY),
        Flow("A bet each", BANKS + "10A 50", *COMPANY),
        Flow("A computer's turn", BANKS + "10A 50A 15A 5", *COMPANY, tap="A", wait=2.4),
        Flow("Ann's turn", BETS, *COMPANY),
        Flow("Every hand", BETS + "C #", *COMPANY),
        Flow("Bob is broke", BETS + "B B", *COMPANY, tap="B", wait=1.5),
        Flow("The results", ROUND, *COMPANY),
        Flow("The standings", ROUND + "D", *COMPANY),
        Flow("One player", ROUND + "B 2", *COMPANY),
        Flow("Bob buys in again", ROUND + "B 2 2 40", *COMPANY),
        Flow("Changing seats", ROUND + "B 2 5", *COMPANY),
    ],
    ("Quick game", "quick"): [
        Flow("Your turn", "R", SIXTEEN),
        Flow("The result", "R S", SIXTEEN),
    ],
    ("The advisor", "advisor"): [
        Flow("A new shoe", ""),
        Flow("Between hands", "2 3 4 5 6 6 5 4 3 2 2 5 8"),
        Flow("Entering a hand", "# 0"),
        Flow("The advice", "# 0 6 0"),
        Flow("A card fixed", "# 0 6 0 B"),
        Flow("An ace up", "# 7 5 1"),
        Flow("Parked", "# 7 5 1 ~B 6"),
        Flow("A split hand", "# 8 8 6 3"),
        Flow("The next split hand", "# 8 8 6 3 0"),
        Flow("Explained", "# 0 6 0 ~D"),
        Flow("Undone", "4 5 C"),
        Flow("A further hand", "# 0 0 7 # # 9"),
        Flow("Fixing a card", "2 3 # 0 6 0 4 7 ~* * *"),
        Flow("Giving it away", "2 3 # 0 6 0 4 7 ~* * A"),
        Flow("Past the cut card", "123456 7", toml="table.cut_card = 2"),
        Flow("An impossible card", "5555 5", toml="rules.decks = 1"),
        Flow("New rules", "4 ~# 7 1 2 A C C"),
        Flow("Ending a shoe", "4 ~# 1"),
    ],
    ("The advisor, following three seats", "advisor"): [
        Flow("A new shoe", "", toml=THREE),
        Flow("The deal", "0 9 5 7 6", toml=THREE),
        Flow("Another seat's turn", REAL_DEAL, toml=THREE),
        Flow("My turn", REAL_DEAL + "B", toml=THREE),
        Flow("The dealer's turn", REAL_DEAL + "B B D 9 6", toml=THREE),
        Flow("The result", REAL_DEAL + "B B D 9 6 0", toml=THREE),
        Flow("Face-down cards", "9 7 0 B B B 0 8", toml=THREE + "\nadvisor.face_down = true"),
    ],
    ("The trainer", "trainer"): [
        Flow("The drills", ""),
        Flow("Kinds of flash card", "1"),
        Flow("A flash card", "1 1"),
        Flow("An index play", "2"),
        Flow("Counting", "3"),
        Flow("Its question", "3 A #"),
        Flow("True count", "4"),
        Flow("A wrong answer", "4 99 A"),
        Flow("A real deck", "5"),
        Flow("Against the clock", "5 A"),
        Flow("Your count", "5 A A"),
        Flow("The cards set aside", "5 A A 1A 5 0 1"),
        Flow("The verdict", "5 A A 1A 5 0 1 A"),
        Flow("A real table", "6 5 5 0"),
        Flow("Between its rounds", "6 5 5 0 A"),
        Flow("Ending its shoe", "6 5 ~D"),
        Flow("Who is practising", "9"),
        Flow("The latest mistakes", "4 99A C 8"),
    ],
    ("The course", "trainer"): [
        Flow("Its stages", "0"),
        Flow("A stage's pass mark", "", tap="A"),
        Flow("The tags", "0 2"),
        Flow("A card's tag", "0 2 A"),
        Flow("A miscounted run", "3 A # 99A #"),
        Flow("The decks left", "0 4"),
        Flow("The score on leaving", "0 4 9A C"),
        Flow("The test's first bet", "0 8 10", *EXAM),
        Flow("Its turn", "0 8 10A", *EXAM),
        Flow("Its tray", "0 8 10A #", *EXAM),
        Flow("Its result", "0 8 10A B", *EXAM),
        Flow("Its question", "0 8 10A B A", *EXAM),
        Flow("Giving it up", "0 8 10A B C", *EXAM),
        Flow("Its report", "0 8 10A B A *2A", *EXAM),
        Flow("An error in it", "0 8 10A B A *2A # # # #", *EXAM),
    ],
    ("The menu", "play"): [
        Flow("The menu", "~#"),
        Flow("Stats", DEAL + "B ~# 5", SIXTEEN),
        Flow("Settings", "~# 6"),
        Flow("A rule", "~# 6 1 B A"),
        Flow("A number", "~# 6 2 B B 25"),
        Flow("A preset", "~# 6 6"),
        Flow("More presets", "~# 6 7"),
        Flow("Planning bets", "~# 6 8"),
        Flow("The planner at work", "~# 6 8", tap="1", wait=2.5),
        Flow("Unlocking", "~# 6 2 * A A"),
    ],
}
