"""A real shoe and the round on the table, worked out from what has been entered.

There are two ways of entering a table, and each has all of its transitions in one file:
free_entry.py and every_seat.py. The rest of the game uses them through `RealRound` alone.
"""
