"""Every view in a crowded state, one after another, and what must hold of each at every size.

It needs only a way to run a script in the page, so engines.py takes the same tour.
"""

from pathlib import Path

from scripts.running import PANEL, until

SIZES = {
    "small": (320, 568),
    "short": (375, 553),
    "phone": (390, 844),
    "sideways": (667, 375),
    "tablet": (820, 1180),
    "desktop": (1440, 900),
}
LARGE_TEXT = {"small-large": (320, 568), "short-large": (375, 553), "phone-large": (390, 844)}
"""At 24 pixels, where the usual is 16."""

TOML = PANEL + "table.pace = 0\nrules.surrender = true\n"
CARDS = (
    "8S AH 8D 6C  3H AC AD 2C 2D AS  2H 2S AH AS AC AD AH AS AC AD "  # a split, and 11 cards
    "KS 9H 8C AD 5S TC 7H 6H  6D 9C 8H 7D 6S 4D 7C TD  3C KH 5D 8S 9S 2H 7D 4S 9D"  # ten hands
)
MISFITS = Path(__file__).with_name("misfits.js").read_text().rstrip(";\n")
FINGER = Path(__file__).with_name("finger.js").read_text().rstrip(";\n")

SEES = "(text) => document.body.innerText.toLowerCase().includes(text.toLowerCase())"
HAS = "(selector) => Boolean(document.querySelector(selector))"
OPEN = """(mode) => {
    const modes = document.querySelector("header select");
    modes.value = mode;
    modes.dispatchEvent(new Event("change"));
}"""
TAP = """(name) => {
    const within = document.querySelector("dialog[open]") ?? document;
    const button = [...within.querySelectorAll("button:not([aria-disabled=true])")].find(
        (each) => (each.getAttribute("aria-label") ?? each.textContent).trim() === name);
    button?.click();
    return Boolean(button);
}"""


