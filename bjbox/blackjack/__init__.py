"""The rules of the game. Pure: no clock, file or randomness."""

from bjbox.blackjack.hand import Action, Hand
from bjbox.blackjack.round import Need, Round
from bjbox.blackjack.rules import Rules
from bjbox.blackjack.shoe import Shoe
from bjbox.blackjack.table import Table

__all__ = ["Action", "Hand", "Need", "Round", "Rules", "Shoe", "Table"]
