"""Draws a frame in 128 by 64 pixels: the cards and the headline above, the rows of text below."""

from collections.abc import Sequence
from functools import cache

from luma.core.legacy.font import LCD_FONT
from PIL import Image, ImageDraw

from bjbox.frame import BAR, Frame, Picture, wrap_address
from bjbox.hardware.glyphs import CHARACTERS, read_pictures

WIDTH, HEIGHT = 128, 64
CELL_WIDTH, CELL_HEIGHT = 6, 8
COLUMNS = 20
MARGIN = (WIDTH - COLUMNS * CELL_WIDTH) // 2
LIT, DARK = 255, 0

SMALL_CARD, LARGE_CARD = (13, 17), (20, 29)
LEAST_STEP = 9
"""Cards that overlap still show this much of their width, which holds the rank and the suit."""
BETWEEN_HANDS = 10
TRAY_WIDTH = 56

PIPS = read_pictures(
    "SHDCT",
    """
    ...#...  .##.##.  ...#...  ..###..  #..##..
    ..###..  #######  ..###..  ..###..  #.#..#.
    .#####.  #######  .#####.  ##.#.##  #.#..#.
    #######  #######  #######  #######  #.#..#.
    #######  .#####.  .#####.  ##.#.##  #.#..#.
    ...#...  ..###..  ..###..  ...#...  #.#..#.
    ..###..  ...#...  ...#...  ..###..  #..##..
    """,
)
"""The suits, and a 10 that is no wider than they are."""


def draw(frame: Frame) -> Image.Image:
    image = Image.new("1", (WIDTH, HEIGHT))
    picture = frame.picture or Picture()
    if picture.qr:
        _pairing(image, picture.qr, frame.lcd)
    elif picture.headline or picture.hand or picture.dealer or picture.tray:
        rows = [row for row in frame.lcd if row.strip(" " + "".join(BAR) * bool(picture.tray))]
        top = HEIGHT - CELL_HEIGHT * len(rows) + 1  # A cell's last line of pixels is blank.
        for place, row in enumerate(rows):
            _write(image, row, MARGIN, top + place * CELL_HEIGHT)
        if picture.tray:
            _tray(image, *picture.tray, height=top - 2)
        else:
            _table(image, picture, height=top - 1)
    else:
        for place, row in enumerate(frame.lcd):
            _write(image, row, MARGIN, place * 2 * CELL_HEIGHT + 1, tall=2)
    return image


def _table(image: Image.Image, picture: Picture, height: int) -> None:
    has_cards = bool(picture.hand or picture.dealer)
    top = 0
    if picture.headline:
        top = _headline(image, picture.headline, height - SMALL_CARD[1] if has_cards else height)
    if has_cards:
        _cards(image, picture.hand, picture.dealer, top, height - top)


def _tray(image: Image.Image, cards: int, decks: int, height: int) -> None:
    """From the front. Its walls are as high as a whole shoe, and the stack is a little uneven."""
    pen, floor = ImageDraw.Draw(image), height - 1
    left, right = (WIDTH - TRAY_WIDTH) // 2, (WIDTH + TRAY_WIDTH) // 2
    pen.line([(left, 0), (left, floor), (right, floor), (right, 0)], LIT)
    for layer in range(round((floor - 1) * cards / (52 * decks))):
        y, shift = floor - 2 - layer, layer * layer % 3
        pen.line((left + 3 + shift, y, right - 5 + shift, y), LIT)
        if layer % 2:  # The shadows between the cards.
            pen.line((left + 6 + 2 * shift, y, right - 14 + 2 * shift, y), DARK)


