"""Presses for the prop and for its peer alike: from outside their process, as the kernel reports an edge."""

import os
import time

from tests.rig.gpio_kernel import edge_event

# Edges come 50 to 90 ms apart, at no fixed place in anyone's frames.
LEAST_PAUSE, MOST_EXTRA_PAUSE = 0.05, 0.04


def edge(rng, line, number, closed):
    """Returns its moment. Nothing else is done here while the edge is being answered."""
    descriptor = os.open(line, os.O_WRONLY)
    try:
        time.sleep(0.005 + rng.uniform(0, MOST_EXTRA_PAUSE))
        event, moment = edge_event(number, closed), time.monotonic()
        os.write(descriptor, event)
        time.sleep(LEAST_PAUSE - 0.005)
        return moment
    finally:
        os.close(descriptor)
