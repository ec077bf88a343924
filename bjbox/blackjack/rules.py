"""The house rules: everything that changes what a hand is worth.

A rule is declared here once, with its choices, its label and help, and its wording on a placard.
What it allows is a method here too, which the round and the solver both ask.
"""

from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from msgspec import Struct

from bjbox.blackjack.cards import ACE, TEN, Rank, Total
from bjbox.blackjack.placard import Placard, phrases, yes_or_no
from bjbox.errors import Refused
from bjbox.reasons import Why
from bjbox.schema import about, settings_of


class Rules(Struct, frozen=True, kw_only=True):
    decks: Annotated[
        Literal[1, 2, 3, 4, 5, 6, 7, 8],
        about("Decks", "Decks in the shoe"),
        Placard("{} decks", {1: "1 deck"}),
    ] = 6
    hit_soft_17: Annotated[
        bool,
        about("Hit soft 17", "The dealer hits soft 17"),
        yes_or_no("dealer hits soft 17", "dealer stands on soft 17"),
    ] = False
    double: Annotated[
        Literal["any", "9-11", "10-11", "none"],
        about("Double on", "Double on any total, on these hard totals, or never"),
        Placard("double {}", {"any": "double any two cards", "none": "no doubling"}),
    ] = "any"
    double_after_split: Annotated[
        bool,
        about("Double after a split", "A split hand may double", short="Dbl on split"),
        yes_or_no(
            "double after split",
            "no double after split",
            unless=lambda rules: rules.double == "none" or rules.max_hands == 1,
        ),
    ] = True
    max_hands: Annotated[
        Literal[1, 2, 3, 4],
        about(
            "Split to",
            "Hands a seat may split to; 1 means no splitting",
            shown="{} hands",
            special={1: "1 hand"},
        ),
        Placard("split to {} hands", {1: "no splitting"}),
    ] = 4
    resplit_aces: Annotated[
        bool,
        about("Resplit aces", "Split aces may be split again"),
        yes_or_no("resplit aces", "aces split once", unless=lambda rules: rules.max_hands < 3),
    ] = False
    surrender: Annotated[
        bool,
        about("Surrender", "Late surrender, which saves nothing against a blackjack"),
        yes_or_no(
            "late surrender",
            "no surrender",
            # "Late surrender" adds nothing if early surrender covers every upcard, and
            # "no surrender" would be untrue if it covers any.
            unless=lambda rules: rules.surrenders_early(ACE if rules.surrender else TEN),
        ),
    ] = False
    blackjack_pays: Annotated[
        Literal["3:2", "6:5", "1:1", "2:1", "7:5"],
        about("Blackjack pays", "What a natural pays", short="Blackjack"),
        Placard("blackjack pays {}"),
    ] = "3:2"
    dealer_peeks: Annotated[
        bool,
        about("Dealer peeks", "The dealer checks for blackjack first; otherwise no hole card"),
        yes_or_no("dealer peeks", "no hole card"),
    ] = True
    original_bets_only: Annotated[
        bool,
        about(
            "Blackjack takes one bet",
            "With no hole card, a blackjack takes only a seat's first bet",
            short="BJ takes one",
        ),
        yes_or_no("original bets only", unless=lambda rules: rules.dealer_peeks),
    ] = False
    early_surrender: Annotated[
        Literal["no", "ten", "any"],
        about(
            "Early surrender",
            'Surrender saves half even against a blackjack; "ten": not an ace',
            short="Early surr.",
        ),
        Placard(special={"ten": "early surrender except against an ace", "any": "early surrender"}),
    ] = "no"
    hit_split_aces: Annotated[
        bool,
        about(
            "Hit split aces",
            "Split aces may draw, and double where other split hands may",
            short="Hit split As",
        ),
        yes_or_no("hit split aces", unless=lambda rules: rules.max_hands == 1),
    ] = False
    double_after_hit: Annotated[
        bool,
        about(
            "Double after a hit", "A hand may double on any number of cards", short="Dbl 3+ cards"
        ),
        yes_or_no("double after a hit", unless=lambda rules: rules.double == "none"),
    ] = False
    charlie: Annotated[
        Literal[0, 5, 6, 7],
        about(
            "Charlie",
            "So many cards win if not bust; 0 means never",
            shown="{} cards",
            special={0: "no"},
        ),
        Placard("{}-card Charlie", {0: ""}),
    ] = 0
    dealer_wins_ties: Annotated[
        bool,
        about("Ties lose", "The dealer wins ties, naturals included"),
        yes_or_no("dealer wins ties"),
    ] = False
    insurance: Annotated[
        bool,
        about("Insurance", "Insurance and even money are offered under an ace"),
        yes_or_no("", "no insurance"),
    ] = True

    def __post_init__(self) -> None:
        for name, choices in _choices():
            value = getattr(self, name)
            if value not in choices or type(value) is not type(choices[0]):
                raise Refused(f"{name} cannot be {value!r}; use {', '.join(map(repr, choices))}")

    def in_words(self) -> list[str]:
        """A phrase for each rule that is worth saying: "6 decks", "late surrender"..."""
        return phrases(self)

    # What a player may do. `split_from` is the rank of the pair that a hand came from, if any.

    def why_not_hit(self, split_from: Rank | None) -> Why | None:
        return Why.ACES_GET_ONE_CARD if split_from == ACE and not self.hit_split_aces else None

    def why_not_double(self, total: Total, cards: int, split_from: Rank | None) -> Why | None:
        if self.double == "none":
            return Why.NO_DOUBLING
        if reason := self.why_not_hit(split_from):
            return reason
        if cards > 2 and not self.double_after_hit:
            return Why.NOT_AFTER_A_HIT
        if split_from and not self.double_after_split:
            return Why.NOT_AFTER_A_SPLIT
        lowest = 9 if self.double == "9-11" else 10
        if self.double != "any" and (total.soft or not lowest <= total.points <= 11):
            return Why.HARD_TOTALS_ONLY
        return None

    def why_not_split(self, pair: Rank, hands: int) -> Why | None:
        """`hands` is the number that the seat holds already."""
        if hands < self.most_hands(pair):
            return None
        if self.max_hands == 1:
            return Why.NO_SPLITTING
        once = pair == ACE and not self.resplit_aces
        return Why.ACES_SPLIT_ONCE if once else Why.TOO_MANY_HANDS

    def why_not_surrender(self, upcard: Rank, cards: int, split_from: Rank | None) -> Why | None:
        if not (self.surrender or self.surrenders_early(upcard)):
            return Why.NO_SURRENDER if self.early_surrender == "no" else Why.NOT_AGAINST_AN_ACE
        if cards > 2:
            return Why.NOT_AFTER_A_HIT
        return Why.NOT_AFTER_A_SPLIT if split_from else None

    def doubles_after_hit(self, split_from: Rank | None) -> bool:
        """Whether such a hand could double on three cards, if it had the right total."""
        return not self.why_not_double(Total(11, soft=False), 3, split_from)

    def most_hands(self, pair: Rank) -> int:
        return min(self.max_hands, 2) if pair == ACE and not self.resplit_aces else self.max_hands

    # How hands end, and what they pay.

    def dealer_hits(self, total: Total) -> bool:
        return total.points < 17 or (self.hit_soft_17 and total == (17, True))

    def is_charlie(self, cards: int) -> bool:
        """Whether a hand of this many cards that has not bust beats everything but a blackjack."""
        return 0 < self.charlie <= cards

    def surrenders_early(self, upcard: Rank) -> bool:
        """Whether a surrender against this upcard saves half the bet from a blackjack too."""
        return self.early_surrender == "any" or (self.early_surrender == "ten" and upcard != ACE)

    @property
    def blackjack_takes_one_bet(self) -> bool:
        """Whether doubles and splits are safe from the dealer's blackjack."""
        return self.dealer_peeks or self.original_bets_only

    @property
    def payout(self) -> Fraction:
        """What a natural wins for each unit bet."""
        return Fraction(self.blackjack_pays.replace(":", "/"))

    @property
    def has_even_money(self) -> bool:
        """Whether an insured natural wins exactly its bet, whatever the dealer has."""
        return self.blackjack_pays == "3:2" and not self.dealer_wins_ties


@cache
def _choices() -> list[tuple[str, tuple[object, ...]]]:
    """Each rule's allowed values. They are cached, since every stored round is checked by them."""
    return [(name, rule.options) for name, rule in settings_of(Rules).items()]
