"""The LCD face: turns keys into the game's commands, and the game's status into rows of text.

It is one face among several, and knows no more of the game than a browser does. A screen says what
it offers, by role: "hit" sends `Choose(HIT)`. The keymap gives each role a key, and the legends are
made from the same keys. The status decides which screen is home. A screen holds only what the game
has no use for, such as half-typed digits or the open page of a menu.
"""
