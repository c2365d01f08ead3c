"""Stopping the chip's watchdog. The app runs this file too, on any Pico that it is about to flash."""

import os

import machine


def stop_watchdog() -> None:
    """MicroPython has no call for this, so it clears the enable bit in the chip's WATCHDOG_CTRL."""
    for chip, control in (("RP2040", 0x40058000), ("RP2350", 0x400D8000)):
        if chip in os.uname().machine:
            machine.mem32[control] &= ~(1 << 30)
