"""Stands in for the C library beneath Blinka on a Zero 2 W or Pi 4. It needs /dev/mem, as that does."""

import os
from pathlib import Path

from ring_log import note

WS2811_SUCCESS, WS2811_STRIP_RGB = 0, 0x100800
_values, _pixels = {}, {}


def ws2811_init(_):
    os.close(os.open("/dev/mem", os.O_RDWR))
    Path("/run/portcullis/dma").write_text(str(_values["ws2811_t_dmanum"]))
    return WS2811_SUCCESS


def ws2811_led_set(_, index, colour):
    _pixels[index] = colour.to_bytes(3)


def ws2811_render(_):
    note(b"".join(_pixels.values()))
    return WS2811_SUCCESS


def __getattr__(name):
    """The rest only makes the library's structures, and sets and gets their fields."""
    field, _, verb = name.rpartition("_")
    if name.startswith("__"):
        raise AttributeError(name)
    if verb == "set":
        return lambda _, value: _values.update({field: value})
    return lambda *_: _values.get(field, name)
