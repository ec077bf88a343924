"""Stands in for lgpio 0.2.2. A chip is a file that holds its label, then any "pin holder" lines."""

import os
from pathlib import Path

os.mkfifo(".lgd-nfy0")

GPIO_BUSY = -79
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

devices = Path()
handles = []
outputs = {}
"""Levels by chip and pin."""
failing = set()


class error(Exception):
    def __init__(self, value):
        self.value = value


def error_text(code):
    return {GPIO_BUSY: "GPIO busy"}[code]


def _chip(handle):
    assert handle in handles
    label, *holders = (devices / f"gpiochip{handle}").read_text().splitlines()
    return label, dict(line.split(" ", 1) for line in holders)


def gpiochip_open(chip):
    handles.append(chip)
    return chip


def gpiochip_close(handle):
    handles.remove(handle)


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", _chip(handle)[0]]


def gpio_get_line_info(handle, gpio):
    return [0, gpio, 0, f"GPIO{gpio}", _chip(handle)[1].get(str(gpio), "")]


def gpio_claim_input(handle, gpio, flags=0):
    if str(gpio) in _chip(handle)[1]:
        raise error(error_text(GPIO_BUSY))
    outputs.pop((handle, gpio), None)


def gpio_claim_output(handle, gpio):
    gpio_claim_input(handle, gpio)
    outputs.setdefault((handle, gpio), 0)


def gpio_free(handle, gpio):
    outputs.pop((handle, gpio), None)


def gpio_get_mode(handle, gpio):
    return 2 if (handle, gpio) in outputs else 0


def gpio_read(handle, gpio):
    if gpio in failing:
        raise error("bad read")
    return outputs.get((handle, gpio), 1)


def gpio_write(handle, gpio, level):
    if gpio in failing:
        raise error("bad write")
    outputs[handle, gpio] = level
