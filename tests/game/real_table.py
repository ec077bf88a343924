"""The advisor with no screen, given its commands in a few words."""

from bjbox.blackjack import Action
from bjbox.game import commands
from tests.game.playing import Playing

WORDS = {action.value: commands.Choose(action) for action in Action} | {
    "undo": commands.Undo(),
    "new": commands.NewShoe(),
    "yes": commands.Shuffled(),
    "no": commands.NotShuffled(),
    "park": commands.Park(),
    "me": commands.MyHand(),
    "upcard": commands.Upcard(),
    "retype": commands.Retype(),
    "mine": commands.WereMine(),
    "out": commands.EmptySeat(),
    "down": commands.FaceDown(),
    "up": commands.TurnUp(),
    "dealer": commands.DealersTurn(),
    "end": commands.EndRound(),
}
DEAL = "T957 7T6 "
"""T,7 and 9,T and 5,6 against a 7."""


class RealTable(Playing):
    def __init__(self, words="", seats=3, mine=(2,), **settings):
        settings = {"advisor_seats": seats, "advisor_mine": mine} | settings
        super().__init__(mode="advisor", advisor_ramp=(1, 2, 4), **settings)
        self.enter(words)

    def enter(self, words):
        """Any word that is not a command is a run of cards."""
        for word in words.split():
            self.send(WORDS.get(word) or commands.Card(" ".join(word)))
        return self

    def id(self, back):
        """Of what was entered this far back. The last is 1."""
        return self.shown.keyed[-back].id

    @property
    def shown(self):
        return self.status.advisor

    @property
    def felt(self):
        """As "T7 9T 56 v 7 >1", with a ? for each card that is face down."""
        status = self.status
        hands = ["".join(hand.cards) + "?" * hand.face_down or "_" for hand in status.hands]
        dealer = ["v", "".join(status.dealer.cards) or "_"] if status.dealer else []
        return " ".join([*hands, *dealer, f">{status.advisor.next}"])

    @property
    def view(self):
        """All that a repair must put right."""
        status = self.status
        keys = [(each.card, each.place, each.key) for each in status.advisor.keyed]
        return self.felt, status.unseen, status.values, status.legal, status.advisor.net, keys
