"""The lesson's hands and its words. The sentences are short, for a child and for a 16x2 LCD."""

from typing import NamedTuple

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.money import DOLLAR, dollars

BET = 10 * DOLLAR


class Example(NamedTuple):
    title: str
    before: str
    """Said before the deal."""
    mine: str = ""
    """The player's cards in the order dealt, and then the dealer's. The last example has none."""
    dealers: str = ""
    plays: tuple[tuple[Action, str], ...] = ()
    """Each choice, and what is said before it."""
    after: str = ""
    possible: bool = True
    """False if the rules do not allow what it teaches."""


def examples(rules: Rules) -> tuple[Example, ...]:
    """Always as many, and in the same order, so that a change of rules cannot lose the place."""
    hidden = "One card is still hidden." if rules.dealer_peeks else "They get more after your turn."
    soft_17 = " Here the dealer also hits a 17 with an ace as 11." * rules.hit_soft_17
    tie = "The dealer wins a tie." if rules.dealer_wins_ties else "In a tie, your bet is safe."
    charlie = f" {rules.charlie} cards without a bust win too." * bool(rules.charlie)
    insurance = " If you are offered insurance, say no." * rules.insurance
    return (
        Example(
            "The aim",
            "You play against the dealer. The nearer to 21 wins. But do not go over 21! "
            "A card counts its number. J, Q and K count 10. You bet $10 on each hand.",
            "KS 9H",
            "7D QC",
            ((Action.STAND, f"K and 9 make 19. The dealer has a 7. {hidden} 19 is near 21. "
              "So stand, and take no card."),),
            "Your 19 beats their 17. You win $10!",
        ),
        Example(
            "Hit",
            "A hit takes one more card. Over 21 is a bust. A bust loses. "
            "An ace counts 11, or 1 if 11 is too much.",
            "AC 5D 7H 7S",
            "JS 8D",
            (
                (Action.HIT, "Ace and 5 make a soft 16. Soft means no card can bust it. So hit."),
                (Action.HIT, "Now the ace counts 1. You have 13. The dealer's J is strong. "
                 "Hit again."),
                (Action.STAND, "You have 20. Stand!"),
            ),
            "Your 20 beats 18. You win $10!",
        ),
        Example(
            "The dealer's rule",
            f"The dealer has no choice. Up to 16 they must hit. On 17 or more they stand.{soft_17}",
            "TH 3C",
            "6S KD 9C",
            ((Action.STAND, "You have 13. The dealer's 6 often busts. Stand, and see."),),
            "The dealer had to hit 16, and bust. You win with only 13!",
        ),
        Example(
            "Blackjack",
            "An ace and a 10, J, Q or K make 21 at once. That is a blackjack.",
            "AS QH",
            "9D 8C",
            after=f"Blackjack! Here it wins {dollars(int(BET * rules.payout))}.",
        ),
        Example(
            "Double",
            "Got a good start? You may double your bet. Then you get just one more card.",
            "6D 5S 9S",
            "5H JC 4D",
            ((Action.DOUBLE, "You have 11. No card can bust you. Double!"),),
            "Your 20 beats 19. You doubled, so you win $20!",
            possible=rules.double != "none",
        ),
        Example(
            "Split",
            "A pair can be split in two. Each hand has its own bet.",
            "8S 8D QD KH",
            "7C JH",
            (
                (Action.SPLIT, "Two 8s make 16. That is poor. Split them."),
                (Action.STAND, "Your first hand has 18. Stand."),
                (Action.STAND, "Your second hand has 18 too. Stand."),
            ),
            "Both hands beat 17. You win $20!",
            possible=rules.max_hands > 1,
        ),
        Example(
            "Well done!",
            f"Now you can play. You will not always win! {tie}{charlie}{insurance} "
            "Not sure? Ask for a hint.",
        ),
    )  # fmt: skip
