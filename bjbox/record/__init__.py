"""The record of rounds played and answers given, and the totals that follow from it. Pure."""