def _headline(image: Image.Image, text: str, height: int) -> int:
    """In the largest type that fits, up to treble size. Returns the height that it took."""
    tall = max(1, min(3, (height - 1) // 7))
    wide = max(1, min(tall, (WIDTH + 2) // (CELL_WIDTH * len(text))))
    tall = min(tall, wide + 1)
    left = max(0, (WIDTH - wide * (CELL_WIDTH * len(text) - 1)) // 2)
    _write(image, text, left, (height - 1 - 7 * tall) // 2, wide, tall)
    return height


def _cards(
    image: Image.Image, hand: Sequence[str], dealer: Sequence[str], top: int, height: int
) -> None:
    """The hand on the left and the dealer's on the right, as on the digits."""
    room = WIDTH - BETWEEN_HANDS * bool(hand and dealer)
    count = len(hand) + len(dealer)
    fits_large = height >= LARGE_CARD[1] and count * (LARGE_CARD[0] + 1) <= room
    size = LARGE_CARD if fits_large else SMALL_CARD
    # The last card of each hand shows its whole width.
    last_cards = bool(hand) + bool(dealer)
    spare = room - last_cards * size[0]
    step = max(LEAST_STEP, min(size[0] + 1, spare // max(1, count - last_cards)))
    while (len(hand) + len(dealer) - last_cards) * step > spare:
        hand, dealer = (hand[1:], dealer) if len(hand) > len(dealer) else (hand, dealer[1:])
    widths = [size[0] + step * (len(cards) - 1) if cards else 0 for cards in (hand, dealer)]
    gap = min(2 * BETWEEN_HANDS, WIDTH - sum(widths)) if hand and dealer else 0
    left, top = (WIDTH - sum(widths) - gap) // 2, top + (height - size[1]) // 2
    for cards, start in ((hand, left), (dealer, left + widths[0] + gap)):
        for place, card in enumerate(cards):
            _card(image, card, start + place * step, top, size)
    if gap:
        _write(image, "v", left + widths[0] + (gap - 5) // 2, top + size[1] // 2 - 4)


def _card(image: Image.Image, card: str, left: int, top: int, size: tuple[int, int]) -> None:
    pen = ImageDraw.Draw(image)
    right, bottom = left + size[0] - 1, top + size[1] - 1
    pen.line((left - 1, top, left - 1, bottom), DARK)  # a dark line between overlapping cards
    pen.rectangle((left, top, right, bottom), LIT)
    pen.point([(x, y) for x in (left, right) for y in (top, bottom)], DARK)
    if card == "??":
        back = [(x, y) for x in range(left + 2, right - 1) for y in range(top + 2, bottom - 1)]
        pen.point([(x, y) for x, y in back if (x - left + y - top) % 2], DARK)
        return
    rank = _mask(PIPS["T"]) if card[0] == "T" else _character(card[0]).crop((0, 0, 5, 7))
    suit = _mask(PIPS[card[1]]) if card[1:] else None
    if size == LARGE_CARD:
        rank = rank.resize((2 * rank.width, 14))
        image.paste(DARK, (left + (size[0] - rank.width) // 2, top + (12 if suit else 7)), rank)
        if suit:
            image.paste(DARK, (left + 2, top + 2), suit)
    elif suit:
        image.paste(DARK, (left + 1 + (7 - rank.width) // 2, top + 1), rank)
        image.paste(DARK, (left + 1, top + 9), suit)
    else:
        image.paste(
            DARK, (left + 2 + (7 - rank.width) // 2, top + 2), rank.resize((rank.width, 13))
        )


def _pairing(image: Image.Image, url: str, rows: Sequence[str]) -> None:
    """The code is dark on a lit square, as on paper, since not every phone reads the reverse."""
    import segno

    matrix = segno.make_qr(url, error="L").matrix
    code = _mask(["".join(".#"[module] for module in row) for row in matrix])
    side = code.width * max(1, (HEIGHT - 4) // code.width)
    image.paste(LIT, (0, 0, HEIGHT, HEIGHT))
    image.paste(DARK, ((HEIGHT - side) // 2,) * 2, code.resize((side, side)))
    columns = (WIDTH - HEIGHT) // CELL_WIDTH

    def wrapped(row: str) -> list[str]:
        """A colon ends a line, which keeps the halves of the code together."""
        pieces = " ".join(row.split()).replace(": ", ":\n").splitlines()
        return [line for piece in pieces for line in wrap_address(piece, columns)]

    *above, last = map(wrapped, rows)
    # The last row has the code for typing, so it is the others that give way.
    lines = [line for row in above for line in row][: HEIGHT // CELL_HEIGHT - len(last)] + last
    for place, line in enumerate(lines):
        _write(image, line, WIDTH - columns * CELL_WIDTH, place * CELL_HEIGHT)


def _write(
    image: Image.Image, text: str, left: int, top: int, wide: int = 1, tall: int = 1
) -> None:
    for place, character in enumerate(text):
        if character != " ":
            image.paste(
                LIT, (left + place * CELL_WIDTH * wide, top), _scaled(character, wide, tall)
            )


@cache
def _scaled(character: str, wide: int, tall: int) -> Image.Image:
    return _character(character).resize((5 * wide, CELL_HEIGHT * tall))


def _character(character: str) -> Image.Image:
    if character in CHARACTERS:
        return _mask(CHARACTERS[character])
    columns = LCD_FONT[ord(character if " " <= character <= "~" else "?")][:5]
    return _mask(["".join(".#"[bits >> y & 1] for bits in columns) for y in range(CELL_HEIGHT)])


def _mask(rows: Sequence[str]) -> Image.Image:
    pixels = bytes(pixel == "#" for row in rows for pixel in row)
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")
