"""What the app and the ring writer say to each other, one packet at a time on a Unix socket.

The app sends a header and the whole chain's RGB bytes. The writer answers LIT after its first write for
that connection, or else with why the write failed and what to do, just before it exits.
"""

import os
import struct

PIXELS = 48
PINS = (12, 13, 18, 19, 21)
MOST_MILLIAMPS = 3000
VERSION = 1
# The version, the BCM pin, and the current limit in milliamps.
HEADER = struct.Struct(">BBH")
PACKET_BYTES = HEADER.size + 3 * PIXELS
LIT = b"lit"
MOST_ANSWER_BYTES = 1000


def socket_path() -> str:
    return os.environ.get("PORTCULLIS_RING_SOCKET") or "/run/portcullis/rings.sock"