class Tour:
    """Iterating gives a name whenever there is something to look at."""

    def __init__(self, box, evaluate):
        self.box, self._evaluate = box, evaluate
        self._last_tap = None

    def __iter__(self):
        self._evaluate(FINGER)
        in_play = (self._alone, self._company, self._tournament, self._lesson)
        for part in (*in_play, self._advisor, self._trainer, self._pages):
            yield from part()

    def _sees(self, text):
        until(lambda: self._evaluate(SEES, text), 60)

    def _has(self, selector):
        until(lambda: self._evaluate(HAS, selector), 60)

    def _tap(self, *names):
        for name in names:
            until(lambda name=name: self._evaluate(TAP, name), 60)
            self._last_tap = name

    def open_the_sheet_again(self):
        self._tap(self._last_tap)

    def _show(self, view):
        self._evaluate("(view) => { location.hash = view; }", view)

    def _open(self, mode):
        """On the page, and on the box too, whose shell gives the commands."""
        self.box.do("switch", to=mode)
        self._evaluate(OPEN, mode)

    def _alone(self):
        self._sees("Buy in to play")
        yield "buy-in"
        self._tap("$1,000", "Add $25", "Add $5")
        yield "bet"
        self.box.do("bet", player=1, amount=30)  # A visitor to that stop may have changed the form.
        self._sees("Insurance?")
        self.box.do("choose", action="insure").do("hint")
        self._has(".call.advice")
        yield "hint"
        for play in ["split"] + ["hit"] * 5 + ["stand"] + ["hit"] * 9:
            self.box.do("choose", action=play)
        self._has("[aria-current] .card:nth-child(11)")
        yield "eleven-cards"
        self.box.do("choose", action="stand")
        self._sees("You win $45")
        yield "result"

    def _company(self):
        box = self.box
        box.do("rename", player=1, to="Ann").do("set", values={"table.computers": 3})
        for player, name in enumerate(("Christabella", "Raj", "Zoë"), start=2):
            box.do("join", who=name).do("buy_in", player=player, amount=5000)
            box.do("bet", player=player, amount=25 * (player - 1) ** 2)
        self._sees("$225")
        yield "seven-betting"
        box.do("bet", player=1, amount=30)
        self._sees("Hint")
        yield "seven-shared"
        self._show("tv")
        self._has(".television")
        yield "television"
        self._show("players")
        self._tap("Say who you are")
        yield "who-are-you"
        self._tap("I am Ann")
        self._sees("Stop playing as Ann")
        self._show("table")
        self._sees("Your turn")
        yield "seven-seated"
        while any(each["do"] == "choose" for each in box["legal"]):
            box.do("choose", action="stand")
        self._sees("You lose $30")
        yield "seven-result"

    def _tournament(self):
        box, sides = self.box, {"21+3": 25, "lucky-ladies": 5}
        box.do("set", values={"table.side_bets": list(sides)}).do("tournament", rounds=1)
        self._sees("Ladies")
        yield "tournament"
        while not box["tournament"]["winners"]:
            legal = box["legal"]
            if bettor := next((it["player"] for it in legal if it["do"] == "bet"), None):
                box.do("bet", player=bettor, amount=111 * bettor, sides=sides)
            elif actions := [it["action"] for it in legal if it["do"] == "choose"]:
                box.do("choose", action="stand" if "stand" in actions else "decline")
            else:
                box.do("deal")
        self._has(".won")
        self._show("tv")
        self._has(".television .won")
        yield "winner-television"
        self._show("table")
        self._sees("Back to the banks")
        yield "winner"
        box.do("quit").do("set", values={"table.side_bets": []})

    def _lesson(self):
        self._open("lesson")
        self._sees("You play against the dealer")
        yield "lesson"

    def _advisor(self):
        box = self.box
        self._open("advisor")
        box.do("card", card="2 3 4 5 6 " * 3).when("edge")
        self._sees("Bet $")
        yield "advisor"
        box.do("my_hand").do("card", card="8 8 A")
        self._sees("No insurance")
        yield "advice"
        self._tap("Options")
        yield "advisor-options"
        self._tap("Close", "Fix ace, Dealer")
        yield "correct-a-card"
        self._tap("Close")
        box.do("set", values={"table.cut_card": 1}).do("choose", action="stand")
        box.do("my_hand").do("card", card="8 8 T")
        self._sees("Was the shoe shuffled?")
        self._has(".advised")
        yield "shuffle-question"
        self._tap("Answer")
        yield "shuffle-answers"
        self._tap("Close")
        box.do("new_shoe").do("set", values={"table.cut_card": 75})
        box.do("set", values={"advisor.seats": 7, "advisor.mine": [3]})
        box.do("card", card="T 9 7 5 2 A 4 6  T 9 4 T 3 7 4")
        box.do("choose", action="stand").do("choose", action="stand")
        self._has(".advised.double")
        yield "advisor-seven"
        for seats in (3, 5):
            mine = list(range(1, seats + 1))
            box.do("new_shoe").do("set", values={"advisor.seats": seats, "advisor.mine": mine})
            box.do("card", card="8 " * seats + "7 " + "8 " * seats)
            self._has(".advised.split")
            yield f"advisor-{seats}-mine"

    def _trainer(self):
        box = self.box
        self._open("trainer")
        self._sees("Index plays")
        yield "drills"
        box.do("start", drill="flash", pack="pairs")
        self._has(".split")
        yield "flash-card"
        while not box["correction"]:
            box.do("choose", action="surrender")
        self._has(".controls .chart")
        yield "correction"
        box.do("set", values={"trainer.pace": 3, "trainer.pairs": True, "trainer.cards": 100})
        box.do("start", drill="counting").do("next")
        self._has(".card + .card")
        yield "count-down"
        box.do("start", drill="true count").do("answer", number=99).do("next")
        self._sees("Next bet?")
        yield "number"
        box.do("start", drill="real table").do("card", card="5 T A")
        self._sees("Ask me")
        yield "real-table"
        box.do("start", drill="tags")
        self._sees("Learn these")
        yield "tags"
        box.do("start", drill="decks")
        self._has(".tray")
        yield "tray"
        box.do("start", drill="test").do("bet", player=box["student"], amount=77)
        self._sees("Shoe 1 of 2")
        yield "test"
        box.do("quit")
        self._sees("Not finished")
        yield "report"
        self._open("advisor")

    def _pages(self):
        views = {
            "chart": "double, else hit",
            "record": "Recent mistakes",
            "players": "Start afresh",
            "settings": "House edge 0.",
            "box": "hold #",
        }
        for view, text in views.items():
            self._show(view)
            self._sees(text)
            yield view
        self._show("planner")
        self._tap("Make the plan")
        self._sees("Use this plan")
        yield "planner"
