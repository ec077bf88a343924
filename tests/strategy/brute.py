"""A plain brute force that shares nothing with the solver: the real engine plays every order."""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round
from bjbox.blackjack.cards import full_shoe, is_blackjack, name_of, without
from bjbox.blackjack.payouts import nets

BET = 100


class RanDry(Exception):
    pass


class Nobody(dict):
    """An empty dictionary that has a hash, so that a round can be a key of the cache."""

    def __hash__(self):
        return 0


class Brute:
    """`unseen` includes the hole card. With `refills`, an empty shoe deals from endless decks."""

    def __init__(self, rules, refills=False):
        self.rules, self.refills = rules, refills
        self.value = cache(self.value)

    def deal(self, shoe):
        """Each card that may come, its chance, and the shoe after it."""
        if not sum(shoe):
            if not self.refills:
                raise RanDry
            return [(card, p, shoe) for card, p, _ in self.deal(full_shoe(1))]
        cards = [(name_of(rank), many) for rank, many in enumerate(shoe, 1) if many]
        return [(card, many / sum(shoe), without(shoe, [card])) for card, many in cards]

    def decision(self, hand, upcard, unseen):
        round = self.facing(self.rules, hand, upcard)
        early = Action.SURRENDER in round.legal and self.rules.surrenders_early(round.upcard)
        if early and self.rules.dealer_peeks:
            round = replace(round, hole="down")
        return {play: self.after(round, play, unseen) for play in round.legal}

    def round(self, shoe):
        won = 0
        for first, p, after_first in self.deal(shoe):
            for upcard, q, after_upcard in self.deal(after_first):
                for second, r, unseen in self.deal(after_upcard):
                    round = self.facing(self.rules, sorted((first, second)), upcard)
                    round = round.hole_dealt() if self.rules.dealer_peeks else round
                    won += p * q * r * self.follow(round, unseen)
        return won

    def facing(self, rules, hand, upcard):
        round = Round.facing(rules, tuple(hand), upcard)
        hands = (replace(round.hands[0], bet=BET),)
        return replace(round, hands=hands, purses=Nobody(), second_seats=Nobody())

    def holes(self, upcard, unseen):
        return [hole for hole in self.deal(unseen) if not is_blackjack((upcard, hole[0]))]

    def plays_on(self, upcard, unseen):
        return sum(p for _, p, _ in self.holes(upcard, unseen)) if self.rules.dealer_peeks else 1

    def next_cards(self, round, unseen):
        """After a peek: each hole card that it allows, and then each card from the rest."""
        if round.hole == "none":
            return self.deal(unseen)
        upcard, chances = round.dealer[0], Counter()
        for hole, p, rest in self.holes(upcard, unseen):
            p /= self.plays_on(upcard, unseen)
            if round.need is Need.HOLE_TURNED:
                chances[hole, rest] += p
                continue
            for card, q, _ in self.deal(rest):
                chances[card, without(unseen, [card]) if sum(rest) else unseen] += p * q
        return [(card, p, left) for (card, left), p in chances.items()]

    def after(self, round, play, unseen):
        dealt = unseen if play is Action.SPLIT and len(round.hands) == 1 else None
        return self.follow(round.choose(play), unseen, dealt)

    def follow(self, round, unseen, at_split=None):
        # Only the first card's place in a hand matters, and sorting lets the cache do its work.
        hands = [replace(h, cards=(h.cards[0], *sorted(h.cards[1:]))) for h in round.hands]
        dealer = (round.dealer[0], *sorted(round.dealer[1:]))
        return self.value(replace(round, hands=tuple(hands), dealer=dealer), unseen, at_split)

    def value(self, round, unseen, at_split):
        if round.need is Need.NOTHING:
            return nets(round)[0] / BET
        if round.need is Need.PEEK:
            return self.peek(round, unseen, at_split)
        if round.need is not Need.PLAY:
            return sum(
                p * self.follow(round.dealt(card), left, at_split)
                for card, p, left in self.next_cards(round, unseen)
            )
        if not at_split:
            return max(self.after(round, play, unseen) for play in round.legal)
        return self.follow(round.choose(self.as_unsplit(round, at_split)), unseen, at_split)

    def peek(self, round, unseen, at_split):
        upcard = round.dealer[0]
        plays_on = self.plays_on(upcard, unseen)
        beaten = round.peeked(True).dealt("T" if upcard == "A" else "A")
        assert beaten.need is Need.NOTHING
        won = (1 - plays_on) * nets(beaten)[0] / BET
        return won + (plays_on and plays_on * self.follow(round.peeked(False), unseen, at_split))

    def as_unsplit(self, round, at_split):
        """Always resplit; otherwise make the play that these cards would if dealt on their own."""
        if Action.SPLIT in round.legal:
            return Action.SPLIT
        pair, *drawn = round.hand.cards
        shoe = tuple(many + (name_of(rank) == pair) for rank, many in enumerate(at_split, 1))
        later = self.rules.double_after_hit and self.rules.double_after_split
        rules = replace(self.rules, double_after_hit=later)
        alone, unseen = self.facing(rules, round.hand.cards, round.dealer[0]), without(shoe, drawn)
        return max(round.legal, key=lambda play: float(f"{self.after(alone, play, unseen):.10f}"))
