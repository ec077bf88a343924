"""Published basic strategy and house edges.

The charts are the Wizard of Odds and BlackjackInfo ones as github.com/hhoppe/blackjack gives
them, with Steve Jacobs' pairs for the single deck. The edges are from the Wizard of Odds
calculator, as quoted there: composition-dependent play, shuffled every round.
"""

from bjbox.blackjack import Rules

# A line is its section, the rows that share it, and the cells for 2 to 9, T and A.
CHARTS = {
    Rules(): """
        hard  5,6,7,8        H  H  H  H  H  H  H  H  H  H
        hard  9              H  Dh Dh Dh Dh H  H  H  H  H
        hard  10             Dh Dh Dh Dh Dh Dh Dh Dh H  H
        hard  11             Dh Dh Dh Dh Dh Dh Dh Dh Dh H
        hard  12             H  H  S  S  S  H  H  H  H  H
        hard  13,14,15,16    S  S  S  S  S  H  H  H  H  H
        hard  17,18,19,20,21 S  S  S  S  S  S  S  S  S  S
        soft  13,14          H  H  H  Dh Dh H  H  H  H  H
        soft  15,16          H  H  Dh Dh Dh H  H  H  H  H
        soft  17             H  Dh Dh Dh Dh H  H  H  H  H
        soft  18             S  Ds Ds Ds Ds S  S  H  H  H
        soft  19,20,21       S  S  S  S  S  S  S  S  S  S
        pairs 2,3            P  P  P  P  P  P  H  H  H  H
        pairs 4              H  H  H  P  P  H  H  H  H  H
        pairs 5              Dh Dh Dh Dh Dh Dh Dh Dh H  H
        pairs 6              P  P  P  P  P  H  H  H  H  H
        pairs 7              P  P  P  P  P  P  H  H  H  H
        pairs 8              P  P  P  P  P  P  P  P  P  P
        pairs 9              P  P  P  P  P  S  P  P  S  S
        pairs T              S  S  S  S  S  S  S  S  S  S
        pairs A              P  P  P  P  P  P  P  P  P  P
    """,
    Rules(hit_soft_17=True, surrender=True): """
        hard  5,6,7,8        H  H  H  H  H  H  H  H  H  H
        hard  9              H  Dh Dh Dh Dh H  H  H  H  H
        hard  10             Dh Dh Dh Dh Dh Dh Dh Dh H  H
        hard  11             Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh
        hard  12             H  H  S  S  S  H  H  H  H  H
        hard  13,14          S  S  S  S  S  H  H  H  H  H
        hard  15             S  S  S  S  S  H  H  H  Rh Rh
        hard  16             S  S  S  S  S  H  H  Rh Rh Rh
        hard  17             S  S  S  S  S  S  S  S  S  Rs
        hard  18,19,20,21    S  S  S  S  S  S  S  S  S  S
        soft  13,14          H  H  H  Dh Dh H  H  H  H  H
        soft  15,16          H  H  Dh Dh Dh H  H  H  H  H
        soft  17             H  Dh Dh Dh Dh H  H  H  H  H
        soft  18             Ds Ds Ds Ds Ds S  S  H  H  H
        soft  19             S  S  S  S  Ds S  S  S  S  S
        soft  20,21          S  S  S  S  S  S  S  S  S  S
        pairs 2,3            P  P  P  P  P  P  H  H  H  H
        pairs 4              H  H  H  P  P  H  H  H  H  H
        pairs 5              Dh Dh Dh Dh Dh Dh Dh Dh H  H
        pairs 6              P  P  P  P  P  H  H  H  H  H
        pairs 7              P  P  P  P  P  P  H  H  H  H
        pairs 8              P  P  P  P  P  P  P  P  P  Rp
        pairs 9              P  P  P  P  P  S  P  P  S  S
        pairs T              S  S  S  S  S  S  S  S  S  S
        pairs A              P  P  P  P  P  P  P  P  P  P
    """,
    Rules(decks=1, double_after_split=False): """
        hard  5,6,7          H  H  H  H  H  H  H  H  H  H
        hard  8              H  H  H  Dh Dh H  H  H  H  H
        hard  9              Dh Dh Dh Dh Dh H  H  H  H  H
        hard  10             Dh Dh Dh Dh Dh Dh Dh Dh H  H
        hard  11             Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh
        hard  12             H  H  S  S  S  H  H  H  H  H
        hard  13,14,15,16    S  S  S  S  S  H  H  H  H  H
        hard  17,18,19,20,21 S  S  S  S  S  S  S  S  S  S
        soft  13,14,15,16    H  H  Dh Dh Dh H  H  H  H  H
        soft  17             Dh Dh Dh Dh Dh H  H  H  H  H
        soft  18             S  Ds Ds Ds Ds S  S  H  H  S
        soft  19             S  S  S  S  Ds S  S  S  S  S
        soft  20,21          S  S  S  S  S  S  S  S  S  S
        pairs 2              H  P  P  P  P  P  H  H  H  H
        pairs 3              H  H  P  P  P  P  H  H  H  H
        pairs 4              H  H  H  Dh Dh H  H  H  H  H
        pairs 5              Dh Dh Dh Dh Dh Dh Dh Dh H  H
        pairs 6              P  P  P  P  P  H  H  H  H  H
        pairs 7              P  P  P  P  P  P  H  H  S  H
        pairs 8              P  P  P  P  P  P  P  P  P  P
        pairs 9              P  P  P  P  P  S  P  P  S  S
        pairs T              S  S  S  S  S  S  S  S  S  S
        pairs A              P  P  P  P  P  P  P  P  P  P
    """,
}

HOUSE_EDGES = {
    Rules(resplit_aces=True, surrender=True): 0.26197,
    Rules(hit_soft_17=True): 0.61563,
    Rules(decks=1, hit_soft_17=True, surrender=True): -0.03,
    Rules(decks=2, hit_soft_17=True, surrender=True): 0.314,
    Rules(decks=4, hit_soft_17=True, surrender=True): 0.475,
    Rules(hit_soft_17=True, surrender=True): 0.527,
    Rules(decks=8, hit_soft_17=True, surrender=True): 0.553,
    Rules(decks=1, surrender=True): -0.205,
    Rules(decks=8, surrender=True): 0.355,
    Rules(decks=1, hit_soft_17=True, double_after_split=False, surrender=True): 0.114,
    Rules(decks=8, hit_soft_17=True, double_after_split=False, surrender=True): 0.698,
    Rules(decks=1, hit_soft_17=True, double="10-11", surrender=True): 0.272,
    Rules(decks=8, hit_soft_17=True, double="10-11", surrender=True): 0.75,
    Rules(decks=1, hit_soft_17=True, max_hands=2, surrender=True): -0.001,
    Rules(decks=8, hit_soft_17=True, max_hands=2, surrender=True): 0.608,
    Rules(decks=1, hit_soft_17=True, resplit_aces=True, surrender=True): -0.062,
    Rules(decks=8, hit_soft_17=True, resplit_aces=True, surrender=True): 0.484,
    Rules(decks=1, hit_soft_17=True): 0.008,
    Rules(decks=8, hit_soft_17=True): 0.645,
    Rules(decks=1, hit_soft_17=True, surrender=True, blackjack_pays="6:5"): 1.365,
    Rules(decks=8, hit_soft_17=True, surrender=True, blackjack_pays="6:5"): 1.911,
}
