"""Small pictures, written so that they can be seen in the source."""

from bjbox.frame import GLYPHS


def read_pictures(names: str, sheet: str) -> dict[str, list[str]]:
    """Each named picture's rows of "#" and ".", from a sheet where they stand side by side."""
    rows = sheet.split()
    return {name: rows[place :: len(names)] for place, name in enumerate(names)}


CHARACTERS = read_pictures(
    GLYPHS,
    """
    ..#..  .....  .....  .###.  ..###  ..##.  #...#  ....#
    .###.  .#.#.  ..#..  .###.  .#...  .#..#  .#.#.  ....#
    #####  #####  .###.  #.#.#  ####.  .#...  #####  ..#.#
    #####  #####  #####  #####  .#...  ###..  ..#..  .#..#
    #####  #####  .###.  #.#.#  ####.  .#...  #####  #####
    ..#..  .###.  ..#..  ..#..  .#...  .#..#  ..#..  .#...
    .###.  ..#..  .....  .###.  ..###  #.##.  ..#..  ..#..
    .....  .....  .....  .....  .....  .....  .....  .....
    """,
)
"""The characters that a row may hold and that no display's own font has."""
