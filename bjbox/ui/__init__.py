"""The LCD face: turns keys into the game's commands, and the game into rows of text.

A screen says what it offers, by role: "hit" sends `Choose(HIT)`. The keymap gives each role a key,
and the legends are made from the same keys. The game decides which screen is home. A screen holds
only what the game has no use for, such as half-typed digits or the open page of a menu.
"""
