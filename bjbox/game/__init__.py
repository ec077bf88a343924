"""What the box knows and does: players, Play, Quick game, the advisor and the drills.

How it works. `Game` (in state/) is one immutable value that holds all that is worth saving. Nothing
changes it but a command (commands.py). `Engine.send` gives the command to the mode that it is for,
which returns an `Outcome`: the next game, the entries for the log, and the steps on the way there.
The keypad, a browser, a script and a computer player all send the same commands. `Engine.status`
says what a player at the table may see, and which commands are legal now.

What always holds:

- A command either raises and changes nothing, or takes effect whole. `Refused` has a reason that
  fits an LCD row. `Pending` means that the solver has yet to answer: send the command again then.
- There is no key, row, column, clock or file here. Randomness, the solver's answers and the seconds
  that a question has been on show come in through the `Context`.
- The solver's answers are never part of the game. Each is found by its question, so none is stale.
- A bank changes only when a round is paid, a player buys in, or New game is made or undone.
- The status is built up from what may be seen. The hole card and the order of the shoe are never
  copied into it, and a count is copied only where nobody will be asked for it.
"""
