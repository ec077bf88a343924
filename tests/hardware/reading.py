"""Reads an OLED's pixels as a person or a phone would, with nothing from the driver."""

import re

import zxingcpp
from luma.core.legacy.font import LCD_FONT
from PIL import Image, ImageOps

SIZES = ((1, 1), (1, 2), (2, 2), (2, 3), (3, 3))


def shows(pixels, text, sizes=SIZES):
    """Whether this ASCII text stands anywhere, lit on dark, in type of one of these sizes."""
    columns = [bits for character in text for bits in LCD_FONT[ord(character)][:6]][:-1]
    for wide, tall in sizes:
        rows = ["".join(".#"[bits >> y & 1] * wide for bits in columns) for y in range(7)]
        rows = [re.escape(row) for row in rows for _ in range(tall)]
        next_row = f"(?s:.{{{len(pixels[0]) + 1 - len(columns) * wide}}})"
        if re.search(next_row.join(rows), "\n".join(pixels)):
            return True
    return False


def inverted(pixels):
    return [row.translate(str.maketrans("#.", ".#")) for row in pixels]


def photograph(pixels, scale=4):
    """With the dark glass around the picture."""
    levels = bytes(255 * (pixel == "#") for row in pixels for pixel in row)
    image = ImageOps.expand(Image.frombytes("L", (len(pixels[0]), len(pixels)), levels), 4)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def scan(pixels):
    return [code.text for code in zxingcpp.read_barcodes(photograph(pixels))]
