"""Drivers for the keypad, the displays, the LEDs and the buzzer."""
