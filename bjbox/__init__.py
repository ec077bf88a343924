"""A blackjack box: it deals, advises on real cards, and trains strategy and counting."""
