"""Stands in for the C library beneath Blinka on a Pi 5. It needs /dev/pio0, as that does."""

from ring_log import note


def neopixel_write(gpio, buffer):
    with open("/dev/pio0", "r+b"):
        note(buffer)
