"""gpiozero's mock pins, made to act as lgpio's do and to be wired to models."""

from collections.abc import Callable
from typing import Any

from gpiozero import PinError, PinSetInput
from gpiozero.pins.mock import MockPWMPin


class WiredPin(MockPWMPin):  # type: ignore[misc]
    """It keeps no history, which on a stock mock pin grows for ever."""

    _function: str
    _frequency: float | None

    def __init__(self, factory: Any, info: Any) -> None:
        super().__init__(factory, info)
        self.driving: float | None = None
        """The level or duty cycle of an output; None for an input."""
        self.sense: Callable[[], bool | None] = lambda: None
        """The level that the circuit puts on this pin, if it puts any."""
        self.changed: Callable[[], None] = lambda: None
        self.failures = 0
        """This many of the next changes of direction fail, as when lgpio finds the line busy."""

    def _set_function(self, value: str) -> None:
        if value != self._function:
            if self.failures:
                self.failures -= 1
                raise PinError("GPIO busy")
            # lgpio claims the line anew: low if as an output, and with no pull either way.
            self._function = value
            self._pull = self.info.pull or "floating"
            self.driving = 0 if value == "output" else None
            self.changed()

    def _get_state(self) -> float:
        if self.driving is not None:
            return self.driving
        level = self.sense()
        return self._pull == "up" if level is None else level

    def _set_state(self, value: float) -> None:
        if self.driving is None:
            raise PinSetInput(f"cannot set state of pin {self!r}")
        if value != self.driving:
            self.driving = value
            self.changed()

    def _set_frequency(self, value: float | None) -> None:
        if value is None and self._frequency is not None and self.driving:
            self.driving = 1  # lgpio's PWM stops wherever it is. Take the worse case.
        self._frequency = value

    def _change_state(self, value: float) -> bool:
        return False

    # This saves the extra call that gpiozero's property makes. An idle box mostly reads pins.
    state = property(_get_state, _set_state)
