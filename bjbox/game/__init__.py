"""What the box knows and does: players, settings and activities.

An activity is Play, Quick game, the real table that the advisor follows, or one player's drill.
They all go on at once, each with its own position and its own clock. A mode is only what a face is
looking at.

How it works. `Game` (in state/) is one immutable value that holds all that is worth saving.
`Engine.send(actor, command)` is the one way in, for the keypad, a browser, a script and a computer
player alike. Each activity has a table of its commands (see `Rule` in context.py) that says who
may send each one, when it is legal, and what it does. `GameView.status(actor, activity)` is the one
way out, and its list of legal commands is made from the same table.

What always holds:

- A command either raises and changes nothing, or takes effect whole. `Refused` gives one of the
  reasons in reasons.py. `Pending` means that it must be sent again later.
- There is no key, row, column or file here. Randomness, the time and the solver's answers are
  given to the engine from outside.
- The solver's answers are never part of the game. Each is found by its question, so none is stale.
- A bank changes only when a round is paid, a player buys in, or New game is made or undone.
- The status is built up from what may be seen. The hole card and the order of the shoe are never
  copied into it, and a count is copied only where nobody will be asked for it.
"""
