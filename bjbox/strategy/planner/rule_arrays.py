"""A game's rules as arrays."""

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.hand import PLAYS
from bjbox.strategy.planner.kinds import Kinds
from bjbox.strategy.planner.states import DealerStates, HandStates


class RuleArrays:
    def __init__(self, rules: Rules, kinds: Kinds) -> None:
        self.rules, self.kinds = rules, kinds
        self.hands = HandStates(rules, kinds.cards)
        self.dealer = DealerStates(rules, kinds.cards)
        self.second_cards = self.dealer.after_card[self.dealer.showing]
        """[upcard, card]: the dealer's state."""
        self.peeked_for = self.dealer.blackjack[self.second_cards] & rules.dealer_peeks
        """[upcard, hole card]"""
        self.peeks = self.peeked_for.any(axis=1)
        """[upcard]"""
        self.blackjack_card = self.peeked_for.argmax(axis=1)
        """[upcard]: the hole card that the dealer peeks for, if there is a peek."""
        self.early = np.array([rules.surrenders_early(rank) for rank in kinds.ranks])
        """[upcard]"""
        self.legal = np.zeros((len(kinds), len(self.hands), len(PLAYS)), bool)
        """[upcard, state, play]"""
        for state in np.flatnonzero(self.hands.choosing).tolist():
            legal = self.hands.spot(state, len(kinds) - 1).legal
            self.legal[:, state] = [play in legal for play in PLAYS]
        surrenders = np.array([not rules.why_not_surrender(rank, 2, None) for rank in kinds.ranks])
        self.legal[:, :, PLAYS.index(Action.SURRENDER)] &= surrenders[:, None]
