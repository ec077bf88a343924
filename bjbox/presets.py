"""Tables that many people know, each a whole set of rules."""

from typing import Literal, NamedTuple

from msgspec.structs import asdict

from bjbox.blackjack import Rules

PresetName = Literal["casino", "classic", "vegas", "double-deck", "european", "kitchen"]


class Preset(NamedTuple):
    title: str
    detail: str
    """Fits a row of the LCD."""
    rules: Rules
    cut_card: int = 75
    credit: int = 0

    @property
    def values(self) -> dict[str, bool | int | float | str]:
        """Its settings, by dotted name. Every rule is here, so none is left from another preset."""
        rules = {f"rules.{name}": value for name, value in asdict(self.rules).items()}
        return rules | {"table.cut_card": self.cut_card, "table.credit": self.credit}


PRESETS: dict[str, Preset] = {
    "casino": Preset("Casino", "6 decks, cash", Rules()),
    # 82% of one deck is out as soon as fewer than ten cards remain.
    "classic": Preset("Classic", "1 deck, credit", Rules(decks=1), cut_card=82, credit=25_000),
    "vegas": Preset(
        "Las Vegas", "6 decks H17 surr", Rules(hit_soft_17=True, resplit_aces=True, surrender=True)
    ),
    "double-deck": Preset(
        "Two-deck", "2 decks, H17", Rules(decks=2, hit_soft_17=True), cut_card=65
    ),
    "european": Preset(
        "European",
        "No hole card",
        Rules(dealer_peeks=False, early_surrender="ten", double="9-11", max_hands=3),
    ),
    "kitchen": Preset(
        "Kitchen",
        "5-card Charlie",
        Rules(decks=1, blackjack_pays="2:1", charlie=5, double_after_hit=True, hit_split_aces=True),
        cut_card=65,
    ),
}
