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

    def play(self, mode, toml="", **how):
        player = Player(self.cards, mode=mode, toml=toml + self.toml, **how).press(self.keys)
        if self.tap:
            return player.tap(self.tap).wait(0.2)
        player.sim.settle(background=True)
        return player


DEAL = "100A 10A "
SIXTEEN = "KS TD 6H 6C 9H"
EIGHTS = "8S 6D 8H TC 3D KC TH 9S"
COACH = "trainer = { coach = true, ask_count = 1 }"
FOUR = "table.seats = 4"

FLOWS = {
    ("Play", "play"): [
        Flow("A new game", "100"),
        Flow("The bet", "100A 10"),
        Flow("A shuffle", "100A 10", tap="A"),
        Flow("Your turn", DEAL, SIXTEEN),
        Flow("A hint", DEAL + "#", SIXTEEN),
        Flow("A refused key", DEAL + "*", SIXTEEN),
        Flow("Surrender", DEAL + "0", SIXTEEN, "rules.surrender = true"),
        Flow("Insurance", DEAL, "KS AD 9H 6C"),
        Flow("A split hand", DEAL + "*", EIGHTS),
        Flow("The dealer's turn", DEAL, SIXTEEN, tap="B"),
        Flow("The result", DEAL + "B", SIXTEEN),
        Flow("The cards again", DEAL + "B #", SIXTEEN),
        Flow("Four seats", "99A" * 4 + "10A 20A 5A 15A BBBB", "T T T T 9 T 7 9 T T", FOUR),
        Flow("Reset", DEAL + "R", SIXTEEN),
        Flow("The end", "10A 10A A", SIXTEEN),
        Flow("The coach", DEAL + "D", SIXTEEN, COACH),
        Flow("The coach's question", DEAL + "A A", SIXTEEN, COACH),
    ],
    ("Quick game", "quick"): [
        Flow("Your turn", "R", SIXTEEN),
        Flow("The result", "R S", SIXTEEN),
    ],
    ("The advisor", "advisor"): [
        Flow("A new shoe", ""),
        Flow("Between hands", "2 3 4 5 6 6 5 4 3 2 2 5 8"),
        Flow("Keying a hand", "# 0"),
        Flow("The advice", "# 0 6 0"),
        Flow("Amended", "# 0 6 0 B"),
        Flow("An ace up", "# 7 5 1"),
        Flow("Parked", "# 7 5 1 ~B 6"),
        Flow("A split hand", "# 8 8 6 3"),
        Flow("The next split hand", "# 8 8 6 3 0"),
        Flow("Explained", "# 0 6 0 ~D"),
        Flow("Undone", "4 5 C"),
        Flow("Ending a shoe", "4 ~# 1"),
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
    ],
    ("The menu", "play"): [
        Flow("The menu", "~#"),
        Flow("Stats", DEAL + "B ~# 5", SIXTEEN),
        Flow("Settings", "~# 6"),
        Flow("A rule", "~# 6 1 B A"),
        Flow("A number", "~# 6 2 B B 25"),
        Flow("A preset", "~# 6 6"),
    ],
}
